//! Records a view's render passes.
//!
//! A camera with a `View` draws everything into its canvas and copies that to the camera's target,
//! before Bevy's own meshes. Any other camera draws straight into its target: opaque passes before
//! Bevy's opaque meshes, blended ones after them.

use bevy::prelude::*;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};
use wgpu::{LoadOp, StoreOp};

use super::extract::Renderer;
use super::views::{GpuView, Segment, viewport_of};

type CameraParts<'a> = (&'a ExtractedView, &'a ViewTarget, &'a ViewDepthTexture);

pub(super) fn before_opaque(
    camera: ViewQuery<CameraParts<'static>>,
    renderer: Res<Renderer>,
    mut context: RenderContext,
) {
    let Some(recorder) = Recorder::new(camera.into_inner(), &renderer) else { return };
    if let (Some(canvas), Some(import)) = (&recorder.view.canvas, &recorder.view.import) {
        let color = canvas.attachment(LoadOp::Clear(wgpu::Color::BLACK), false);
        import.draw(&mut begin(context.command_encoder(), color, None, recorder.drawn_area()));
    }
    recorder.segments(&mut context, false);
    if let Some(export) = &recorder.view.export {
        let color = recorder.target.get_color_attachment();
        export.draw(&mut begin(context.command_encoder(), color, None, Some(recorder.viewport)));
    }
}

pub(super) fn after_opaque(
    camera: ViewQuery<CameraParts<'static>>,
    renderer: Res<Renderer>,
    mut context: RenderContext,
) {
    if let Some(recorder) = Recorder::new(camera.into_inner(), &renderer) {
        recorder.segments(&mut context, true);
    }
}

struct Recorder<'a> {
    renderer: &'a Renderer,
    view: &'a GpuView,
    target: &'a ViewTarget,
    depth: &'a ViewDepthTexture,
    viewport: URect,
}

impl<'a> Recorder<'a> {
    fn new((extracted, target, depth): CameraParts<'a>, renderer: &'a Renderer) -> Option<Self> {
        let view = renderer.views.get(&extracted.retained_view_entity.main_entity.id())?;
        Some(Self { renderer, view, target, depth, viewport: viewport_of(extracted) })
    }

    /// `None` for the whole of a canvas that has a size of its own.
    fn drawn_area(&self) -> Option<URect> {
        self.view
            .canvas
            .as_ref()
            .is_none_or(|canvas| canvas.depth.is_none())
            .then_some(self.viewport)
    }

    fn segments(&self, context: &mut RenderContext, late: bool) {
        let view = self.view;
        for (index, segment) in
            view.segments.iter().enumerate().filter(|(_, segment)| segment.late == late)
        {
            if segment.commands.is_empty() && view.canvas.is_none() {
                continue;
            }
            let (first, last) = (index == 0, index + 1 == view.segments.len());
            let color = match (&view.canvas, view.clear.filter(|_| first)) {
                (Some(canvas), Some(color)) => {
                    canvas.attachment(LoadOp::Clear(opaque(color)), last)
                }
                (Some(canvas), None) => canvas.attachment(LoadOp::Load, last),
                (None, _) => self.target.get_color_attachment(),
            };
            let depth = match view.canvas.as_ref().and_then(|canvas| canvas.depth.as_ref()) {
                Some(view) => wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations {
                        load: if first { LoadOp::Clear(0.0) } else { LoadOp::Load },
                        store: StoreOp::Store,
                    }),
                    stencil_ops: None,
                },
                None => self.depth.get_attachment(StoreOp::Store),
            };
            let encoder = context.command_encoder();
            if let Some(snapshot) = view.snapshot.as_ref().filter(|_| segment.snapshot) {
                snapshot.take(encoder, view.picture(self.target));
            }
            self.commands(&mut begin(encoder, color, Some(depth), self.drawn_area()), segment);
        }
    }

    fn commands(&self, pass: &mut wgpu::RenderPass, segment: &Segment) {
        let Self { renderer, view, .. } = self;
        let Some(instances) = &view.instances else { return };
        let materials = &renderer.materials[view.look.unwrap_or_default() as usize];
        pass.set_bind_group(0, &view.bind_group, &[]);
        pass.set_vertex_buffer(1, instances.slice(..));
        if let Some(snapshot) = &view.snapshot {
            pass.set_bind_group(3, &snapshot.bind_group, &[]);
        }
        for command in &view.commands[segment.commands.clone()] {
            let draw = &command.draw;
            let Some(submesh) = renderer.meshes.get(draw.mesh, draw.submesh) else { continue };
            if let Some(index) = command.pipeline {
                pass.set_pipeline(renderer.pipelines.get(index));
            }
            if command.new_pass
                && let Some(own) = materials.get(draw.material, draw.pass)
            {
                pass.set_bind_group(1, &own.bind_group, &[]);
                if let Some(constant) = own.blending.constant {
                    let linear = || LinearRgba::from(Srgba::from_vec3(constant)).to_vec3();
                    pass.set_blend_constant(opaque(if view.linear { linear() } else { constant }));
                }
            }
            if command.new_geometry
                && let (Some(vertices), Some(indices)) = (&submesh.vertices, &submesh.indices)
            {
                pass.set_vertex_buffer(0, vertices.slice(..));
                pass.set_index_buffer(indices.slice(..), submesh.index_format);
                if let Some(skin) = &submesh.skin {
                    pass.set_vertex_buffer(2, skin.slice(..));
                }
                if let Some(keys) = &submesh.morph_keys {
                    pass.set_bind_group(2, keys, &[]);
                }
            }
            pass.draw_indexed(0..submesh.index_count, 0, draw.instances.clone());
        }
    }
}

fn opaque(color: Vec3) -> wgpu::Color {
    wgpu::Color { r: color.x.into(), g: color.y.into(), b: color.z.into(), a: 1.0 }
}

fn begin<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    color: wgpu::RenderPassColorAttachment,
    depth: Option<wgpu::RenderPassDepthStencilAttachment>,
    area: Option<URect>,
) -> wgpu::RenderPass<'e> {
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("chrysalis"),
        color_attachments: &[Some(color)],
        depth_stencil_attachment: depth,
        ..default()
    });
    if let Some(area) = area {
        let (corner, size) = (area.min.as_vec2(), area.size().as_vec2());
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
    }
    pass
}
