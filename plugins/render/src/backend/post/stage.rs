//! One drawing of a whole picture into another.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, ShaderStages};

use crate::backend::canvas::CANVAS_FORMAT;
use crate::backend::gpu::{Gpu, UNIFORM, Uniform, texture_binding};
use crate::backend::screen::{begin, color_attachment};

pub(super) const LIBRARY: &str = include_str!("../shaders/post.wgsl");

/// `Stage` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Settings {
    area: Vec4,
    weights: Vec2,
    seconds: f32,
    padding: f32,
}

impl Settings {
    pub(super) const WHOLE: Vec4 = vec4(0.0, 0.0, 1.0, 1.0);

    pub(super) fn new(area: Vec4, weights: Vec2, seconds: f32) -> Self {
        Self { area, weights, seconds, padding: 0.0 }
    }
}

/// What the stages of all views share.
pub(in crate::backend) struct Stages {
    /// Of the pictures between stages.
    pub(super) format: wgpu::TextureFormat,
    pub(super) layout: wgpu::BindGroupLayout,
    /// Going down the bloom, up it, and onto the picture.
    pub(super) bloom: Option<[wgpu::RenderPipeline; 3]>,
    sampler: wgpu::Sampler,
}

impl Stages {
    pub(in crate::backend) fn new(gpu: &Gpu) -> Self {
        let picture = texture_binding(wgpu::TextureSampleType::Float { filterable: true }, false);
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let smooth = wgpu::FilterMode::Linear;
        Self {
            format: gpu.float_format(1).unwrap_or(CANVAS_FORMAT),
            layout: gpu.layout(
                [UNIFORM, picture, sampler, UNIFORM].map(|ty| (ShaderStages::FRAGMENT, ty)),
            ),
            bloom: None,
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                min_filter: smooth,
                mag_filter: smooth,
                ..default()
            }),
        }
    }
}

/// What a stage reads and writes, and with what.
#[derive(Clone, PartialEq)]
pub(super) struct Route {
    pub(super) pipeline: wgpu::RenderPipeline,
    pub(super) source: wgpu::TextureView,
    pub(super) destination: wgpu::TextureView,
    pub(super) blends: bool,
    pub(super) parameters: Option<wgpu::Buffer>,
}

pub(super) struct Stage {
    route: Route,
    settings: Uniform<Settings>,
    group: wgpu::BindGroup,
}

impl Stage {
    /// Makes `held` take a route, keeping all of it that it can.
    pub(super) fn fit(
        held: &mut Option<Self>,
        gpu: &mut Gpu,
        stages: &Stages,
        route: Route,
        settings: Settings,
    ) {
        let kept = held.take().filter(|stage| stage.route == route);
        let stage = held.insert(kept.unwrap_or_else(|| {
            let settings = Uniform::new(gpu);
            let resources = [
                settings.buffer.as_entire_binding(),
                BindingResource::TextureView(&route.source),
                BindingResource::Sampler(&stages.sampler),
                route.parameters.as_ref().unwrap_or(&settings.buffer).as_entire_binding(),
            ];
            Self { group: gpu.bind(&stages.layout, resources), route, settings }
        }));
        stage.settings.set(gpu, settings);
    }

    pub(super) fn record(&self, encoder: &mut wgpu::CommandEncoder) {
        let Route { pipeline, destination, blends, .. } = &self.route;
        let mut pass = begin(encoder, Some(color_attachment(destination, !blends)), None, None);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }
}
