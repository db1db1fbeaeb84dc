//! Copies a picture between a view's canvas and its camera's target.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use wgpu::ShaderStages;

use super::gpu::{Gpu, UNIFORM, Uniform, texture_binding};
use super::pipelines::Target;
use super::shader::compile;

const SOURCE: &str =
    concat!(include_str!("shaders/encoding.wgsl"), include_str!("shaders/composite.wgsl"));

pub(super) struct Compositor {
    layout: wgpu::BindGroupLayout,
    /// By target, and by whether the source holds linear light.
    pipelines: HashMap<(Target, bool), wgpu::RenderPipeline>,
}

/// A copy that is ready to be drawn.
pub(super) struct Transfer {
    pipeline: wgpu::RenderPipeline,
    area: Uniform<Vec4>,
    source: wgpu::TextureView,
    bind_group: wgpu::BindGroup,
}

impl Transfer {
    /// Covers the pass's viewport.
    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.draw(0..3, 0..1);
    }
}

impl Compositor {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let source = texture_binding(wgpu::TextureSampleType::Float { filterable: false }, false);
        let layout =
            gpu.layout([(ShaderStages::VERTEX, UNIFORM), (ShaderStages::FRAGMENT, source)]);
        Self { layout, pipelines: default() }
    }

    /// Makes `held` copy an area of `source`, keeping all of it that it can.
    pub(super) fn prepare(
        &mut self,
        gpu: &mut Gpu,
        held: &mut Option<Transfer>,
        (source, area, linear): (&wgpu::TextureView, URect, bool),
        target: Target,
    ) {
        let create = || pipeline(&gpu.device, &self.layout, target, linear);
        let pipeline = &*self.pipelines.entry((target, linear)).or_insert_with(create);
        let kept = held.take().filter(|kept| kept.pipeline == *pipeline && kept.source == *source);
        let transfer = held.insert(kept.unwrap_or_else(|| {
            let area = Uniform::new(gpu);
            let resources =
                [area.buffer.as_entire_binding(), wgpu::BindingResource::TextureView(source)];
            let bind_group = gpu.bind(&self.layout, resources);
            Transfer { pipeline: pipeline.clone(), area, source: source.clone(), bind_group }
        }));
        transfer.area.set(gpu, (area.min.as_vec2(), area.size().as_vec2()).into());
    }
}

fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    target: Target,
    linear_source: bool,
) -> wgpu::RenderPipeline {
    let switches = [
        ("TO_LINEAR", target.linear && !linear_source),
        ("TO_ENCODED", linear_source && !target.linear),
    ];
    let module = &compile(device, SOURCE, &switches);
    let descriptor =
        wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(layout)], ..default() };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("chrysalis_composite"),
        layout: Some(&device.create_pipeline_layout(&descriptor)),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: default(),
            buffers: &[],
        },
        primitive: default(),
        depth_stencil: None,
        multisample: wgpu::MultisampleState { count: target.samples, ..default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: default(),
            targets: &[Some(target.format.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}
