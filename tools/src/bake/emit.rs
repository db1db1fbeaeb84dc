//! Writes a baked level as project files.

use std::collections::HashMap;

use chrysalis_core::Diagnostic;
use chrysalis_core::level::{Entity, LevelFile, Node, SubmeshOverride};
use chrysalis_core::material::{Material, MaterialFile};
use chrysalis_core::mesh::{Chunk, MeshFile, StoredSkin, Vertex};

use super::face::Face;
use super::scene::{Model, Scene};

/// Of a material's name, in that of its copy, which then cannot be too long.
const NAME_CHARS: usize = 100;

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
    let (mut materials, mut meshes) = (MaterialFile::default(), Vec::new());
    let mut paths = HashMap::new();
    for (model, submeshes) in scene.models.iter().zip(vertices(scene, faces, colors)) {
        let entity = &mut *entities[model.entity];
        entity.cast_shadows &= !model.casts;
        if submeshes.iter().all(Vec::is_empty) {
            continue;
        }
        // Entities that are lit alike still share a mesh.
        let bytes = mesh(model, submeshes)?;
        let own = paths.entry(blake3::hash(&bytes)).or_insert_with(|| {
            let own = format!("{path}.baked/{}.mesh", meshes.len());
            meshes.push((own.clone(), bytes));
            own
        });
        entity.mesh.clone_from(own);
        for (index, &finish) in model.finishes.iter().enumerate() {
            if let Some((name, passes)) = &scene.finishes[finish].copy {
                let copy = Material::new(
                    name.chars().take(NAME_CHARS).collect::<String>(),
                    passes.clone(),
                );
                set_material(entity, index, add(&mut materials, copy));
            }
        }
    }
    let list = format!("{path}.baked/materials.material");
    level.materials.insert(0, list.clone());
    let texts = [(path.into(), level.write().into()), (list, materials.write().into())];
    Ok(texts.into_iter().chain(meshes).collect())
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

fn mesh(model: &Model, submeshes: Vec<Vec<Vertex>>) -> Result<Vec<u8>, Diagnostic> {
    let chunks =
        model.mesh.submeshes.iter().zip(submeshes).map(|(submesh, vertices)| Chunk::Submesh {
            material: submesh.material.as_str().into(),
            vertices,
            skin: StoredSkin::None,
        });
    MeshFile::new(chunks).write()
}

/// Gives the name of a copy in the file: `stone (baked)`, or if that differs, `stone (baked 2)`.
fn add(file: &mut MaterialFile, mut copy: Material) -> String {
    let stem = std::mem::take(&mut copy.name);
    for number in 1.. {
        copy.name = match number {
            1 => format!("{stem} (baked)"),
            _ => format!("{stem} (baked {number})"),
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
