//! A bounding volume hierarchy over the lights' ranges, so that an object tests only those nearby.

use alloc::vec::Vec;

use bevy::math::{Vec3A, Vec4};

/// Lights in a leaf. Testing a light costs about as much as testing a box.
const LEAF: usize = 4;

struct Node {
    min: Vec3A,
    max: Vec3A,
    /// The node that follows this one's subtree.
    skip: u32,
    /// The lights of a leaf, as a range of `lights`. Empty for an inner node.
    lights: (u16, u16),
}

/// Nodes in depth-first order, which needs no stack to walk.
#[derive(Default)]
pub(super) struct LightTree {
    nodes: Vec<Node>,
    lights: Vec<(Vec4, u16)>,
}

impl LightTree {
    /// Takes at most `u16::MAX` spheres, as centre and radius.
    pub(super) fn rebuild(&mut self, spheres: impl Iterator<Item = Vec4>) {
        self.lights.clear();
        self.lights.extend(spheres.zip(0..u16::MAX));
        self.nodes.clear();
        if !self.lights.is_empty() {
            self.split(0, self.lights.len());
        }
    }

    fn split(&mut self, start: usize, end: usize) {
        let lights = &mut self.lights[start..end];
        let extent = |radius: f32| {
            lights.iter().fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), |(min, max), (sphere, _)| {
                let centre = Vec3A::from_vec4(*sphere);
                (min.min(centre - sphere.w * radius), max.max(centre + sphere.w * radius))
            })
        };
        let ((min, max), (low, high)) = (extent(1.0), extent(0.0));
        let at = self.nodes.len();
        self.nodes.push(Node { min, max, skip: 0, lights: (0, 0) });
        if lights.len() <= LEAF {
            self.nodes[at].lights = (start as u16, end as u16);
        } else {
            let (axis, half) = ((high - low).max_position(), lights.len() / 2);
            lights.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
            self.split(start, start + half);
            self.split(start + half, end);
        }
        self.nodes[at].skip = self.nodes.len() as u32;
    }

    /// Calls `found` with each light that may reach a sphere.
    pub(super) fn visit(&self, sphere: Vec4, mut found: impl FnMut(u16)) {
        let centre = Vec3A::from_vec4(sphere);
        let (min, max) = (centre - sphere.w, centre + sphere.w);
        let mut at = 0;
        while let Some(node) = self.nodes.get(at) {
            if (min.cmple(node.max) & max.cmpge(node.min)).all() {
                let lights = &self.lights[usize::from(node.lights.0)..usize::from(node.lights.1)];
                lights.iter().for_each(|&(_, index)| found(index));
                at += 1;
            } else {
                at = node.skip as usize;
            }
        }
    }
}
