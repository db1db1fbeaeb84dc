//! Brings the GPU up to date with the main world, while both worlds stand still.
//!
//! Uploading from here means that the render world needs no copy of any asset.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use chrysalis_asset::{Library, Problems};
use chrysalis_core::mesh::Mesh;
use chrysalis_core::pose::SkinMatrix;
use chrysalis_core::texture::Texture;
use chrysalis_core::{Diagnostic, Place};
use chrysalis_material::Materials;

use super::composite::Compositor;
use super::gpu::Gpu;
use super::materials::{GpuMaterials, PassBuilder};
use super::meshes::Meshes;
use super::pipelines::Pipelines;
use super::table_texture::TableTexture;
use super::textures::Textures;
use super::views::{Frame, GpuView};
use crate::{
    DrawList, Environment, LightRecord, Lights, Look, ObjectRecord, Objects, Palette, RenderStats,
    View,
};

/// What the render world has to tell the main world.
#[derive(Resource, Clone, Default)]
pub(super) struct Outbox(Arc<Mutex<(RenderStats, Vec<(String, Diagnostic)>)>>);

impl Outbox {
    pub(super) fn report(&self, file: &str, diagnostic: Diagnostic) {
        self.open().1.push((file.into(), diagnostic));
    }

    pub(super) fn publish(&self, stats: RenderStats) {
        self.open().0 = stats;
    }

    pub(super) fn stats(&self) -> RenderStats {
        self.open().0
    }

    fn open(&self) -> MutexGuard<'_, (RenderStats, Vec<(String, Diagnostic)>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn read_outbox(
    outbox: Res<Outbox>,
    mut stats: ResMut<RenderStats>,
    mut problems: ResMut<Problems>,
) {
    stats.set_if_neq(outbox.stats());
    for (file, diagnostic) in outbox.open().1.drain(..) {
        problems.report(&file, diagnostic);
    }
}

/// Everything on the GPU. It starts empty, and so fills up again after a lost device.
#[derive(Resource)]
pub(super) struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) meshes: Meshes,
    textures: Textures,
    /// By [`Look`].
    pub(super) materials: [GpuMaterials; 2],
    pub(super) pipelines: Pipelines,
    pub(super) compositor: Compositor,
    objects: TableTexture,
    lights: TableTexture,
    palette: TableTexture,
    /// By the camera's entity in the main world.
    pub(super) views: EntityHashMap<GpuView>,
}

impl FromWorld for Renderer {
    fn from_world(world: &mut World) -> Self {
        let gpu = Gpu::new(world);
        Self {
            meshes: default(),
            textures: default(),
            materials: default(),
            pipelines: Pipelines::new(&gpu),
            compositor: Compositor::new(&gpu),
            objects: TableTexture::new::<ObjectRecord>(&gpu, 1),
            lights: TableTexture::new::<LightRecord>(&gpu, 1),
            palette: TableTexture::new::<SkinMatrix>(&gpu, 1),
            views: default(),
            gpu,
        }
    }
}

pub(super) fn extract(
    mut renderer: ResMut<Renderer>,
    outbox: Res<Outbox>,
    assets: Extract<(Res<Library<Mesh>>, Res<Library<Texture>>, Res<Materials>)>,
    scene: Extract<(Res<Objects>, Res<Lights>, Res<Palette>, Res<Environment>)>,
    cameras: Extract<Query<(Entity, &Camera, &GlobalTransform, &DrawList, Option<&View>)>>,
) {
    let Renderer {
        gpu,
        meshes,
        textures,
        materials,
        pipelines,
        objects,
        lights,
        palette,
        views,
        ..
    } = &mut *renderer;
    let (mesh_library, library, all_materials) = &*assets;
    let (all_objects, all_lights, all_bones, environment) = &*scene;

    let new_tables = objects.follow(gpu, all_objects.records())
        | lights.follow(gpu, all_lights.local())
        | palette.follow(gpu, all_bones.table());
    let limit = TableTexture::limit(gpu);
    if all_objects.records().len().max(all_bones.table().len()) > limit {
        let cause = format!(
            "this device draws at most {limit} models and as many bones; the others are left out"
        );
        outbox.report("the scene", Diagnostic::error("over-limit", Place::File, cause));
    }

    views.retain(|&entity, _| cameras.get(entity).is_ok_and(|(_, camera, ..)| camera.is_active));
    for (entity, camera, transform, list, view) in
        cameras.iter().filter(|(_, camera, ..)| camera.is_active)
    {
        let held = views.entry(entity).or_insert_with(|| GpuView::new(gpu));
        if new_tables || held.bind_group.is_none() {
            let tables = [&objects.view, &lights.view, &palette.view]
                .map(wgpu::BindingResource::TextureView);
            let resources = [held.frame.buffer.as_entire_binding()].into_iter().chain(tables);
            held.bind_group = Some(gpu.bind(&pipelines.view_layout, resources));
        }
        held.look = view.map(|view| view.look);
        held.frame.set(
            gpu,
            Frame::new(camera, transform, environment, all_lights, held.look.unwrap_or_default()),
        );
        held.follow(gpu, list);
    }

    meshes.follow(gpu, mesh_library, &pipelines.morph_layout, &outbox);
    textures.follow(library);
    for (look, held) in [Look::Native, Look::Psp].into_iter().zip(materials) {
        if views.values().any(|view| view.look.unwrap_or_default() == look) {
            held.follow(
                all_materials,
                PassBuilder { gpu, textures, pipelines, library, outbox: &outbox, look },
            );
        } else {
            *held = default();
        }
    }
}
