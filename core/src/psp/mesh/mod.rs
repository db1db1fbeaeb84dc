//! Meshes in the form that the GE reads.
//!
//! The bytes are a [`Header`], the tables of [`Part`]s, [`Batch`]es, [`Cluster`]s and key times,
//! and then names, vertices and indices, which the tables point to.

mod batches;
mod cook;
mod decode;
mod grid;
mod layout;
mod read;

use alloc::sync::Arc;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

pub use grid::{Grid, Precision};
pub use layout::{Layout, StoredVertex};

use crate::mesh::Bounds;
use crate::pack::Block;

/// The bone matrices that the GE holds.
pub const MAX_BATCH_BONES: usize = 8;
/// In a batch's bones: the identity, for vertices that no bone moves.
pub const NO_BONE: u16 = u16::MAX;

const TAG: [u8; 8] = *b"\x89GEMESH\x01";

/// A stretch of a table, or of the bytes.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
struct Span {
    start: u32,
    length: u32,
}

impl Span {
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start as usize).saturating_add(self.length as usize)
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, length: range.len() as u32 }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    tag: [u8; 8],
    /// The bytes of each table.
    parts: Span,
    batches: Span,
    clusters: Span,
    times: Span,
    /// Bit 0: it has a skeleton. Bit 1: it has a morph animation.
    flags: u32,
    skeleton: Span,
    morph_length: f32,
    corners: [[f32; 3]; 2],
    sphere: [f32; 4],
    grid: Grid,
}

/// A submesh.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Part {
    material: Span,
    batches: Span,
    times: Span,
    /// The vertices in a primitive: 1, 2 or 3.
    pub corners: u32,
    /// The longest edge, in model space, at rest or in any key.
    pub longest_edge: f32,
    /// A texture coordinate is the stored one times this, plus `uv_offset`.
    pub uv_scale: [f32; 2],
    /// See `uv_scale`.
    pub uv_offset: [f32; 2],
}

impl Part {
    /// The number of morph keys.
    pub fn keys(&self) -> usize {
        self.times.length as usize
    }
}

/// What one command draws: a list of primitives with 16-bit indices and at most 8 bones.
///
/// All the morph keys of a vertex lie side by side, padded to an even number. The GE blends two
/// neighbouring vertices and steps by that pair, so the indices are multiplied by half that number,
/// and the keys are chosen by where the vertices are said to start.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Batch {
    vertices: Span,
    indices: Span,
    clusters: Span,
    /// The GE's vertex type, without its index and morph fields.
    layout: u32,
    /// The bone behind each weight.
    bones: [u16; MAX_BATCH_BONES],
}

/// A run of a batch's primitives, with what it takes to know that the GE will drop none.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Cluster {
    /// Centre and radius, in model space.
    pub sphere: [f32; 4],
    /// In model space.
    pub longest_edge: f32,
    /// The number of its indices. Clusters follow each other.
    pub indices: u32,
}

/// A mesh that is drawn from the bytes that it was read from.
#[derive(Clone, Debug, PartialEq)]
pub struct CookedMesh(Arc<Block>);

impl CookedMesh {
    /// Whether these bytes claim to be one.
    pub fn is_cooked(bytes: &[u8]) -> bool {
        bytes.starts_with(&TAG)
    }

    /// Its bytes, which are also its entry in a pack.
    pub fn block(&self) -> &Arc<Block> {
        &self.0
    }

    /// The bounds of the mesh that it was made from.
    pub fn bounds(&self) -> Bounds {
        let &Header { corners: [min, max], sphere: [x, y, z, radius], .. } = self.header();
        Bounds { min: min.into(), max: max.into(), center: [x, y, z].into(), radius }
    }

    /// Where its stored positions are in model space.
    pub fn grid(&self) -> Grid {
        self.header().grid
    }

    /// One for each submesh.
    pub fn parts(&self) -> &[Part] {
        self.table(self.header().parts)
    }

    /// The batches of one of its parts.
    pub fn batches(&self, part: &Part) -> impl ExactSizeIterator<Item = BatchView<'_>> {
        let clusters: &[Cluster] = self.table(self.header().clusters);
        let shapes = shapes_stored(part.keys());
        self.table::<Batch>(self.header().batches)[part.batches.range()].iter().map(move |batch| {
            let layout = Layout::from_bits(batch.layout);
            BatchView {
                layout,
                shapes,
                bones: &batch.bones[..layout.weights()],
                vertices: batch.vertices.range(),
                indices: batch.indices.range(),
                clusters: &clusters[batch.clusters.range()],
                bytes: &self.0,
            }
        })
    }

    fn header(&self) -> &Header {
        bytemuck::from_bytes(&self.0[..size_of::<Header>()])
    }

    fn table<T: Pod>(&self, bytes: Span) -> &[T] {
        bytemuck::cast_slice(&self.0[bytes.range()])
    }
}

/// The shapes that are stored for each vertex of a part with this many keys.
fn shapes_stored(keys: usize) -> usize {
    keys.next_multiple_of(2).max(1)
}

/// A [`Batch`], with what it points to.
#[derive(Clone, Debug)]
pub struct BatchView<'a> {
    /// Of one shape of one vertex.
    pub layout: Layout,
    /// The shapes stored for each vertex: 1, or an even number if it morphs.
    pub shapes: usize,
    /// The bone behind each weight.
    pub bones: &'a [u16],
    /// Where its vertices are in the mesh's block.
    pub vertices: Range<usize>,
    /// Where its indices are in the mesh's block.
    pub indices: Range<usize>,
    /// They cover its indices, in order.
    pub clusters: &'a [Cluster],
    bytes: &'a [u8],
}

impl<'a> BatchView<'a> {
    /// Its indices, as the GE takes them.
    pub fn index_list(&self) -> &'a [u16] {
        bytemuck::cast_slice(&self.bytes[self.indices.clone()])
    }

    /// What the indices are multiplied by.
    pub fn index_step(&self) -> usize {
        self.shapes.div_ceil(2)
    }

    /// The number of its vertices.
    pub fn vertex_count(&self) -> usize {
        self.vertices.len() / (self.shapes * self.layout.size())
    }

    /// The bytes of one shape of a vertex.
    pub fn vertex(&self, vertex: usize, shape: usize) -> &'a [u8] {
        let size = self.layout.size();
        &self.bytes[self.vertices.start + (vertex * self.shapes + shape) * size..][..size]
    }
}
