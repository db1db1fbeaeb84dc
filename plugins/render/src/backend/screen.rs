//! Pipelines that cover a viewport with one triangle, and the render passes that all drawing is in.

use alloc::format;
use alloc::string::String;

use bevy::prelude::*;

use super::compose::{built_in, on_device};
use super::gpu::Gpu;

pub(super) const LIBRARY: &str = include_str!("shaders/screen.wgsl");

/// The vertex stage, where `engine` goes before the library's names.
pub(super) fn vertex_stage(engine: &str) -> String {
    format!(
        "@vertex fn vertex_stage(@builtin(vertex_index) index: u32) -> {engine}Corner {{ return {engine}screen_corner(index); }}\n"
    )
}

/// `source` has a fragment stage, which takes a `Corner`.
pub(super) fn module(gpu: &Gpu, source: &str, switches: &[(&str, bool)]) -> wgpu::ShaderModule {
    let on = switches.iter().filter(|(_, on)| *on).map(|&(name, _)| (name.into(), None));
    on_device(
        &gpu.device,
        built_in(&format!("{LIBRARY}{}{source}", vertex_stage("")), on.collect()),
    )
}

/// What such a pipeline writes.
pub(super) enum Output {
    Color(wgpu::ColorTargetState, u32),
    Depth(wgpu::TextureFormat),
}

pub(super) fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layout: Option<&wgpu::BindGroupLayout>,
    output: Output,
) -> wgpu::RenderPipeline {
    let (color, count, depth) = match output {
        Output::Color(state, samples) => (Some(Some(state)), samples, None),
        Output::Depth(format) => (None, 1, Some(format)),
    };
    let descriptor = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[layout], ..default() };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("chrysalis_screen"),
        layout: Some(&gpu.device.create_pipeline_layout(&descriptor)),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: default(),
            buffers: &[],
        },
        primitive: default(),
        depth_stencil: depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: default(),
            bias: default(),
        }),
        multisample: wgpu::MultisampleState { count, ..default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: default(),
            targets: color.as_slice(),
        }),
        multiview_mask: None,
        cache: gpu.pipeline_cache(),
    })
}

/// Keeps what is there, unless `clear`.
pub(super) fn color_attachment(
    view: &wgpu::TextureView,
    clear: bool,
) -> wgpu::RenderPassColorAttachment<'_> {
    let load = if clear { wgpu::LoadOp::Clear(wgpu::Color::BLACK) } else { wgpu::LoadOp::Load };
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    }
}

/// Keeps what is there, unless `clear`.
pub(super) fn depth_attachment(
    view: &wgpu::TextureView,
    clear: bool,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let load = if clear { wgpu::LoadOp::Clear(0.0) } else { wgpu::LoadOp::Load };
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
        stencil_ops: None,
    }
}

pub(super) fn begin<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    color: Option<wgpu::RenderPassColorAttachment>,
    depth: Option<wgpu::RenderPassDepthStencilAttachment>,
    viewport: Option<URect>,
) -> wgpu::RenderPass<'e> {
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("chrysalis"),
        color_attachments: color.map(Some).as_slice(),
        depth_stencil_attachment: depth,
        ..default()
    });
    if let Some(area) = viewport {
        let (corner, size) = (area.min.as_vec2(), area.size().as_vec2());
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
    }
    pass
}
