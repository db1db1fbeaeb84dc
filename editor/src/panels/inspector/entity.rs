//! An `entity` block.

use chrysalis_asset::Library;
use chrysalis_core::level::{Entity, Sound, SubmeshOverride};
use chrysalis_core::mesh::Mesh;
use chrysalis_document::Id;

use super::form::Form;
use super::{clips, sound};
use crate::assets::Kind;

/// `place` is its node, and its index there.
pub fn show(form: &mut Form, place: (Id, usize), entity: &mut Entity) {
    let before = entity.mesh.clone();
    form.asset("Mesh", &mut entity.mesh, Kind::Mesh);
    if entity.mesh != before {
        form.editor.find_materials_of(&entity.mesh);
    }
    form.material("Material", &mut entity.material, Some("The mesh's own"), Some(&entity.mesh));
    form.switch("Casts shadows", &mut entity.cast_shadows);
    form.switch("Gets shadows", &mut entity.receives_shadows);
    form.switch("Culled", &mut entity.cull_frustum);
    form.mobility(&mut entity.is_static);

    let scene = &form.editor.scene;
    let body = scene.row(place.0).map(|row| &row.body);
    let key = body.and_then(|body| body.shapes.get(place.1)).map(|&shape| &scene.shapes[shape].key);
    let mesh = key.and_then(|key| form.world.resource::<Library<Mesh>>().get(key));
    let materials = Vec::from_iter(
        mesh.iter().flat_map(|mesh| &mesh.submeshes).map(|submesh| submesh.material.clone()),
    );
    let is_animated =
        mesh.is_some_and(|mesh| mesh.skeleton.is_some() || mesh.morph_length.is_some());
    let model = body.and_then(|body| body.models.get(place.1)).copied();
    submeshes(form, entity, &materials);
    if is_animated || !entity.animations.is_empty() {
        clips::show(form, place, model, entity);
    }
    form.parts("Sound", &mut entity.sounds, |form, _, own| sound::show(form, own, true));
    let first = form.editor.catalog.paths(Kind::Sound).next().map(Sound::new);
    entity.sounds.extend(first.filter(|_| form.button("Add a Sound")).map(|mut sound| {
        sound.spatial = true;
        sound
    }));
}

fn submeshes(form: &mut Form, entity: &mut Entity, materials: &[String]) {
    let Entity { mesh, submeshes, .. } = entity;
    submeshes.retain_mut(|own| {
        form.part(&format!("Submesh {}", own.index), own.index, |form| {
            let usual = materials
                .get(own.index)
                .map_or("Its own".into(), |name| format!("Its own: {name}"));
            form.material("Material", &mut own.material, Some(&usual), Some(mesh));
            form.switch("Visible", &mut own.visible);
        })
    });
    let others = Vec::from_iter(
        (0..materials.len()).filter(|&index| submeshes.iter().all(|own| own.index != index)),
    );
    if materials.len() > 1 && !others.is_empty() {
        form.row("Submeshes", |ui| {
            super::widgets::combo(ui, format!("Change one of {}", materials.len()), |ui| {
                let is_picked = |index: &usize| {
                    ui.selectable_label(false, format!("{index}: {}", materials[*index])).clicked()
                };
                submeshes.extend(others.into_iter().filter(is_picked).map(SubmeshOverride::new));
            })
        });
    }
}
