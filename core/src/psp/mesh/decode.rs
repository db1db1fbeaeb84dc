//! A cooked mesh as a [`Mesh`]: in outline for the engine, and in full for a game that asks.

use alloc::string::String;
use alloc::vec::Vec;

use glam::Vec2;

use super::{BatchView, CookedMesh, NO_BONE, Part, Span, StoredVertex};
use crate::mesh::{Influences, Mesh, MorphKey, Submesh, Topology, Vertex};

/// Everything but the vertices and indices, which stay in the cooked bytes.
impl From<CookedMesh> for Mesh {
    fn from(cooked: CookedMesh) -> Self {
        let mut mesh = cooked.outline();
        mesh.cooked = Some(cooked);
        mesh
    }
}

impl CookedMesh {
    fn outline(&self) -> Mesh {
        let header = self.header();
        let text = |span: Span| String::from_utf8_lossy(&self.0[span.range()]).into_owned();
        let mut mesh = Mesh::new(self.parts().iter().map(|part| {
            let topology = match part.corners {
                1 => Topology::Points,
                2 => Topology::Lines,
                _ => Topology::Triangles,
            };
            let times = &self.table::<f32>(header.times)[part.times.range()];
            let keys = times.iter().map(|&time| MorphKey { time, vertices: Vec::new() });
            Submesh {
                morph_keys: keys.collect(),
                ..Submesh::new(text(part.material), topology, Vec::new())
            }
        }));
        mesh.skeleton = (header.flags & 1 != 0).then(|| text(header.skeleton));
        mesh.morph_length = (header.flags & 2 != 0).then_some(header.morph_length);
        mesh
    }

    /// The mesh that the GE draws, as indexed lists. A vertex is there once for each of its batches.
    pub fn decode(&self) -> Mesh {
        let mut mesh = self.outline();
        for (submesh, part) in mesh.submeshes.iter_mut().zip(self.parts()) {
            self.batches(part).for_each(|batch| self.decode_batch(part, &batch, submesh));
        }
        mesh
    }

    fn decode_batch(&self, part: &Part, batch: &BatchView, submesh: &mut Submesh) {
        let (first, step) = (submesh.vertices.len() as u32, batch.index_step() as u32);
        submesh
            .indices
            .extend(batch.index_list().iter().map(|&index| first + u32::from(index) / step));
        let restore = |stored: &StoredVertex| Vertex {
            uv: (stored.uv * Vec2::from(part.uv_scale) + Vec2::from(part.uv_offset)).into(),
            color: stored.color,
            normal: stored.normal.into(),
            position: self.grid().restore(stored.position).into(),
        };
        for vertex in 0..batch.vertex_count() {
            let shape = |shape| batch.layout.read(batch.vertex(vertex, shape));
            let rest = shape(0);
            submesh.vertices.push(restore(&rest));
            if !batch.bones.is_empty() {
                submesh.skin.push(influences(&rest, batch.bones));
            }
            for (index, key) in submesh.morph_keys.iter_mut().enumerate() {
                key.vertices.push(restore(&shape(index)));
            }
        }
    }
}

fn influences(vertex: &StoredVertex, bones: &[u16]) -> Influences {
    let mut pairs = [(0, 0.0); super::MAX_BATCH_BONES];
    for (pair, (&bone, weight)) in pairs.iter_mut().zip(bones.iter().zip(vertex.weights)) {
        if bone != NO_BONE && weight > 0.0 {
            *pair = (bone, weight);
        }
    }
    pairs.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    Influences {
        bones: core::array::from_fn(|slot| pairs[slot].0),
        weights: core::array::from_fn(|slot| pairs[slot].1),
    }
}
