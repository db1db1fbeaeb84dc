//! Writes a baked level as project files.

use std::collections::HashMap;

use bevy::math::{DVec3, DVec4, U8Vec4, Vec3};
use chrysalis_core::Diagnostic;
use chrysalis_core::level::{Entity, LevelFile, Node, SubmeshOverride};
use chrysalis_core::material::{Material, MaterialFile};
use chrysalis_core::mesh::{Chunk, MeshFile, StoredSkin, Vertex};

use super::face::Face;
use super::finish::Copied;
use super::scene::{Model, Scene, material_name};

/// The longest name that a mesh file has room for.
const NAME_BYTES: usize = 255;
/// Of a material's name, in that of its copy, which then cannot be too long.
const STEM_BYTES: usize = 200;

/// The level at `path`, and then its materials and meshes in a folder that is named after it.
pub fn files(
    level: &LevelFile,
    path: &str,
    scene: &Scene,
    faces: &[Face],
    colors: &[[[u8; 4]; 3]],
) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let mut level = level.clone();
    let mut entities = Vec::new();
    level.nodes.iter_mut().for_each(|node| collect(node, &mut entities));
    let mut materials = MaterialFile::default();
    let copies: Vec<_> = (scene.finishes.iter().zip(mean_colors(scene, faces, colors)))
        .map(|(finish, mean)| Some(add_copy(&mut materials, finish.copy.as_ref()?, mean)))
        .collect();
    let (mut meshes, mut besides) = (Vec::new(), Vec::new());
    let mut paths = HashMap::new();
    for (model, submeshes) in scene.models.iter().zip(vertices(scene, faces, colors)) {
        let entity = &mut *entities[model.entity];
        entity.cast_shadows &= !model.casts;
        if submeshes.iter().all(Vec::is_empty) {
            continue;
        }
        // Listing the file keeps its materials shared with all else that uses them, but would
        // put them before others of the same names.
        let is_ambiguous = |it: &Material| scene.ambiguous.contains(&it.name);
        let carried = model.beside.as_ref().filter(|(_, it)| it.materials.iter().any(is_ambiguous));
        if let (Some((beside, _)), None) = (&model.beside, carried)
            && !level.materials.contains(beside)
        {
            level.materials.push(beside.clone());
        }

        // Entities that are lit alike still share a mesh.
        let bytes = mesh(take_materials(entity, model, &copies), submeshes)?;
        let key = (blake3::hash(&bytes), carried.map(|(beside, _)| beside));
        let own = paths.entry(key).or_insert_with(|| {
            let stem = format!("{path}.baked/{}", meshes.len());
            besides.extend(carried.map(|(_, it)| (format!("{stem}.material"), it.write().into())));
            meshes.push((format!("{stem}.mesh"), bytes));
            format!("{stem}.mesh")
        });
        entity.mesh.clone_from(own);
    }
    let list = format!("{path}.baked/materials.material");
    level.materials.insert(0, list.clone());
    let texts = [(path.into(), level.write().into()), (list, materials.write().into())];
    Ok(texts.into_iter().chain(meshes).chain(besides).collect())
}

fn collect<'a>(node: &'a mut Node, all: &mut Vec<&'a mut Entity>) {
    all.extend(&mut node.entities);
    node.children.iter_mut().for_each(|child| collect(child, all));
}

/// By model and submesh. Blending shows the order of triangles, so it is kept.
fn vertices(scene: &Scene, faces: &[Face], colors: &[[[u8; 4]; 3]]) -> Vec<Vec<Vec<Vertex>>> {
    let mut all: Vec<_> =
        scene.models.iter().map(|model| vec![Vec::new(); model.finishes.len()]).collect();
    let mut painted: Vec<_> = faces.iter().zip(colors).collect();
    painted.sort_by_key(|(face, _)| face.origin.number);
    for (Face { corners, origin }, colors) in painted {
        let own =
            corners.iter().zip(colors).map(|(corner, &color)| corner.vertex.with_color(color));
        all[origin.model][origin.submesh].extend(own);
    }
    all
}

/// For each finish, by area.
fn mean_colors(scene: &Scene, faces: &[Face], colors: &[[[u8; 4]; 3]]) -> Vec<Vec3> {
    let mut sums = vec![DVec4::ZERO; scene.finishes.len()];
    for (face, colors) in faces.iter().zip(colors) {
        let sum: DVec3 = colors.iter().map(|&it| U8Vec4::from(it).truncate().as_dvec3()).sum();
        sums[face.origin.finish] += sum.extend(3.0 * 255.0) * f64::from(face.area());
    }
    let mean = |sum: DVec4| Some((sum.truncate() / sum.w).as_vec3()).filter(|it| it.is_finite());
    sums.into_iter().map(|sum| mean(sum).unwrap_or(Vec3::ONE)).collect()
}

/// Gives the names for an entity's new mesh to hold. Left on the entity, they would win over
/// `Model::set_material`.
fn take_materials(entity: &mut Entity, model: &Model, copies: &[Option<String>]) -> Vec<String> {
    let parts = model.mesh.submeshes.iter().zip(&model.finishes).enumerate();
    let mut names: Vec<String> = parts
        .map(|(index, (submesh, &finish))| {
            copies[finish].as_deref().unwrap_or(material_name(entity, index, submesh)).into()
        })
        .collect();
    entity.material = None;
    entity.submeshes.retain(|change| !change.visible);
    entity.submeshes.iter_mut().for_each(|change| change.material = None);
    for (index, name) in names.iter_mut().enumerate().filter(|(_, name)| name.len() > NAME_BYTES) {
        set_material(entity, index, std::mem::take(name));
    }
    names
}

fn mesh(materials: Vec<String>, submeshes: Vec<Vec<Vertex>>) -> Result<Vec<u8>, Diagnostic> {
    let chunks = materials.iter().zip(submeshes).map(|(material, vertices)| Chunk::Submesh {
        material: material.as_str().into(),
        vertices,
        skin: StoredSkin::None,
    });
    MeshFile::new(chunks).write()
}

/// Gives its name. The caster is copied too, since a link cannot leave its file.
fn add_copy(file: &mut MaterialFile, copied: &Copied, mean: Vec3) -> String {
    let mut copy = Material::new(&copied.original.name, copied.passes_for(mean));
    copy.shadow_caster = copied.caster.as_ref().map(|caster| {
        add(file, Material::new(&caster.name, caster.passes.first().cloned()), "caster")
    });
    add(file, copy, "baked")
}

/// Gives the name of a copy in the file: `stone (baked)`, or if that differs, `stone (baked 2)`.
fn add(file: &mut MaterialFile, mut copy: Material, label: &str) -> String {
    let mut stem = std::mem::take(&mut copy.name);
    stem.truncate(stem.floor_char_boundary(STEM_BYTES));
    for number in 1.. {
        copy.name = match number {
            1 => format!("{stem} ({label})"),
            _ => format!("{stem} ({label} {number})"),
        };
        match file.materials.iter().find(|other| other.name == copy.name) {
            Some(other) if *other != copy => continue,
            Some(_) => {}
            None => file.materials.push(copy.clone()),
        }
        break;
    }
    copy.name
}

fn set_material(entity: &mut Entity, index: usize, name: String) {
    let changes = &mut entity.submeshes;
    let at = changes.iter().position(|change| change.index == index).unwrap_or_else(|| {
        changes.push(SubmeshOverride::new(index));
        changes.len() - 1
    });
    changes[at].material = Some(name);
}
