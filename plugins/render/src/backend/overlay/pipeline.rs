//! The two pipelines of the overlay. Both draw one instance for each quad.

use bevy::prelude::*;

use crate::Quad;
use crate::backend::compose::{built_in, on_device};
use crate::backend::gpu::Gpu;

const SOURCE: &str =
    concat!(include_str!("../shaders/encoding.wgsl"), include_str!("../shaders/overlay.wgsl"));

/// `switches` are the names that are defined for the shader.
pub(super) fn create(
    gpu: &Gpu,
    switches: &[(&str, bool)],
    layouts: &[Option<&wgpu::BindGroupLayout>],
    (format, blend): (wgpu::TextureFormat, wgpu::BlendState),
) -> wgpu::RenderPipeline {
    let on = switches.iter().filter(|(_, on)| *on).map(|&(name, _)| (name.into(), None));
    let module = &on_device(&gpu.device, built_in(SOURCE, on.collect()));
    let descriptor = wgpu::PipelineLayoutDescriptor { bind_group_layouts: layouts, ..default() };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("chrysalis_overlay"),
        layout: Some(&gpu.device.create_pipeline_layout(&descriptor)),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: default(),
            buffers: &[wgpu::VertexBufferLayout {
                array_stride: size_of::<Quad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4],
            }],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..default()
        },
        depth_stencil: None,
        multisample: default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: default(),
            targets: &[Some(wgpu::ColorTargetState { blend: Some(blend), ..format.into() })],
        }),
        multiview_mask: None,
        cache: gpu.pipeline_cache(),
    })
}
