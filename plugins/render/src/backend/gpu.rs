//! The device and its queue, with a count of what is sent.

use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapter, RenderDevice, RenderQueue};

use super::disk_cache::DiskCache;

pub(super) struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) limits: wgpu::Limits,
    pub(super) adapter: RenderAdapter,
    queue: RenderQueue,
    pub(super) disk_cache: Option<DiskCache>,
    pub(super) uploaded_bytes: u64,
}

impl Gpu {
    pub(super) fn new(world: &World) -> Self {
        let device = world.resource::<RenderDevice>().wgpu_device().clone();
        let queue = world.resource::<RenderQueue>().clone();
        let adapter = world.resource::<RenderAdapter>().clone();
        Self {
            limits: device.limits(),
            device,
            adapter,
            queue,
            disk_cache: None,
            uploaded_bytes: 0,
        }
    }

    pub(super) fn pipeline_cache(&self) -> Option<&wgpu::PipelineCache> {
        self.disk_cache.as_ref().map(|disk| &disk.cache)
    }

    /// Floats of 16 bits, if the device can draw into them with this many samples.
    pub(super) fn float_format(&self, samples: u32) -> Option<wgpu::TextureFormat> {
        let format = wgpu::TextureFormat::Rgba16Float;
        let features = self.adapter.get_texture_format_features(format);
        let drawable = features.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT);
        (drawable && features.flags.sample_count_supported(samples)).then_some(format)
    }

    /// A flat texture to draw into and to sample.
    pub(super) fn attachment(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        self.texture(label, size.extend(1), (1, 1), format, usage).create_view(&default())
    }

    pub(super) fn buffer(
        &self,
        label: &str,
        size: usize,
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub(super) fn write_buffer(&mut self, buffer: &wgpu::Buffer, offset: usize, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.queue.write_buffer(buffer, offset as u64, bytes);
            self.uploaded_bytes += bytes.len() as u64;
        }
    }

    /// Fills a buffer, replacing it if it is too small. One that has had to grow gets room to spare.
    pub(super) fn fill(
        &mut self,
        slot: &mut Option<wgpu::Buffer>,
        usage: wgpu::BufferUsages,
        bytes: &[u8],
    ) {
        let buffer = match slot.take() {
            Some(buffer) if buffer.size() >= bytes.len() as u64 => buffer,
            Some(_) => {
                let roomy =
                    (bytes.len().next_power_of_two() as u64).min(self.limits.max_buffer_size);
                self.buffer("chrysalis_geometry", roomy as usize, usage)
            }
            None => self.buffer("chrysalis_geometry", bytes.len().max(4), usage),
        };
        self.write_buffer(&buffer, 0, bytes);
        *slot = Some(buffer);
    }

    /// A flat texture, or six of them, without multisampling unless `samples` is above 1.
    pub(super) fn texture(
        &self,
        label: &str,
        size: UVec3,
        (levels, samples): (u32, u32),
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: levels,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// Writes tightly packed rows. `origin.z` is the face of a cube.
    pub(super) fn write_texture(
        &mut self,
        texture: &wgpu::Texture,
        level: u32,
        origin: UVec3,
        size: UVec2,
        bytes: &[u8],
    ) {
        let (block_width, block_height) = texture.format().block_dimensions();
        let rows = size.y.div_ceil(block_height);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                mip_level: level,
                origin: wgpu::Origin3d { x: origin.x, y: origin.y, z: origin.z },
                ..texture.as_image_copy()
            },
            bytes,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(bytes.len() as u32 / rows),
                ..default()
            },
            wgpu::Extent3d {
                width: size.x.next_multiple_of(block_width),
                height: rows * block_height,
                depth_or_array_layers: 1,
            },
        );
        self.uploaded_bytes += bytes.len() as u64;
    }

    /// A layout whose bindings are numbered in order.
    pub(super) fn layout(
        &self,
        entries: impl IntoIterator<Item = (wgpu::ShaderStages, wgpu::BindingType)>,
    ) -> wgpu::BindGroupLayout {
        let entries: Vec<_> = (0..)
            .zip(entries)
            .map(|(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            })
            .collect();
        let descriptor =
            wgpu::BindGroupLayoutDescriptor { label: Some("chrysalis"), entries: &entries };
        self.device.create_bind_group_layout(&descriptor)
    }

    /// A bind group whose bindings are numbered in order.
    pub(super) fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let descriptor =
            wgpu::BindGroupDescriptor { label: Some("chrysalis"), layout, entries: &entries };
        self.device.create_bind_group(&descriptor)
    }
}

pub(super) const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

pub(super) fn texture_binding(
    sample_type: wgpu::TextureSampleType,
    cube: bool,
) -> wgpu::BindingType {
    let view_dimension =
        if cube { wgpu::TextureViewDimension::Cube } else { wgpu::TextureViewDimension::D2 };
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// A uniform buffer that is written only when its value changes.
pub(super) struct Uniform<T> {
    pub(super) buffer: wgpu::Buffer,
    value: T,
}

impl<T: bytemuck::Pod> Uniform<T> {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self::with_usage(gpu, wgpu::BufferUsages::UNIFORM)
    }

    pub(super) fn with_usage(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        let buffer = gpu.buffer("chrysalis_uniform", size_of::<T>(), usage);
        Self { buffer, value: T::zeroed() }
    }

    pub(super) fn set(&mut self, gpu: &mut Gpu, value: T) {
        if bytemuck::bytes_of(&value) != bytemuck::bytes_of(&self.value) {
            gpu.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&value));
            self.value = value;
        }
    }
}
