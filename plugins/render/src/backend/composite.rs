//! Copies a picture from one texture to another.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use wgpu::ShaderStages;

use super::gpu::{Gpu, UNIFORM, Uniform, texture_binding};
use super::pipelines::Target;
use super::screen::{self, Output};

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
    pub(super) fn reads(&self, source: &wgpu::TextureView) -> bool {
        self.source == *source
    }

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
            gpu.layout([(ShaderStages::FRAGMENT, UNIFORM), (ShaderStages::FRAGMENT, source)]);
        Self { layout, pipelines: default() }
    }

    /// Makes `held` copy an area of `source`, keeping all of it that it can. An area whose `min` is
    /// below its `max` is flipped.
    pub(super) fn prepare(
        &mut self,
        gpu: &mut Gpu,
        held: &mut Option<Transfer>,
        (source, area, linear): (&wgpu::TextureView, Rect, bool),
        target: Target,
    ) {
        let create = || pipeline(gpu, &self.layout, target, linear);
        let pipeline = &*self.pipelines.entry((target, linear)).or_insert_with(create);
        let kept = held.take().filter(|kept| kept.pipeline == *pipeline && kept.source == *source);
        let transfer = held.insert(kept.unwrap_or_else(|| {
            let area = Uniform::new(gpu);
            let resources =
                [area.buffer.as_entire_binding(), wgpu::BindingResource::TextureView(source)];
            let bind_group = gpu.bind(&self.layout, resources);
            Transfer { pipeline: pipeline.clone(), area, source: source.clone(), bind_group }
        }));
        transfer.area.set(gpu, (area.min, area.max - area.min).into());
    }
}

fn pipeline(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    target: Target,
    linear_source: bool,
) -> wgpu::RenderPipeline {
    let switches = [
        ("TO_LINEAR", target.linear && !linear_source),
        ("TO_ENCODED", linear_source && !target.linear),
    ];
    let output = Output::Color(target.format.into(), target.samples);
    screen::pipeline(gpu, &screen::module(gpu, SOURCE, &switches), Some(layout), output)
}
