//! Four boxes of the tree, and a moving box tested against all of them at once.
//!
//! This is the only SIMD in collision. It rules triangles out, with room to spare, and gives no
//! part of a result.

use core::ops::Range;

use glam::{Vec3, Vec4};

use super::aabb::Aabb;

pub(super) const WIDTH: usize = 4;
/// Stretches the span of a path in a box by more than rounding can shorten it.
pub(super) const SLACK: f32 = 1.0 + 8.0 * f32::EPSILON;
/// In a child's count of triangles, marks a branch.
const BRANCH: u8 = u8::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// For each axis, the low sides and the high ones.
    sides: [[Vec4; 2]; 3],
    /// A leaf's first triangle, or a branch's node.
    firsts: [u32; WIDTH],
    counts: [u8; WIDTH],
}

pub(super) enum Child {
    Leaf(Range<usize>),
    Branch(usize),
}

impl Node {
    pub const EMPTY: Self = Self {
        sides: [[Vec4::INFINITY, Vec4::NEG_INFINITY]; 3],
        firsts: [0; WIDTH],
        counts: [0; WIDTH],
    };

    pub fn set(&mut self, slot: usize, bounds: Aabb, child: Child) {
        // A path in the plane of a side gives NaN. With nothing in that plane, it may go either way.
        let magnitude = bounds.min.abs().max(bounds.max.abs());
        let bounds = bounds.grown((magnitude + 1.0) * (4.0 * f32::EPSILON));
        for (axis, [low, high]) in self.sides.iter_mut().enumerate() {
            (low[slot], high[slot]) = (bounds.min[axis], bounds.max[axis]);
        }
        (self.firsts[slot], self.counts[slot]) = match child {
            Child::Leaf(triangles) => (triangles.start as u32, triangles.len() as u8),
            Child::Branch(node) => (node as u32, BRANCH),
        };
    }

    #[inline]
    pub fn child(&self, slot: usize) -> Child {
        let first = self.firsts[slot] as usize;
        match self.counts[slot] {
            BRANCH => Child::Branch(first),
            count => Child::Leaf(first..first + usize::from(count)),
        }
    }
}

/// A box on a straight path.
pub(super) struct Probe([Axis; 3]);

struct Axis {
    backward: bool,
    /// Where the box's sides start: the one that leads, and the one that trails.
    front: f32,
    back: f32,
    reciprocal: f32,
}

impl Probe {
    #[inline]
    pub fn new(start: Aabb, direction: Vec3) -> Self {
        let axis = |axis: usize| {
            let (min, max, reciprocal) = (start.min[axis], start.max[axis], 1.0 / direction[axis]);
            let backward = reciprocal < 0.0;
            let (front, back) = if backward { (min, max) } else { (max, min) };
            Axis { backward, front, back, reciprocal }
        };
        Self([axis(0), axis(1), axis(2)])
    }

    /// How far along it comes into each box, and a bit for each that it does within `reach`.
    #[inline(always)]
    pub fn entries(&self, node: &Node, reach: f32) -> ([f32; WIDTH], u32) {
        let (mut near, mut far) = (Vec4::ZERO, Vec4::splat(reach));
        for (own, sides) in self.0.iter().zip(&node.sides) {
            near = near.max((sides[usize::from(own.backward)] - own.front) * own.reciprocal);
            far = far.min((sides[usize::from(!own.backward)] - own.back) * own.reciprocal);
        }
        (near.to_array(), near.cmple(far * SLACK).bitmask())
    }
}
