//! Shadow maps on the GPU, and the jobs of the [`ShadowPlan`] that change them.

use core::ops::Range;

use bevy::prelude::*;
use wgpu::{BindingResource, ShaderStages, TextureUsages, TextureViewDimension};

use super::commands::{Commands, Draws, Purpose, Stock, Workshop};
use super::frame::Frame;
use super::gpu::{Gpu, Uniform};
use super::outbox::Outbox;
use super::pipelines::Target;
use super::screen::{self, Output, begin, depth_attachment};
use super::shader::Role;
use crate::{Look, MapJob, ShadowPlan, Shelf, ShelfSize};

/// Floats, with 1 nearest, are as exact far from a light as near it.
pub(super) const MAP_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(super) fn casting(look: Look) -> Purpose {
    Purpose {
        role: Role::Caster,
        target: Target { format: MAP_FORMAT, samples: 1, linear: false },
        look,
        inverted: false,
        shadow_kinds: [false; 2],
    }
}

/// What a map needs once it has been drawn into.
struct Map {
    attachment: wgpu::TextureView,
    frame: Uniform<Frame>,
    /// The group of a view, and the revision of the tables that it has.
    group: Option<(wgpu::BindGroup, u64)>,
    /// The copy, and the group that reads it.
    copy: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

struct GpuShelf {
    size: ShelfSize,
    view: wgpu::TextureView,
    /// Reads it for a copy.
    source: Option<wgpu::BindGroup>,
    maps: Vec<Option<Map>>,
}

impl GpuShelf {
    fn new(gpu: &Gpu, size: ShelfSize) -> Self {
        let side = if size.layers == 0 { 1 } else { size.side };
        // On OpenGL, wgpu takes one layer for a flat texture, and a multiple of 6 for cubes.
        let layers = size.layers.max(2) + u32::from(size.layers.max(2).is_multiple_of(6));
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let texture = gpu.texture(
            "chrysalis_shadow_maps",
            uvec3(side, side, layers),
            (1, 1),
            MAP_FORMAT,
            usage,
        );
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2Array),
            ..default()
        });
        Self { size, view, source: None, maps: (0..size.layers).map(|_| None).collect() }
    }
}

/// Pipelines that clear part of a map, and copy it out and back.
struct Copier {
    clear: wgpu::RenderPipeline,
    save: (wgpu::RenderPipeline, wgpu::BindGroupLayout),
    restore: (wgpu::RenderPipeline, wgpu::BindGroupLayout),
}

impl Copier {
    fn new(gpu: &Gpu) -> Self {
        let pipeline = |switch, layout: Option<&_>| {
            let module =
                screen::module(gpu, include_str!("shaders/depth_copy.wgsl"), &[(switch, true)]);
            screen::pipeline(gpu, &module, layout, Output::Depth(MAP_FORMAT))
        };
        let reading = |switch, view_dimension| {
            let sample_type = wgpu::TextureSampleType::Float { filterable: false };
            let source =
                wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false };
            let layout = gpu.layout([(ShaderStages::FRAGMENT, source)]);
            (pipeline(switch, Some(&layout)), layout)
        };
        Self {
            clear: pipeline("CLEAR", None),
            save: reading("FROM_SHELF", TextureViewDimension::D2Array),
            restore: reading("FROM_COPY", TextureViewDimension::D2),
        }
    }
}

pub(super) struct ShadowMaps {
    shelves: [GpuShelf; 3],
    /// Stands in for the shelves while one is drawn into.
    nothing: wgpu::TextureView,
    sampler: wgpu::Sampler,
    copier: Option<Copier>,
    draws: Draws,
    /// Each with the runs of its still and its moving draws.
    jobs: Vec<(MapJob, [Range<usize>; 2])>,
    pub(super) commands: Commands,
    /// Whether it has followed a frame.
    started: bool,
}

impl ShadowMaps {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            min_filter: wgpu::FilterMode::Linear,
            mag_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..default()
        });
        let empty = || GpuShelf::new(gpu, default());
        let (shelves, nothing) = ([empty(), empty(), empty()], empty().view);
        Self {
            shelves,
            nothing,
            sampler,
            copier: None,
            draws: default(),
            jobs: Vec::new(),
            commands: default(),
            started: false,
        }
    }

    /// The end of the group of a view.
    pub(super) fn bindings(&self, look: Look) -> [BindingResource<'_>; 3] {
        let lamps = if look == Look::Psp { Shelf::Silhouettes } else { Shelf::Lamps };
        let [lamps, suns] = [lamps, Shelf::Suns]
            .map(|shelf| BindingResource::TextureView(&self.shelves[shelf as usize].view));
        [lamps, suns, BindingResource::Sampler(&self.sampler)]
    }

    pub(super) fn job_count(&self) -> usize {
        self.jobs.len()
    }

    /// Says whether any shelf is a new texture.
    pub(super) fn resize(&mut self, gpu: &Gpu, plan: &ShadowPlan, outbox: &Outbox) -> bool {
        // After a lost device, the plan builds on maps that this never had.
        if !core::mem::replace(&mut self.started, true) && outbox.has_drawn() {
            outbox.lose_maps();
        }
        let mut resized = false;
        for (shelf, &size) in self.shelves.iter_mut().zip(&plan.shelves) {
            if shelf.size != size && shelf.size.layers + size.layers > 0 {
                (*shelf, resized) = (GpuShelf::new(gpu, size), true);
            }
        }
        resized
    }

    /// `tables` are their revision, and the textures that follow the frame in the group of a view.
    pub(super) fn follow(
        &mut self,
        gpu: &mut Gpu,
        (plan, seconds): (&ShadowPlan, f64),
        (layout, revision, tables): (&wgpu::BindGroupLayout, u64, [&wgpu::TextureView; 3]),
    ) {
        self.jobs.clear();
        if plan.jobs.is_empty() {
            return;
        }
        self.draws.follow(gpu, plan.draws.iter(), &plan.instances);
        let copier = &*self.copier.get_or_insert_with(|| Copier::new(gpu));
        for job in &plan.jobs {
            let GpuShelf { size, view, source, maps } = &mut self.shelves[job.shelf as usize];
            let map = maps[job.layer as usize].get_or_insert_with(|| {
                let attachment = view.texture().create_view(&wgpu::TextureViewDescriptor {
                    dimension: Some(TextureViewDimension::D2),
                    base_array_layer: job.layer,
                    array_layer_count: Some(1),
                    usage: Some(TextureUsages::RENDER_ATTACHMENT),
                    ..default()
                });
                Map { attachment, frame: Uniform::new(gpu), group: None, copy: None }
            });
            map.frame.set(gpu, Frame::new(&job.eye, seconds));
            if map.group.as_ref().is_none_or(|(_, held)| *held != revision) {
                let textures =
                    tables.into_iter().chain([&self.nothing; 2]).map(BindingResource::TextureView);
                let resources = [map.frame.buffer.as_entire_binding()].into_iter().chain(textures);
                map.group = Some((
                    gpu.bind(layout, resources.chain([BindingResource::Sampler(&self.sampler)])),
                    revision,
                ));
            }
            if job.keep.is_some() && map.copy.is_none() {
                source.get_or_insert_with(|| {
                    gpu.bind(&copier.save.1, [BindingResource::TextureView(view)])
                });
                let copy =
                    gpu.attachment("chrysalis_shadow_copy", UVec2::splat(size.side), MAP_FORMAT);
                let group = gpu.bind(&copier.restore.1, [BindingResource::TextureView(&copy)]);
                map.copy = Some((copy, group));
            }
            self.jobs.push((job.clone(), [0..0, 0..0]));
        }
    }

    pub(super) fn prepare(&mut self, workshop: &mut Workshop) {
        self.commands.clear();
        for (job, runs) in &mut self.jobs {
            *runs = [job.still.clone().unwrap_or_default(), job.moving.clone()].map(|draws| {
                for draw in &self.draws.all[draws] {
                    self.commands.push(draw, &self.draws.slots, casting(job.eye.look), workshop);
                }
                self.commands.end_run()
            });
        }
    }

    pub(super) fn record(&self, encoder: &mut wgpu::CommandEncoder, stock: Stock) {
        let Some(copier) = &self.copier else { return };
        for (job, [still, moving]) in &self.jobs {
            let shelf = &self.shelves[job.shelf as usize];
            let Some(Map { attachment, group: Some((group, _)), copy, .. }) =
                &shelf.maps[job.layer as usize]
            else {
                continue;
            };
            let is_whole = |area: URect| area.size() == UVec2::splat(shelf.size.side);
            let cast = |pass: &mut wgpu::RenderPass, run: &Range<usize>| {
                pass.set_bind_group(0, group, &[]);
                self.commands.record(pass, run.clone(), (&self.draws, job.eye.look), stock);
            };

            let cleared =
                job.still.is_some() && (is_whole(job.area) || job.shelf == Shelf::Silhouettes);
            let mut pass = open(encoder, attachment, job.area, cleared);
            if job.still.is_some() && !cleared {
                cover(&mut pass, &copier.clear, None, 0);
            } else if let Some((_, source)) = copy.as_ref().filter(|_| job.restore) {
                cover(&mut pass, &copier.restore.0, Some(source), 0);
            }
            cast(&mut pass, still);
            if let (Some(area), Some((copy, _))) = (job.keep, copy) {
                drop(pass);
                cover(
                    &mut open(encoder, copy, area, is_whole(area)),
                    &copier.save.0,
                    shelf.source.as_ref(),
                    job.layer,
                );
                pass = open(encoder, attachment, job.area, false);
            }
            cast(&mut pass, moving);
        }
    }
}

fn open<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    map: &wgpu::TextureView,
    area: URect,
    clear: bool,
) -> wgpu::RenderPass<'e> {
    let mut pass = begin(encoder, None, Some(depth_attachment(map, clear)), None);
    pass.set_scissor_rect(area.min.x, area.min.y, area.width(), area.height());
    pass
}

/// The shader takes the layer to read from the numbers of the vertices.
fn cover(
    pass: &mut wgpu::RenderPass,
    pipeline: &wgpu::RenderPipeline,
    source: Option<&wgpu::BindGroup>,
    layer: u32,
) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, source, &[]);
    pass.draw(3 * layer..3 * layer + 3, 0..1);
}
