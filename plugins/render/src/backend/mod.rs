//! Carries out draw lists with wgpu, inside the schedule of Bevy's 3D cameras.
//!
//! It keeps within the limits of OpenGL ES 3.0: objects and lights are read from textures, and
//! nothing needs compute shaders, storage buffers or a base vertex.

mod billboards;
mod blend;
mod cameras;
mod canvas;
mod commands;
mod compose;
mod composite;
mod disk_cache;
mod encode;
mod extract;
mod first_frames;
mod frame;
mod gpu;
mod materials;
mod meshes;
pub mod offscreen;
mod outbox;
mod overlay;
mod parameter_blocks;
mod parameters;
mod pipelines;
mod post;
mod prepare;
mod programs;
mod render_textures;
mod screen;
mod serial;
mod shader;
mod shadow_maps;
mod table_texture;
mod textures;
mod unit_source;
mod vertex_layout;
mod views;
mod visibility;
mod warming;

use bevy::camera::CameraUpdateSystems;
use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::schedule::camera_driver;
use bevy::core_pipeline::tonemapping::tonemapping;
use bevy::core_pipeline::upscaling::upscaling;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::renderer::{RenderGraph, RenderGraphSystems};
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};
pub use disk_cache::PipelineCacheFolder;
pub use programs::check_programs;
pub use serial::SerialSchedulePlugin;

use crate::{PostProcess, RendererSystems};

pub(crate) fn install(app: &mut App) {
    let outbox = outbox::Outbox::default();
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    let main_pass = (
        encode::before_opaque.before(main_opaque_pass_3d),
        encode::after_opaque.after(main_opaque_pass_3d).before(main_transparent_pass_3d),
    );
    let post = encode::after_tone_mapping.after(tonemapping).in_set(Core3dSystems::PostProcess);
    let clear = first_frames::clear_window.run_if(first_frames::is_early).before(upscaling);
    render_app
        .insert_resource(outbox.clone())
        .init_gpu_resource::<extract::Renderer>()
        .add_systems(ExtractSchedule, extract::extract)
        .add_systems(Render, prepare::prepare.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(
            RenderGraph,
            encode::before_cameras.in_set(RenderGraphSystems::Render).before(camera_driver),
        )
        .add_systems(Core3d, (main_pass.in_set(Core3dSystems::MainPass), post, clear));

    cameras::require_components(app);
    app.register_required_components::<PostProcess, post::PostPrograms>();
    app.init_resource::<PipelineCacheFolder>()
        .insert_resource(outbox)
        .add_systems(First, outbox::read)
        .add_systems(
            PostUpdate,
            (
                (
                    cameras::follow_views.before(CameraUpdateSystems),
                    visibility::follow_bevy,
                    post::load_programs.run_if(any_with_component::<post::PostPrograms>),
                )
                    .in_set(RendererSystems::Views),
                cameras::open_eyes
                    .after(CameraUpdateSystems)
                    .after(TransformSystems::Propagate)
                    .before(RendererSystems::Sight),
            ),
        );
    overlay::install(app);
}
