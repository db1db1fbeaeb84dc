//! Brings the GPU up to date with the main world, while both worlds stand still.
//!
//! Uploading from here means that the render world needs no copy of any asset.

use alloc::format;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::Extract;
use chrysalis_asset::Library;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::pose::SkinMatrix;
use chrysalis_core::texture::Texture;
use chrysalis_core::{Diagnostic, Place};
use chrysalis_material::{Materials, Program};
use chrysalis_mesh::Appearances;

use super::billboards::Emitters;
use super::commands::Stock;
use super::composite::Compositor;
use super::disk_cache::{DiskCache, PipelineCacheFolder};
use super::frame::{Frame, wrapped};
use super::gpu::Gpu;
use super::materials::{GpuMaterials, PassBuilder};
use super::meshes::Meshes;
use super::outbox::Outbox;
use super::overlay::Layer;
use super::parameter_blocks;
use super::pipelines::Pipelines;
use super::post::{PostPrograms, Stages};
use super::programs::Programs;
use super::render_textures::RenderTextures;
use super::shadow_maps::ShadowMaps;
use super::table_texture::TableTexture;
use super::textures::Textures;
use super::views::{GpuView, Offstage};
use super::warming::Possible;
use crate::light::encoded;
use crate::{
    Billboards, DrawList, EmissiveBloom, Environment, LightRecord, Lights, Look, ObjectRecord,
    Objects, Palette, PostProcess, ProgramParameters, RenderTexture, ShadowPlan, View,
};

/// Everything on the GPU. It starts empty, and so fills up again after a lost device.
#[derive(Resource)]
pub(super) struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) meshes: Meshes,
    pub(super) textures: Textures,
    render_textures: RenderTextures,
    programs: Programs,
    /// By [`Look`].
    pub(super) materials: [GpuMaterials; 2],
    /// By [`Look`].
    pub(super) possible: [Possible; 2],
    pub(super) emitters: Emitters,
    pub(super) pipelines: Pipelines,
    pub(super) compositor: Compositor,
    pub(super) stages: Stages,
    pub(super) shadows: ShadowMaps,
    /// `None` until there has been a HUD.
    pub(super) overlay: Option<Layer>,
    /// Of the objects, the lights and the palette.
    tables: [TableTexture; 3],
    /// Rises when one of those is a new texture. Zero before the first frame.
    tables_revision: u64,
    /// By the view's entity in the main world.
    pub(super) views: EntityHashMap<GpuView>,
    /// The views that draw into textures.
    pub(super) offstage_order: Vec<(isize, Entity)>,
    pub(super) seconds: f32,
}

impl FromWorld for Renderer {
    fn from_world(world: &mut World) -> Self {
        let gpu = Gpu::new(world);
        Self {
            meshes: default(),
            textures: default(),
            render_textures: default(),
            programs: default(),
            materials: default(),
            possible: default(),
            emitters: default(),
            pipelines: Pipelines::new(&gpu),
            compositor: Compositor::new(&gpu),
            stages: Stages::new(&gpu),
            shadows: ShadowMaps::new(&gpu),
            overlay: None,
            tables: [
                TableTexture::new::<ObjectRecord>(&gpu, 1),
                TableTexture::new::<LightRecord>(&gpu, 1),
                TableTexture::new::<SkinMatrix>(&gpu, 1),
            ],
            tables_revision: 0,
            views: default(),
            offstage_order: Vec::new(),
            seconds: 0.0,
            gpu,
        }
    }
}

type ViewParts<'a> = (
    Entity,
    &'a DrawList,
    (&'a Camera, &'a Msaa, Option<&'a View>),
    (Option<&'a EmissiveBloom>, Option<(&'a PostProcess, &'a PostPrograms)>),
);

/// All that is read of the main world.
#[derive(SystemParam)]
pub(super) struct Main<'w, 's> {
    meshes: Res<'w, Library<Mesh>>,
    textures: Res<'w, Library<Texture>>,
    programs: Res<'w, Library<Program>>,
    materials: Res<'w, Materials>,
    appearances: Res<'w, Appearances>,
    objects: Res<'w, Objects>,
    lights: Res<'w, Lights>,
    palette: Res<'w, Palette>,
    environment: Res<'w, Environment>,
    shadows: Res<'w, ShadowPlan>,
    cache_folder: Res<'w, PipelineCacheFolder>,
    views: Query<'w, 's, ViewParts<'static>>,
    render_textures: Query<'w, 's, (Entity, &'static RenderTexture)>,
    billboards: Query<'w, 's, Ref<'static, Billboards>>,
    parameters: Query<'w, 's, (Entity, &'static ProgramParameters, Option<&'static Name>)>,
}

pub(super) fn extract(mut renderer: ResMut<Renderer>, outbox: Res<Outbox>, main: Extract<Main>) {
    let Renderer { gpu, textures, render_textures, tables_revision, .. } = &mut *renderer;
    if *tables_revision == 0 {
        let open = |folder| DiskCache::open(&gpu.device, &gpu.adapter.get_info(), folder);
        (gpu.disk_cache, *tables_revision) = (main.cache_folder.0.as_deref().and_then(open), 1);
    }
    let republished = render_textures.follow(gpu, &main.render_textures, textures, &outbox);
    let rebind = renderer.follow_scene(&main, &outbox);
    renderer.follow_views(&main, rebind, &outbox);
    renderer.follow_assets(&main, republished, &outbox);
}

impl Renderer {
    pub(super) fn stock(&self) -> Stock<'_> {
        Stock { meshes: &self.meshes, materials: &self.materials, emitters: &self.emitters }
    }

    /// Says whether a texture in the group of a view is a new one.
    fn follow_scene(&mut self, main: &Main, outbox: &Outbox) -> bool {
        let Self { gpu, tables: [objects, lights, palette], shadows, .. } = self;
        let new_tables = objects.follow(gpu, main.objects.records())
            | lights.follow(gpu, main.lights.local())
            | palette.follow(gpu, main.palette.table());
        let limit = TableTexture::limit(gpu);
        if main.objects.records().len().max(main.palette.table().len()) > limit {
            let cause = format!(
                "this device draws at most {limit} models and as many bones; the others are left out"
            );
            outbox.report("the scene", Diagnostic::error("over-limit", Place::File, cause));
        }
        self.tables_revision += u64::from(new_tables);
        self.seconds = wrapped(main.materials.seconds());

        let new_shelves = shadows.resize(gpu, &main.shadows, outbox);
        let tables = (
            &self.pipelines.view_layout,
            self.tables_revision,
            [&objects.view, &lights.view, &palette.view],
        );
        shadows.follow(gpu, (&main.shadows, main.materials.seconds()), tables);
        let lists = main.views.iter().map(|(_, list, ..)| list).filter(|list| list.eye.is_some());
        self.emitters.follow(gpu, &main.billboards, lists, &main.objects);
        new_tables || new_shelves
    }

    fn follow_views(&mut self, main: &Main, rebind: bool, outbox: &Outbox) {
        let Self { gpu, views, .. } = self;
        views.retain(|&entity, _| {
            main.views.get(entity).is_ok_and(|(_, list, ..)| list.eye.is_some())
        });
        for (entity, list, (camera, msaa, view), (bloom, post)) in &main.views {
            let Some(eye) = &list.eye else { continue };
            let held = views.entry(entity).or_insert_with(|| GpuView::new(gpu));
            let look = view.map(|view| view.look);
            if (core::mem::replace(&mut held.look, look) != look)
                | rebind
                | held.bind_group.is_none()
            {
                let tables =
                    self.tables.iter().map(|table| wgpu::BindingResource::TextureView(&table.view));
                let resources = [held.frame.buffer.as_entire_binding()].into_iter().chain(tables);
                let resources = resources.chain(self.shadows.bindings(eye.look));
                held.bind_group = Some(gpu.bind(&self.pipelines.view_layout, resources));
            }
            let frame = Frame::new(eye, main.materials.seconds());
            held.frame.set(
                gpu,
                frame.lit(
                    (&main.environment, &main.lights, eye.look),
                    (&main.shadows, &list.shadows),
                ),
            );
            held.follow(gpu, list);
            held.shadow_kinds = main.shadows.kinds;
            held.clear = match camera.clear_color {
                ClearColorConfig::Custom(color) => Some(encoded(color)),
                _ => None,
            };
            let texture = self.render_textures.get(entity).cloned();
            held.offstage = texture.map(|texture| Offstage {
                texture,
                samples: msaa.samples(),
                order: camera.order,
            });
            let native = eye.look == Look::Native;
            held.post.settings = bloom.copied().filter(|bloom| native && bloom.intensity > 0.0);
            held.post.chain.follow(
                (gpu, &self.stages),
                post.filter(|_| native),
                &main.programs,
                outbox,
            );
        }
    }

    fn follow_assets(&mut self, main: &Main, republished: bool, outbox: &Outbox) {
        let Self { gpu, textures, programs, pipelines, .. } = self;
        self.meshes.follow(gpu, &main.meshes, &pipelines.morph_layout, outbox);
        textures.follow(&main.textures);
        programs.follow(&main.programs).for_each(|gone| pipelines.forget(&gone));
        let (libraries, seconds) = ((&*main.textures, &*main.programs), main.materials.seconds());
        for ((look, held), possible) in
            [Look::Native, Look::Psp].into_iter().zip(&mut self.materials).zip(&mut self.possible)
        {
            if !self.views.values().any(|view| view.look.unwrap_or_default() == look) {
                *held = default();
                continue;
            }
            let builder = PassBuilder {
                gpu,
                textures,
                pipelines,
                programs,
                libraries,
                outbox,
                look,
                seconds,
            };
            held.follow(&main.materials, builder, republished);
            if look == Look::Native {
                let scene = (&*main.objects, &*main.appearances, &*main.materials);
                parameter_blocks::add_models(&main.parameters, scene, (held, gpu), outbox);
                held.send_parameters(gpu, pipelines);
            }
            let revisions = [
                main.meshes.revision(),
                main.materials.names_revision(),
                pipelines.state_count() as u64,
            ];
            possible.follow(
                (&main.objects, (&main.appearances, &main.materials)),
                (&main.shadows, look),
                revisions,
            );
        }
    }
}
