//! Puts the layer over each camera's picture, in the window.

use bevy::camera::{CameraOutputMode, CompositingSpace};
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ExtractedView, ViewTarget};
use wgpu::{BindingResource, ShaderStages};

use super::target::Audience;
use super::{Layer, pipeline};
use crate::backend::extract::Renderer;
use crate::backend::gpu::{Gpu, UNIFORM, Uniform, texture_binding};
use crate::backend::prepare::viewport_of;
use crate::backend::screen::begin;

pub(super) struct Merges {
    layout: wgpu::BindGroupLayout,
    /// By the window's format, and by whether the camera's picture holds linear light.
    pipelines: HashMap<(wgpu::TextureFormat, bool), wgpu::RenderPipeline>,
    /// By the camera's entity in the main world.
    cameras: EntityHashMap<Option<Merge>>,
    area: URect,
}

struct Merge {
    pipeline: wgpu::RenderPipeline,
    /// `Merge` in the shader.
    uniform: Uniform<[Vec4; 3]>,
    /// The layer, and the two textures that Bevy's post-processing swaps between.
    sources: [wgpu::TextureView; 3],
    /// For each of those two.
    bind_groups: [wgpu::BindGroup; 2],
}

impl Merges {
    pub fn new(gpu: &Gpu) -> Self {
        let picture = texture_binding(wgpu::TextureSampleType::Float { filterable: false }, false);
        let layout = gpu.layout([
            (ShaderStages::VERTEX_FRAGMENT, UNIFORM),
            (ShaderStages::FRAGMENT, picture),
            (ShaderStages::FRAGMENT, picture),
        ]);
        Self { layout, pipelines: default(), cameras: default(), area: URect::EMPTY }
    }

    pub fn follow(&mut self, audience: &Audience) {
        self.area = audience.area;
        self.cameras.retain(|camera, _| audience.cameras.contains(camera));
        audience.cameras.iter().for_each(|&camera| _ = self.cameras.entry(camera).or_default());
    }
}

pub(super) fn prepare(
    mut renderer: ResMut<Renderer>,
    views: Query<(&ExtractedView, &ExtractedCamera, &ViewTarget)>,
) {
    let Renderer { gpu, overlay: Some(Layer { picture, merges, .. }), .. } = &mut *renderer else {
        return;
    };
    for (view, camera, target) in &views {
        let held = merges.cameras.get_mut(&view.retained_view_entity.main_entity.id());
        let Some((held, format)) = held.zip(target.out_texture_view_format()) else { continue };
        let linear = camera.compositing_space != Some(CompositingSpace::Srgb);
        let pipeline = merges.pipelines.entry((format, linear)).or_insert_with(|| {
            let output = (format, wgpu::BlendState::ALPHA_BLENDING);
            let switches = [("MERGE", true), ("LINEAR", linear)];
            pipeline::create(gpu, &switches, &[Some(&merges.layout)], output)
        });
        let sources: [&wgpu::TextureView; 3] =
            [picture, target.main_texture_view(), target.main_texture_other_view()];
        let kept = held.take().filter(|kept| {
            kept.pipeline == *pipeline && sources.iter().all(|&own| kept.sources.contains(own))
        });
        let merge = held.insert(kept.unwrap_or_else(|| {
            let uniform = Uniform::new(gpu);
            let bind_groups = [1, 2].map(|index| {
                let [layer, scene] = [0, index].map(|at| BindingResource::TextureView(sources[at]));
                gpu.bind(&merges.layout, [uniform.buffer.as_entire_binding(), layer, scene])
            });
            Merge {
                pipeline: pipeline.clone(),
                uniform,
                sources: sources.map(Clone::clone),
                bind_groups,
            }
        }));
        let size = uvec2(picture.texture().width(), picture.texture().height()).as_vec2();
        let first = f32::from(camera.sorted_camera_index_for_target == 0);
        let viewport = viewport_of(view).as_rect();
        let area = (merges.area.min.as_vec2(), merges.area.size().as_vec2() / size);
        merge.uniform.set(
            gpu,
            [(size, first, 0.0).into(), area.into(), (viewport.min, viewport.max).into()],
        );
    }
}

pub(super) fn draw(
    camera: ViewQuery<(&'static ExtractedView, &'static ExtractedCamera, &'static ViewTarget)>,
    renderer: Res<Renderer>,
    mut context: RenderContext,
) {
    let (view, camera, target) = camera.into_inner();
    let Some(Layer { quads: Some(quads), count, merges, .. }) = &renderer.overlay else { return };
    let whole = URect { min: UVec2::ZERO, max: camera.physical_target_size.unwrap_or_default() };
    if let Some(Some(merge)) = merges.cameras.get(&view.retained_view_entity.main_entity.id())
        && !matches!(camera.output_mode, CameraOutputMode::Skip)
        && !merges.area.is_empty()
        && whole.contains(merges.area.max)
        && let Some(window) = target.out_texture_color_attachment(None)
    {
        let mut pass = begin(context.command_encoder(), Some(window), None, Some(merges.area));
        let current = usize::from(merge.sources[2] == **target.main_texture_view());
        pass.set_pipeline(&merge.pipeline);
        pass.set_bind_group(0, &merge.bind_groups[current], &[]);
        pass.set_vertex_buffer(0, quads.slice(..));
        pass.draw(0..4, 0..*count);
    }
}
