//! Decides where 16 bits are enough.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::layout::ONE;
use crate::mesh::{Bounds, Mesh, Submesh, Vertex};

/// The most that rounding may move a vertex along an axis, in model units: 4 mm, if they are metres.
const MAX_ERROR: f32 = 1.0 / 256.0;
/// And as a part of a short edge, so that fine detail in a large mesh keeps its shape.
const MAX_ERROR_IN_EDGES: f32 = 1.0 / 64.0;
/// The widest range of 16-bit texture coordinates. They then err by 1/8 texel of the largest texture.
const MAX_UV_RANGE: f32 = 32.0;

/// How vertices are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// In 16 bits wherever the error cannot be seen.
    #[default]
    Compact,
    /// As floats, to compare with.
    Float,
}

/// A position in model space is `origin + scale * stored`.
///
/// One grid serves a whole mesh, so submeshes meet without cracks. Its step is a power of two, and
/// its origin a multiple of that, so meshes whose corners are on a binary grid meet exactly too.
/// Its scale is the same on all axes, because the GE turns normals by the matrix that it is part of.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Grid {
    /// Zero for a skinned mesh, whose bone matrices then only need their translation scaled.
    pub origin: [f32; 3],
    /// A power of two.
    pub scale: f32,
}

impl Grid {
    /// For float positions.
    pub(super) const IDENTITY: Self = Self { origin: [0.0; 3], scale: 1.0 };

    /// `None` if 16 bits would show.
    pub(super) fn fit(mesh: &Mesh, bounds: &Bounds) -> Option<Self> {
        let skinned = mesh.submeshes.iter().any(|submesh| !submesh.skin.is_empty());
        let middle = if skinned { Vec3::ZERO } else { bounds.center };
        let reach = (bounds.max - middle).max(middle - bounds.min).max_element();
        // Two steps are left for the rounding of the origin and of the vertex.
        let least = (reach / (ONE - 2.0)).max(1e-30);
        let step = libm::exp2f(libm::ceilf(libm::log2f(least)));
        let origin = (middle / step).round() * step;
        let grid = Self { origin: origin.into(), scale: step * ONE };

        let error = |vertex: &Vertex| {
            let steps = grid.store(vertex.position.into()) * ONE;
            (steps - steps.round()).abs().max_element() * step
        };
        let vertices = mesh.submeshes.iter().flat_map(shapes).flatten();
        let worst = vertices.map(error).fold(0.0, f32::max);
        let invisible = worst <= MAX_ERROR.min(short_edge(mesh) * MAX_ERROR_IN_EDGES);
        (origin.is_finite() && grid.scale.is_finite() && invisible).then_some(grid)
    }

    pub(super) fn store(self, position: Vec3) -> Vec3 {
        (position - Vec3::from(self.origin)) / self.scale
    }

    /// From a stored position to model space.
    pub fn restore(self, stored: Vec3) -> Vec3 {
        stored * self.scale + Vec3::from(self.origin)
    }
}

/// The rest pose, or else each morph key.
pub(super) fn shapes(submesh: &Submesh) -> impl Iterator<Item = &[Vertex]> + Clone {
    let keys = submesh.morph_keys.iter().map(|key| key.vertices.as_slice());
    keys.chain(submesh.morph_keys.is_empty().then_some(submesh.vertices.as_slice()))
}

/// The length that a tenth of the primitives' longest edges are below. Slivers do not count.
fn short_edge(mesh: &Mesh) -> f32 {
    let mut lengths = Vec::new();
    for submesh in &mesh.submeshes {
        let indices: Vec<_> = submesh.list_indices().collect();
        let primitives = indices.chunks_exact(submesh.topology.corners());
        let edges = primitives.map(|corners| longest_edge(&submesh.vertices, corners));
        lengths.extend(edges.filter(|&length| length > 0.0));
    }
    let tenth = lengths.len() / 10;
    if lengths.is_empty() {
        f32::MAX
    } else {
        *lengths.select_nth_unstable_by(tenth, f32::total_cmp).1
    }
}

pub(super) fn longest_edge(shape: &[Vertex], corners: &[u32]) -> f32 {
    let at = |corner: usize| Vec3::from(shape[corners[corner % corners.len()] as usize].position);
    let squares = (0..corners.len()).map(|corner| at(corner).distance_squared(at(corner + 1)));
    crate::float::sqrt(squares.fold(0.0, f32::max))
}

/// The scale and offset of a submesh's 16-bit texture coordinates, unless those would show.
pub(super) fn fit_uv(submesh: &Submesh) -> Option<[Vec2; 2]> {
    let all = shapes(submesh).flatten().map(|vertex| Vec2::from(vertex.uv));
    let low = all.clone().fold(Vec2::MAX, Vec2::min).floor();
    let range = all.fold(Vec2::MIN, Vec2::max) - low;
    // Stored values stop just short of 2. A power of two keeps texel corners exact.
    let scale = |range: f32| libm::exp2f(libm::ceilf(libm::log2f((range / 1.999).max(1.0))));
    (range.max_element() <= MAX_UV_RANGE && range.is_finite()).then(|| [range.map(scale), low])
}
