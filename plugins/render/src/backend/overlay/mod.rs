//! Draws the [`Overlay`](crate::Overlay).
//!
//! A window blends in linear light, and the engine on display-encoded values. So the quads are drawn
//! into a layer of their own, only when they change. Once a camera has put its picture in the
//! window, the pixels under the quads are written again, from that picture and the layer.

mod layer;
mod merge;
mod pipeline;
mod target;

use bevy::camera::CameraUpdateSystems;
use bevy::core_pipeline::schedule::camera_driver;
use bevy::core_pipeline::upscaling::upscaling;
use bevy::core_pipeline::{Core2d, Core3d};
use bevy::prelude::*;
use bevy::render::renderer::{RenderGraph, RenderGraphSystems};
use bevy::render::{Render, RenderApp, RenderSystems};
pub(super) use layer::Layer;
pub(super) use target::OverlayTarget;

use super::{cameras, extract, prepare};
use crate::RendererSystems;

pub(super) fn install(app: &mut App) {
    let follow = target::follow.after(cameras::follow_views).before(CameraUpdateSystems);
    app.init_resource::<OverlayTarget>()
        .init_resource::<target::Audience>()
        .add_systems(PostUpdate, follow.in_set(RendererSystems::Views));
    let prepare = merge::prepare.in_set(RenderSystems::PrepareBindGroups).before(prepare::prepare);
    let draw = layer::draw.in_set(RenderGraphSystems::Render).before(camera_driver);
    app.sub_app_mut(RenderApp)
        .add_systems(ExtractSchedule, layer::extract.after(extract::extract))
        .add_systems(Render, prepare.run_if(layer::exists))
        .add_systems(RenderGraph, draw.run_if(layer::exists))
        .add_systems(Core2d, merge::draw.after(upscaling).run_if(layer::exists))
        .add_systems(Core3d, merge::draw.after(upscaling).run_if(layer::exists));
}
