//! Meshes on the GPU.

use alloc::format;

use bevy::prelude::Vec;
use chrysalis_asset::Library;
use chrysalis_core::mesh::{Mesh, Submesh, Topology, Vertex};
use chrysalis_core::{Diagnostic, Place};

use super::gpu::Gpu;
use super::outbox::Outbox;
use super::table_texture::TableTexture;

/// A submesh as a plain indexed list. Each has its own buffers, so that no draw needs a base vertex.
#[derive(Default)]
pub(super) struct GpuSubmesh {
    pub(super) vertices: Option<wgpu::Buffer>,
    pub(super) indices: Option<wgpu::Buffer>,
    pub(super) skin: Option<wgpu::Buffer>,
    pub(super) morph_keys: Option<wgpu::BindGroup>,
    pub(super) index_format: wgpu::IndexFormat,
    pub(super) index_count: u32,
    pub(super) topology: wgpu::PrimitiveTopology,
}

#[derive(Default)]
struct GpuMesh {
    revision: u64,
    submeshes: Vec<GpuSubmesh>,
}

#[derive(Default)]
pub(super) struct Meshes {
    slots: Vec<GpuMesh>,
    seen: u64,
    index_bytes: Vec<u8>,
}

impl Meshes {
    pub(super) fn get(&self, mesh: u32, submesh: u32) -> Option<&GpuSubmesh> {
        let found = self.slots.get(mesh as usize)?.submeshes.get(submesh as usize);
        found.filter(|submesh| submesh.index_count > 0)
    }

    pub(super) fn follow(
        &mut self,
        gpu: &mut Gpu,
        library: &Library<Mesh>,
        morph_layout: &wgpu::BindGroupLayout,
        outbox: &Outbox,
    ) {
        if core::mem::replace(&mut self.seen, library.revision()) == library.revision() {
            return;
        }
        self.slots.resize_with(library.capacity(), GpuMesh::default);
        for (index, slot) in self.slots.iter_mut().enumerate() {
            match library.at(index) {
                None => *slot = GpuMesh::default(),
                Some((mesh, revision)) if revision != slot.revision => {
                    slot.revision = revision;
                    slot.submeshes.resize_with(mesh.submeshes.len(), GpuSubmesh::default);
                    for (number, (held, submesh)) in
                        (0..).zip(slot.submeshes.iter_mut().zip(&mesh.submeshes))
                    {
                        let uploaded = held.upload(gpu, submesh, &mut self.index_bytes);
                        if let Err(why) = uploaded
                            .and_then(|()| held.upload_morph(gpu, submesh, number, morph_layout))
                        {
                            outbox.report(
                                library.file_at(index).map_or("a mesh", |(_, path)| path),
                                why,
                            );
                        }
                    }
                }
                Some(_) => {}
            }
        }
    }
}

impl GpuSubmesh {
    fn upload(
        &mut self,
        gpu: &mut Gpu,
        submesh: &Submesh,
        index_bytes: &mut Vec<u8>,
    ) -> Result<(), Diagnostic> {
        let indices = submesh.list_indices();
        let (vertex_bytes, limit) =
            (submesh.vertices.len() * size_of::<Vertex>(), gpu.limits.max_buffer_size);
        self.index_count = 0;
        if vertex_bytes.max(indices.len() * 4) as u64 > limit {
            let cause =
                format!("a submesh is larger than this device's largest buffer, {limit} bytes");
            return Err(
                Diagnostic::error("over-limit", Place::File, cause).with_hint("split the mesh")
            );
        }
        self.index_count = indices.len() as u32;
        self.topology = match submesh.topology.corners() {
            1 => wgpu::PrimitiveTopology::PointList,
            2 => wgpu::PrimitiveTopology::LineList,
            _ => wgpu::PrimitiveTopology::TriangleList,
        };
        index_bytes.clear();
        // OpenGL ES always takes the index 0xFFFF for a restart.
        if submesh.vertices.len() <= usize::from(u16::MAX) {
            self.index_format = wgpu::IndexFormat::Uint16;
            let short = |index: u32| (index as u16).to_ne_bytes();
            match submesh
                .indices
                .get(..indices.len())
                .filter(|_| submesh.topology == Topology::Triangles)
            {
                Some(list) => index_bytes.extend(list.iter().flat_map(|&index| short(index))),
                None => index_bytes.extend(indices.flat_map(short)),
            }
            index_bytes.resize(index_bytes.len().next_multiple_of(4), 0);
        } else {
            self.index_format = wgpu::IndexFormat::Uint32;
            index_bytes.extend(indices.flat_map(u32::to_ne_bytes));
        }
        gpu.fill(
            &mut self.vertices,
            wgpu::BufferUsages::VERTEX,
            bytemuck::cast_slice(&submesh.vertices),
        );
        gpu.fill(&mut self.indices, wgpu::BufferUsages::INDEX, index_bytes);
        match submesh.skin.len() == submesh.vertices.len() {
            true => gpu.fill(
                &mut self.skin,
                wgpu::BufferUsages::VERTEX,
                bytemuck::cast_slice(&submesh.skin),
            ),
            false => self.skin = None,
        }
        Ok(())
    }

    /// A table of the submesh's number and vertex count, and then every vertex of every key.
    fn upload_morph(
        &mut self,
        gpu: &mut Gpu,
        submesh: &Submesh,
        number: u32,
        layout: &wgpu::BindGroupLayout,
    ) -> Result<(), Diagnostic> {
        self.morph_keys = None;
        if submesh.morph_keys.is_empty() {
            return Ok(());
        }
        let vertices = submesh.morph_keys.iter().flat_map(|key| &key.vertices).map(|vertex| {
            let Vertex { position: [x, y, z], normal: [i, j, k], uv: [u, v], .. } = *vertex;
            [x, y, z, u, i, j, k, v].map(f32::to_bits)
        });
        let records: Vec<_> = [[number, submesh.vertices.len() as u32, 0, 0, 0, 0, 0, 0]]
            .into_iter()
            .chain(vertices)
            .collect();
        let table = TableTexture::filled(gpu, &records).ok_or_else(|| {
            let cause = format!(
                "a submesh's morph keys have more than the {} vertices that this device takes",
                TableTexture::limit(gpu)
            );
            Diagnostic::error("over-limit", Place::File, cause)
                .with_hint("it shows its first key; use fewer keys")
        })?;
        self.morph_keys = Some(gpu.bind(layout, [wgpu::BindingResource::TextureView(&table.view)]));
        Ok(())
    }
}
