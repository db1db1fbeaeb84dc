//! Spreads the glow: down a chain of pictures that halve, and up again as their mean.

use bevy::prelude::*;
use wgpu::{BlendComponent, BlendFactor, BlendState};

use super::stage::{LIBRARY, Route, Settings, Stage, Stages};
use crate::EmissiveBloom;
use crate::backend::gpu::Gpu;
use crate::backend::screen::{self, Output};

const MAX_LEVELS: f32 = 10.0;

#[derive(Default)]
pub(super) struct Bloom {
    size: UVec2,
    levels: Vec<wgpu::TextureView>,
    stages: Vec<Option<Stage>>,
}

fn pipelines(gpu: &Gpu, stages: &Stages) -> [wgpu::RenderPipeline; 3] {
    let module =
        screen::module(gpu, &[LIBRARY, include_str!("../shaders/bloom.wgsl")].concat(), &[]);
    let sum = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
    [None, Some(BlendState::ALPHA_BLENDING), Some(BlendState { color: sum, alpha: sum })].map(
        |blend| {
            let output = Output::Color(wgpu::ColorTargetState { blend, ..stages.format.into() }, 1);
            screen::pipeline(gpu, &module, Some(&stages.layout), output)
        },
    )
}

impl Bloom {
    pub(super) fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.stages.iter().flatten()
    }

    /// Has an area of `glow` spread over `picture`.
    pub(super) fn prepare(
        &mut self,
        gpu: &mut Gpu,
        stages: &mut Stages,
        settings: EmissiveBloom,
        (glow, area): (&wgpu::TextureView, URect),
        picture: &wgpu::TextureView,
    ) {
        if stages.bloom.is_none() {
            stages.bloom = Some(pipelines(gpu, stages));
        }
        let Some([down, up, onto]) = &stages.bloom else { return };
        // A part of a level counts as that part, so that the radius can change smoothly.
        let depth = ops::log2((settings.radius * area.height() as f32).max(2.0)).min(MAX_LEVELS);
        let count = ops::ceil(depth) as usize;
        if core::mem::replace(&mut self.size, area.size()) != area.size() {
            self.levels.clear();
        }
        for level in self.levels.len()..count {
            let size = area.size().map(|side| side.div_ceil(2 << level));
            self.levels.push(gpu.attachment("chrysalis_bloom", size, stages.format));
        }

        let whole = vec2(glow.texture().width() as f32, glow.texture().height() as f32);
        let first = Vec4::from((area.min.as_vec2() / whole, area.size().as_vec2() / whole));
        let levels = &self.levels;
        let downward = (0..count).map(|level| match level.checked_sub(1) {
            None => (down, glow, &levels[0], first, Vec2::ONE),
            Some(above) => (down, &levels[above], &levels[level], Settings::WHOLE, Vec2::ONE),
        });
        let upward = (1..count).rev().map(|level| {
            let below = depth - level as f32;
            (
                up,
                &levels[level],
                &levels[level - 1],
                Settings::WHOLE,
                vec2(1.0, below / (below + 1.0)),
            )
        });
        let last =
            (onto, &levels[0], picture, Settings::WHOLE, vec2(settings.intensity.max(0.0), 0.0));
        self.stages.resize_with(2 * count, || None);
        for (held, (pipeline, source, destination, area, weights)) in
            self.stages.iter_mut().zip(downward.chain(upward).chain([last]))
        {
            let route = Route {
                pipeline: pipeline.clone(),
                source: source.clone(),
                destination: destination.clone(),
                blends: pipeline != down,
                parameters: None,
            };
            Stage::fit(held, gpu, stages, route, Settings::new(area, weights, 0.0));
        }
    }
}
