//! Records the frame's render passes.
//!
//! Shadow maps and render textures come before all cameras. A camera with a `View` draws everything
//! into its canvas and copies that to the camera's target, before Bevy's own meshes. Any other
//! camera draws straight into its target: opaque passes before Bevy's opaque meshes, blended ones
//! after them. Post-processing comes after Bevy's tone mapping.

use core::ops::Range;

use bevy::prelude::*;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};
use wgpu::{CommandEncoder, LoadOp, StoreOp};

use super::commands::opaque;
use super::extract::Renderer;
use super::prepare::{viewport_of, whole_of};
use super::screen::{begin, color_attachment, depth_attachment};
use super::views::GpuView;

type CameraParts<'a> = (&'a ExtractedView, &'a ViewTarget, &'a ViewDepthTexture);

const BLACK: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLACK);

pub(super) fn before_cameras(renderer: Res<Renderer>, mut context: RenderContext) {
    if renderer.shadows.job_count() > 0 {
        renderer.shadows.record(context.command_encoder(), renderer.stock());
    }
    for view in renderer.offstage_order.iter().filter_map(|(_, entity)| renderer.views.get(entity))
    {
        let (Some(offstage), Some(canvas), Some(export)) =
            (&view.offstage, &view.canvas, &view.export)
        else {
            continue;
        };
        let (encoder, viewport) = (context.command_encoder(), whole_of(&canvas.picture));
        let recorder = Recorder { renderer: &renderer, view, camera: None, viewport };
        recorder.segments(encoder, false);
        recorder.post(encoder, &canvas.picture);
        export.draw(&mut begin(
            encoder,
            Some(color_attachment(&offstage.texture, true)),
            None,
            None,
        ));
    }
}

pub(super) fn before_opaque(
    camera: ViewQuery<CameraParts<'static>>,
    renderer: Res<Renderer>,
    mut context: RenderContext,
) {
    let camera = camera.into_inner();
    let Some(recorder) = Recorder::of_camera(camera, &renderer) else { return };
    let encoder = context.command_encoder();
    if let (Some(canvas), Some(import)) = (&recorder.view.canvas, &recorder.view.import) {
        import.draw(&mut begin(
            encoder,
            Some(canvas.attachment(BLACK, false)),
            None,
            recorder.drawn_area(),
        ));
    }
    recorder.segments(encoder, false);
    if let Some(export) = &recorder.view.export {
        export.draw(&mut begin(
            encoder,
            Some(camera.1.get_color_attachment()),
            None,
            Some(recorder.viewport),
        ));
    }
}

pub(super) fn after_opaque(
    camera: ViewQuery<CameraParts<'static>>,
    renderer: Res<Renderer>,
    mut context: RenderContext,
) {
    if let Some(recorder) = Recorder::of_camera(camera.into_inner(), &renderer)
        && recorder.view.segments.iter().any(|segment| segment.late)
    {
        recorder.segments(context.command_encoder(), true);
    }
}

pub(super) fn after_tone_mapping(
    camera: ViewQuery<CameraParts<'static>>,
    renderer: Res<Renderer>,
    mut context: RenderContext,
) {
    let camera = camera.into_inner();
    if let Some(recorder) =
        Recorder::of_camera(camera, &renderer).filter(|it| it.view.post.is_active())
    {
        recorder.post(context.command_encoder(), camera.1.main_texture_view());
    }
}

struct Recorder<'a> {
    renderer: &'a Renderer,
    view: &'a GpuView,
    camera: Option<(&'a ViewTarget, &'a ViewDepthTexture)>,
    viewport: URect,
}

impl<'a> Recorder<'a> {
    fn of_camera(
        (extracted, target, depth): CameraParts<'a>,
        renderer: &'a Renderer,
    ) -> Option<Self> {
        let view = renderer.views.get(&extracted.retained_view_entity.main_entity.id())?;
        Some(Self {
            renderer,
            view,
            camera: Some((target, depth)),
            viewport: viewport_of(extracted),
        })
    }

    fn own_depth(&self) -> Option<&'a wgpu::TextureView> {
        self.view.canvas.as_ref()?.depth.as_ref()
    }

    /// `None` for the whole of a canvas that has a size of its own.
    fn drawn_area(&self) -> Option<URect> {
        self.own_depth().is_none().then_some(self.viewport)
    }

    fn depth(&self, first: bool) -> Option<wgpu::RenderPassDepthStencilAttachment<'a>> {
        let own = self.own_depth().map(|view| depth_attachment(view, first));
        own.or_else(|| Some(self.camera?.1.get_attachment(StoreOp::Store)))
    }

    fn segments(&self, encoder: &mut CommandEncoder, late: bool) {
        let view = self.view;
        for (index, segment) in
            view.segments.iter().enumerate().filter(|(_, segment)| segment.late == late)
        {
            let first = index == 0;
            // With nothing to start from, a canvas starts from its own last frame.
            let last =
                index + 1 == view.segments.len() && (view.clear.is_some() || view.import.is_some());
            let load = view
                .clear
                .filter(|_| first)
                .map_or(LoadOp::Load, |color| LoadOp::Clear(opaque(color)));
            let (color, picture) = match (&view.canvas, self.camera) {
                (Some(canvas), _) => (canvas.attachment(load, last), canvas.picture.texture()),
                (None, Some((target, _))) if !segment.commands.is_empty() => {
                    (target.get_color_attachment(), &**target.main_texture())
                }
                (None, _) => continue,
            };
            if let Some(snapshot) = view.snapshot.as_ref().filter(|_| segment.snapshot) {
                snapshot.take(encoder, picture);
            }
            self.commands(
                &mut begin(encoder, Some(color), self.depth(first), self.drawn_area()),
                &segment.commands,
            );
        }
    }

    fn post(&self, encoder: &mut CommandEncoder, picture: &wgpu::TextureView) {
        if let Some(glow) = &self.view.post.glow {
            let mut pass = begin(
                encoder,
                Some(glow.attachment(BLACK, true)),
                self.depth(false),
                self.drawn_area(),
            );
            self.commands(&mut pass, &self.view.glow);
        }
        self.view.post.record(encoder, picture, self.viewport);
    }

    fn commands(&self, pass: &mut wgpu::RenderPass, run: &Range<usize>) {
        let view = self.view;
        pass.set_bind_group(0, &view.bind_group, &[]);
        if let Some(snapshot) = &view.snapshot {
            pass.set_bind_group(3, &snapshot.bind_group, &[]);
        }
        view.commands.record(
            pass,
            run.clone(),
            (&view.draws, view.look.unwrap_or_default()),
            self.renderer.stock(),
        );
    }
}
