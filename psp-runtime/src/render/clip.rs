//! Cuts a primitive to planes, and turns what is left into triangles.
//!
//! Every new corner depends on its edge alone, so two triangles that share an edge are cut alike
//! and no crack opens between them.

use alloc::vec::Vec;

use bevy::math::{Vec2, Vec3, Vec4};
use bytemuck::{Pod, Zeroable};

use super::camera::distance;
use crate::ge::command::{self, vertex};

/// The bits of a depth that a slice ignores. That leaves two slices for each doubling of depth.
const WITHIN_SLICE: u32 = (1 << 22) - 1;
/// Beyond this many times the depth of its near end, an edge is no longer sliced.
const SLICED_RANGE: f32 = 65536.0;
/// The most corners of one polygon. A triangle that is cut by 9 planes has 12, and each of its two
/// sides is in at most 33 slices for each edge that passes the range.
const MOST_CORNERS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Corner {
    /// What the GE is given. It goes through the same matrix as the primitives that are not cut.
    pub stored: Vec3,
    pub in_view: Vec3,
    pub uv: Vec2,
    pub color: Vec4,
    /// Whether it is a vertex of the mesh.
    pub original: bool,
}

impl Corner {
    fn toward(&self, other: &Self, share: f32) -> Self {
        Self {
            stored: self.stored + (other.stored - self.stored) * share,
            in_view: self.in_view + (other.in_view - self.in_view) * share,
            uv: self.uv + (other.uv - self.uv) * share,
            color: self.color + (other.color - self.color) * share,
            original: false,
        }
    }

    fn depth(&self) -> f32 {
        -self.in_view.z
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CutVertex {
    uv: [f32; 2],
    color: u32,
    position: [f32; 3],
}

impl CutVertex {
    pub const FORMAT: u32 = vertex::FLOAT_UV | vertex::COLOR | vertex::FLOAT_POSITION;

    #[inline(always)]
    pub fn new(position: Vec3, uv: Vec2, color: u32) -> Self {
        Self { uv: uv.into(), color, position: position.into() }
    }
}

pub fn packed(color: Vec4) -> u32 {
    command::color(color.truncate()) | command::byte(color.w) << 24
}

/// Collects what is left of primitives. Its memory is taken once.
pub struct Cutter {
    pub vertices: Vec<CutVertex>,
    pub indices: Vec<u16>,
    polygon: Vec<Corner>,
    spare: Vec<Corner>,
}

impl Default for Cutter {
    fn default() -> Self {
        Self {
            vertices: Vec::with_capacity(2 * MOST_CORNERS),
            indices: Vec::with_capacity(6 * MOST_CORNERS),
            polygon: Vec::with_capacity(MOST_CORNERS),
            spare: Vec::with_capacity(MOST_CORNERS),
        }
    }
}

impl Cutter {
    /// Whether what it holds has to be drawn before another primitive is added.
    pub fn is_full(&self) -> bool {
        self.vertices.len() > MOST_CORNERS
    }

    /// Adds the part of a point, line or triangle that is inside all the planes of view space.
    pub fn add(&mut self, corners: &[Corner], planes: impl Iterator<Item = Vec4>, sliced: bool) {
        self.polygon.clear();
        self.polygon.extend_from_slice(corners);
        planes.for_each(|plane| self.cut(plane, corners.len() == 3));
        if self.polygon.len() < corners.len() {
            return;
        }
        let first = self.vertices.len() as u16;
        if corners.len() < 3 {
            self.indices.extend(first..first + corners.len() as u16);
        } else {
            if sliced {
                self.slice();
            }
            self.triangulate(first);
        }
        self.vertices.extend(
            self.polygon
                .iter()
                .map(|corner| CutVertex::new(corner.stored, corner.uv, packed(corner.color))),
        );
    }

    /// Adds four corners, in order round their square, that need no cutting.
    #[inline]
    pub fn add_square(&mut self, corners: [CutVertex; 4]) {
        let first = self.vertices.len() as u16;
        self.vertices.extend_from_slice(&corners);
        self.indices.extend_from_slice(&[first, first + 1, first + 2, first, first + 2, first + 3]);
    }

    fn cut(&mut self, plane: Vec4, closed: bool) {
        let height = |corner: &Corner| distance(plane, corner.in_view);
        let Some(mut before) = self.polygon.last() else { return };
        if self.polygon.iter().all(|corner| height(corner) >= 0.0) {
            return;
        }
        self.spare.clear();
        let mut from = height(before);
        for (index, corner) in self.polygon.iter().enumerate() {
            let to = height(corner);
            match (from >= 0.0, to >= 0.0) {
                _ if index == 0 && !closed => {}
                (true, false) => self.spare.push(before.toward(corner, from / (from - to))),
                (false, true) => self.spare.push(corner.toward(before, to / (to - from))),
                _ => {}
            }
            if to >= 0.0 {
                self.spare.push(*corner);
            }
            (before, from) = (corner, to);
        }
        core::mem::swap(&mut self.polygon, &mut self.spare);
    }

    /// Adds corners at fixed depths.
    ///
    /// The GE spreads colour and fog evenly across the screen. A cut corner is far outside it and
    /// close to the eye, so all that shows would take on the colour of the far end. An edge between
    /// two of the mesh's own vertices stays whole, as it is in the neighbour that the GE draws.
    fn slice(&mut self) {
        self.spare.clear();
        let Some(mut before) = self.polygon.last() else { return };
        for corner in &self.polygon {
            if !(before.original && corner.original) {
                let outward = before.depth() < corner.depth();
                let (near, far) = if outward { (before, corner) } else { (corner, before) };
                let (start, span) = (self.spare.len(), far.depth() - near.depth());
                let end = far.depth().min(near.depth() * SLICED_RANGE);
                let mut depth = near.depth();
                while self.spare.len() + self.polygon.len() < MOST_CORNERS {
                    depth = f32::from_bits((depth.to_bits() | WITHIN_SLICE).wrapping_add(1));
                    if !(depth > near.depth() && depth < end) {
                        break;
                    }
                    self.spare.push(near.toward(far, (depth - near.depth()) / span));
                }
                if !outward {
                    self.spare[start..].reverse();
                }
            }
            self.spare.push(*corner);
            before = corner;
        }
        core::mem::swap(&mut self.polygon, &mut self.spare);
    }

    /// Goes up both sides of the polygon from its nearest corner, so that each triangle spans little depth.
    fn triangulate(&mut self, first: u16) {
        let (polygon, last) = (&self.polygon, self.polygon.len() - 1);
        let depth = |at: usize| polygon[at].depth();
        let after = |at: usize| if at == last { 0 } else { at + 1 };
        let before = |at: usize| if at == 0 { last } else { at - 1 };
        let nearest =
            (1..=last).fold(0, |best, at| if depth(at) < depth(best) { at } else { best });
        let (mut left, mut right) = (before(nearest), after(nearest));
        let mut emit =
            |corners: [usize; 3]| self.indices.extend(corners.map(|at| first + at as u16));
        emit([left, nearest, right]);
        while after(right) != left {
            if depth(after(right)) <= depth(before(left)) {
                emit([left, right, after(right)]);
                right = after(right);
            } else {
                emit([left, right, before(left)]);
                left = before(left);
            }
        }
    }
}
