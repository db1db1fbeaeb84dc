//! A part of a mesh that has one material.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Influences, Vertex};

/// How a run of vertices forms primitives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Each vertex is a point.
    Points,
    /// Each two vertices are a line.
    Lines,
    /// Each vertex is joined to the one before it.
    LineStrip,
    /// Each three vertices are a triangle, counter-clockwise seen from the front.
    #[default]
    Triangles,
    /// Each vertex forms a triangle with the two before it, wound like the first.
    TriangleStrip,
    /// Each vertex forms a triangle with the one before it and the first.
    TriangleFan,
}

impl Topology {
    /// The number of vertices in one primitive: 1, 2 or 3.
    pub const fn corners(self) -> usize {
        match self {
            Self::Points => 1,
            Self::Lines | Self::LineStrip => 2,
            Self::Triangles | Self::TriangleStrip | Self::TriangleFan => 3,
        }
    }

    /// The length of the plain list that a run of `length` vertices stands for.
    fn list_length(self, length: usize) -> usize {
        let corners = self.corners();
        match self {
            Self::Points | Self::Lines | Self::Triangles => length - length % corners,
            _ => length.saturating_sub(corners - 1) * corners,
        }
    }

    /// The place in the run of the entry `at` of that list.
    fn place_in_run(self, at: usize) -> usize {
        match self {
            Self::Points | Self::Lines | Self::Triangles => at,
            Self::LineStrip => at / 2 + at % 2,
            Self::TriangleStrip => at / 3 + [0, 1, 2, 1, 0, 2][at % 6],
            Self::TriangleFan if at.is_multiple_of(3) => 0,
            Self::TriangleFan => at / 3 + at % 3,
        }
    }
}

/// The shape of a submesh at one moment of a morph animation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphKey {
    /// Seconds from the start of the animation.
    pub time: f32,
    /// A replacement for each vertex of the submesh, not an offset.
    pub vertices: Vec<Vertex>,
}

/// Primitives that share a material.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Submesh {
    /// The name of the material. Empty if the file has none.
    pub material: String,
    /// How the vertices form primitives.
    pub topology: Topology,
    /// The rest pose. In a morphed submesh, a copy of the first key.
    pub vertices: Vec<Vertex>,
    /// The order in which the vertices are used. Empty means each once, in order.
    pub indices: Vec<u32>,
    /// The bones that move each vertex: either empty or one entry per vertex.
    pub skin: Vec<Influences>,
    /// The morph animation, in order of time. Empty if there is none.
    pub morph_keys: Vec<MorphKey>,
}

impl Submesh {
    /// A submesh that uses its vertices in order.
    pub fn new(material: impl Into<String>, topology: Topology, vertices: Vec<Vertex>) -> Self {
        Self { material: material.into(), topology, vertices, ..Self::default() }
    }

    /// Sets the order in which the vertices are used.
    #[must_use]
    pub fn with_indices(self, indices: Vec<u32>) -> Self {
        Self { indices, ..self }
    }

    /// The primitives as a plain list of points, lines or triangles, without allocating.
    ///
    /// Every triangle of a strip or fan is wound like the first. An incomplete last primitive is
    /// left out.
    pub fn list_indices(&self) -> impl ExactSizeIterator<Item = u32> {
        let run = if self.indices.is_empty() { self.vertices.len() } else { self.indices.len() };
        (0..self.topology.list_length(run)).map(|at| {
            let place = self.topology.place_in_run(at);
            self.indices.get(place).copied().unwrap_or(place as u32)
        })
    }
}
