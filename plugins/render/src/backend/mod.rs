//! Carries out draw lists with wgpu, inside the schedule of Bevy's 3D cameras.
//!
//! It keeps within the limits of OpenGL ES 3.0: objects and lights are read from textures, and
//! nothing needs compute shaders, storage buffers or a base vertex.

mod blend;
mod cameras;
mod canvas;
mod composite;
mod encode;
mod extract;
mod gpu;
mod materials;
mod meshes;
pub mod offscreen;
mod pipelines;
mod shader;
mod table_texture;
mod textures;
mod views;
mod visibility;

use bevy::camera::CameraUpdateSystems;
use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};

use crate::RendererSystems;

pub(crate) fn install(app: &mut App) {
    let outbox = extract::Outbox::default();
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app
        .insert_resource(outbox.clone())
        .init_gpu_resource::<extract::Renderer>()
        .add_systems(ExtractSchedule, extract::extract)
        .add_systems(Render, views::prepare.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(
            Core3d,
            (
                encode::before_opaque.before(main_opaque_pass_3d),
                encode::after_opaque.after(main_opaque_pass_3d).before(main_transparent_pass_3d),
            )
                .in_set(Core3dSystems::MainPass),
        );

    cameras::require_components(app);
    app.insert_resource(outbox).add_systems(First, extract::read_outbox).add_systems(
        PostUpdate,
        (
            (cameras::follow_views.before(CameraUpdateSystems), visibility::follow_bevy)
                .in_set(RendererSystems::Views),
            cameras::open_eyes
                .after(CameraUpdateSystems)
                .after(TransformSystems::Propagate)
                .before(RendererSystems::Sight),
        ),
    );
}
