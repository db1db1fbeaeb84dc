//! The textures that a view draws into besides its camera's.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::prelude::*;
use wgpu::TextureUsages;

use super::gpu::Gpu;

/// Not an sRGB format, so that blending works on display-encoded values.
pub(super) const CANVAS_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct CanvasShape {
    pub(super) size: UVec2,
    pub(super) samples: u32,
    pub(super) format: wgpu::TextureFormat,
    /// For a canvas of another size than the camera's depth buffer.
    pub(super) own_depth: bool,
}

pub(super) struct Canvas {
    pub(super) shape: CanvasShape,
    pub(super) picture: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    pub(super) depth: Option<wgpu::TextureView>,
}

impl Canvas {
    /// Makes `held` a canvas of this shape, unless it is.
    pub(super) fn fit<'a>(held: &'a mut Option<Self>, gpu: &Gpu, shape: CanvasShape) -> &'a Self {
        let kept = held.take().filter(|canvas| canvas.shape == shape);
        held.insert(kept.unwrap_or_else(|| Self::new(gpu, shape)))
    }

    fn new(gpu: &Gpu, shape: CanvasShape) -> Self {
        let CanvasShape { size, samples, format, own_depth } = shape;
        let attachment = |samples, format, usage| {
            let usage = TextureUsages::RENDER_ATTACHMENT | usage;
            gpu.texture("chrysalis_canvas", size.extend(1), (1, samples), format, usage)
                .create_view(&default())
        };
        Self {
            shape,
            picture: attachment(
                1,
                format,
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
            ),
            multisampled: (samples > 1)
                .then(|| attachment(samples, format, TextureUsages::empty())),
            depth: own_depth
                .then(|| attachment(samples, CORE_3D_DEPTH_FORMAT, TextureUsages::empty())),
        }
    }

    /// `last` says that only the resolved picture will be needed after this pass.
    pub(super) fn attachment(
        &self,
        load: wgpu::LoadOp<wgpu::Color>,
        last: bool,
    ) -> wgpu::RenderPassColorAttachment<'_> {
        let store = if last && self.multisampled.is_some() {
            wgpu::StoreOp::Discard
        } else {
            wgpu::StoreOp::Store
        };
        wgpu::RenderPassColorAttachment {
            view: self.multisampled.as_ref().unwrap_or(&self.picture),
            depth_slice: None,
            resolve_target: self.multisampled.as_ref().map(|_| &self.picture),
            ops: wgpu::Operations { load, store },
        }
    }
}

/// A copy of the picture so far, for a pass that has to read it.
pub(super) struct Snapshot {
    texture: wgpu::Texture,
    pub(super) bind_group: wgpu::BindGroup,
}

impl Snapshot {
    pub(super) fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, of: &wgpu::Texture) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texture = gpu.texture(
            "chrysalis_snapshot",
            UVec3::new(of.width(), of.height(), 1),
            (1, 1),
            of.format(),
            usage,
        );
        let bind_group = gpu
            .bind(layout, [wgpu::BindingResource::TextureView(&texture.create_view(&default()))]);
        Self { texture, bind_group }
    }

    pub(super) fn fits(&self, of: &wgpu::Texture) -> bool {
        self.texture.size() == of.size() && self.texture.format() == of.format()
    }

    pub(super) fn take(&self, encoder: &mut wgpu::CommandEncoder, of: &wgpu::Texture) {
        if of.usage().contains(TextureUsages::COPY_SRC) {
            encoder.copy_texture_to_texture(
                of.as_image_copy(),
                self.texture.as_image_copy(),
                of.size(),
            );
        }
    }
}
