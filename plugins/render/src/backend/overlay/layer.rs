//! The overlay by itself, with its colours multiplied by their alpha.

use core::ops::Range;

use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::renderer::RenderContext;
use chrysalis_asset::Library;
use chrysalis_core::material::Filter;
use chrysalis_core::psp::Treatment;
use chrysalis_core::texture::Texture;
use wgpu::{BindingResource, ShaderStages, TextureFormat, TextureUsages};

use super::merge::Merges;
use super::pipeline;
use super::target::Audience;
use crate::backend::canvas::CANVAS_FORMAT;
use crate::backend::extract::Renderer;
use crate::backend::gpu::{Gpu, UNIFORM, Uniform, texture_binding};
use crate::backend::outbox::Outbox;
use crate::backend::screen::{begin, color_attachment};
use crate::backend::textures::{SamplerId, TextureId, Textures};
use crate::{Look, Overlay, Paint, Quad, Sheet};

pub(in crate::backend) struct Layer {
    pub(super) picture: wgpu::TextureView,
    pub(super) quads: Option<wgpu::Buffer>,
    pub(super) count: u32,
    pub(super) merges: Merges,
    layout: wgpu::BindGroupLayout,
    /// For colours, and for a sheet's coverage.
    pipelines: [wgpu::RenderPipeline; 2],
    size: Uniform<Vec4>,
    /// A sheet of one covered pixel.
    solid: wgpu::TextureView,
    /// Each with its revision.
    sheets: Vec<(wgpu::TextureView, u64)>,
    /// The pipeline, bindings and quads of each draw. Empty unless it is to be drawn in this frame.
    draws: Vec<(usize, wgpu::BindGroup, Range<u32>)>,
    seen: Option<(u64, Look)>,
}

pub(super) fn exists(renderer: Res<Renderer>) -> bool {
    renderer.overlay.as_ref().is_some_and(|layer| layer.count > 0)
}

pub(super) fn extract(
    mut renderer: ResMut<Renderer>,
    outbox: Res<Outbox>,
    main: Extract<(Res<Overlay>, Res<Audience>, Res<Library<Texture>>)>,
) {
    let (Renderer { gpu, textures, overlay: held, .. }, (overlay, audience, library)) =
        (&mut *renderer, &*main);
    if held.is_none() && overlay.quads.all().is_empty() {
        return;
    }
    let layer = held.get_or_insert_with(|| Layer::new(gpu));
    layer.merges.follow(audience);
    layer.draws.clear();
    let state = Some((overlay.revision, audience.look));
    if core::mem::replace(&mut layer.seen, state) != state {
        layer.follow_quads(gpu, overlay);
        layer.follow_sheets(gpu, &overlay.sheets);
        layer.list_draws((gpu, textures), (overlay, audience.look), library, &outbox);
    }
}

pub(super) fn draw(renderer: Res<Renderer>, mut context: RenderContext) {
    let Some(layer @ Layer { quads: Some(quads), .. }) = &renderer.overlay else { return };
    if layer.draws.is_empty() {
        return;
    }
    let mut attachment = color_attachment(&layer.picture, true);
    attachment.ops.load = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
    let mut pass = begin(context.command_encoder(), Some(attachment), None, None);
    for (pipeline, bind_group, run) in &layer.draws {
        pass.set_pipeline(&layer.pipelines[*pipeline]);
        pass.set_bind_group(0, bind_group, &[]);
        // OpenGL ES 3.0 has no first instance.
        pass.set_vertex_buffer(0, quads.slice(u64::from(run.start) * size_of::<Quad>() as u64..));
        pass.draw(0..4, 0..run.end - run.start);
    }
}

fn sheet_texture(gpu: &Gpu, side: u32) -> wgpu::TextureView {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    gpu.texture("chrysalis_glyphs", uvec3(side, side, 1), (1, 1), TextureFormat::R8Unorm, usage)
        .create_view(&default())
}

impl Layer {
    fn new(gpu: &mut Gpu) -> Self {
        let paint = texture_binding(wgpu::TextureSampleType::Float { filterable: true }, false);
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let layout = gpu.layout([
            (ShaderStages::VERTEX, UNIFORM),
            (ShaderStages::FRAGMENT, paint),
            (ShaderStages::FRAGMENT, sampler),
        ]);
        let output = (CANVAS_FORMAT, wgpu::BlendState::ALPHA_BLENDING);
        let pipelines = [false, true]
            .map(|sheet| pipeline::create(gpu, &[("SHEET", sheet)], &[Some(&layout)], output));
        let solid = sheet_texture(gpu, 1);
        gpu.write_texture(solid.texture(), 0, UVec3::ZERO, UVec2::ONE, &[255]);
        Self {
            picture: gpu.attachment("chrysalis_overlay", UVec2::ONE, CANVAS_FORMAT),
            quads: None,
            count: 0,
            merges: Merges::new(gpu),
            layout,
            pipelines,
            size: Uniform::new(gpu),
            solid,
            sheets: Vec::new(),
            draws: Vec::new(),
            seen: None,
        }
    }

    fn follow_quads(&mut self, gpu: &mut Gpu, overlay: &Overlay) {
        let size =
            overlay.size.clamp(UVec2::ONE, UVec2::splat(gpu.limits.max_texture_dimension_2d));
        if size != uvec2(self.picture.texture().width(), self.picture.texture().height()) {
            self.picture = gpu.attachment("chrysalis_overlay", size, CANVAS_FORMAT);
        }
        self.size.set(gpu, (size.as_vec2(), Vec2::ZERO).into());
        let quads = overlay.quads.all();
        gpu.fill(&mut self.quads, wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(quads));
        self.count = quads.len() as u32;
    }

    fn follow_sheets(&mut self, gpu: &mut Gpu, sheets: &[Sheet]) {
        self.sheets.retain(|(view, _)| sheets.iter().any(|it| it.side == view.texture().width()));
        for (index, sheet) in sheets.iter().enumerate() {
            if index == self.sheets.len() {
                self.sheets.push((sheet_texture(gpu, sheet.side), 0));
            }
            let (view, revision) = &mut self.sheets[index];
            if core::mem::replace(revision, sheet.revision) != sheet.revision {
                let size = uvec2(sheet.side, sheet.rows());
                gpu.write_texture(view.texture(), 0, UVec3::ZERO, size, &sheet.coverage);
            }
        }
    }

    fn list_draws(
        &mut self,
        (gpu, textures): (&mut Gpu, &mut Textures),
        (overlay, look): (&Overlay, Look),
        library: &Library<Texture>,
        outbox: &Outbox,
    ) {
        let mip_filter = if look == Look::Psp { Filter::None } else { Filter::Linear };
        let sampler = textures.sampler(gpu, SamplerId::clamped(mip_filter));
        for (paint, run) in overlay.quads.runs() {
            let own = match paint {
                Paint::Solid => None,
                Paint::Sheet { index, .. } => Some((1, self.sheets[usize::from(*index)].0.clone())),
                Paint::Texture(key) => {
                    let treatment = (look == Look::Psp).then_some(Treatment::Plain);
                    let id = TextureId::new(core::slice::from_ref(key), treatment, library);
                    textures.view(gpu, id, library, outbox).map(|view| (0, view))
                }
            };
            let (pipeline, view) = own.unwrap_or_else(|| (1, self.solid.clone()));
            let resources = [
                self.size.buffer.as_entire_binding(),
                BindingResource::TextureView(&view),
                BindingResource::Sampler(&sampler),
            ];
            let run = run.start as u32..run.end as u32;
            self.draws.push((pipeline, gpu.bind(&self.layout, resources), run));
        }
    }
}
