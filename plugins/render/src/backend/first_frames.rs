//! Keeps a window black until Bevy can draw to it.
//!
//! Bevy makes the pipeline that fills a window in the background. Meanwhile, except on Apple's
//! systems, it shows whatever the window's memory held.

use bevy::camera::NormalizedRenderTarget;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::ViewTarget;

use super::offscreen::is_compiling;
use super::screen::begin;

/// Holds until the first frame of a camera for which Bevy has all its pipelines.
pub(super) fn is_early(cache: Res<PipelineCache>, mut over: Local<bool>) -> bool {
    *over = *over || !is_compiling(&cache);
    !*over
}

pub(super) fn clear_window(
    camera: ViewQuery<(&'static ExtractedCamera, &'static ViewTarget)>,
    mut context: RenderContext,
) {
    let (camera, target) = camera.into_inner();
    if matches!(camera.target, Some(NormalizedRenderTarget::Window(_)))
        && let Some(window) = target.out_texture_color_attachment(Some(LinearRgba::BLACK))
    {
        begin(context.command_encoder(), Some(window), None, None);
    }
}
