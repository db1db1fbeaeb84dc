//! A bounding volume hierarchy over the lights, so that an object tests only those that can matter.

use alloc::vec::Vec;

use bevy::math::{Vec3, Vec3A, Vec4, Vec4Swizzles};
use chrysalis_core::float::sqrt;

use super::lights::{LightRecord, importance_at};

/// Lights in a leaf. Testing a light costs about as much as testing a node.
const LEAF: usize = 4;

#[derive(Default)]
struct Node {
    /// A box around the lights' positions.
    min: Vec3A,
    max: Vec3A,
    /// The most generous of each of their properties.
    range: f32,
    brightness: f32,
    attenuation: Vec3,
    /// A range of `order`.
    lights: (u16, u16),
    /// The second child. The first is the next node.
    second: u32,
}

impl Node {
    /// No light below it matters more than this to a sphere.
    fn bound(&self, sphere: Vec4) -> f32 {
        let centre = Vec3A::from_vec4(sphere);
        let (offset, reach) = (centre - centre.max(self.min).min(self.max), self.range + sphere.w);
        if offset.length_squared() > reach * reach {
            return 0.0;
        }
        importance_at(self.brightness, self.attenuation, sqrt(offset.length_squared()), sphere.w)
    }
}

#[derive(Default)]
pub(super) struct LightTree {
    nodes: Vec<Node>,
    order: Vec<u16>,
}

impl LightTree {
    /// Takes at most `u16::MAX` lights.
    pub(super) fn rebuild(&mut self, lights: &[LightRecord]) {
        self.order.clear();
        self.order.extend(0..lights.len() as u16);
        self.nodes.clear();
        if !lights.is_empty() {
            self.split(lights, 0, lights.len());
        }
    }

    fn split(&mut self, lights: &[LightRecord], start: usize, end: usize) {
        let (own, light) =
            (&mut self.order[start..end], |index: &u16| &lights[usize::from(*index)]);
        let mut node = Node {
            min: Vec3A::INFINITY,
            max: Vec3A::NEG_INFINITY,
            attenuation: Vec3::INFINITY,
            lights: (start as u16, end as u16),
            ..Node::default()
        };
        for light in own.iter().map(light) {
            let position = Vec3A::from_vec4(light.reach);
            (node.min, node.max) = (node.min.min(position), node.max.max(position));
            (node.range, node.brightness) =
                (node.range.max(light.reach.w), node.brightness.max(light.brightness()));
            node.attenuation = node.attenuation.min(light.attenuation.xyz());
        }
        let (at, axis, half) =
            (self.nodes.len(), (node.max - node.min).max_position(), own.len() / 2);
        self.nodes.push(node);
        if own.len() > LEAF {
            own.select_nth_unstable_by(half, |a, b| {
                light(a).reach[axis].total_cmp(&light(b).reach[axis])
            });
            self.split(lights, start, start + half);
            self.nodes[at].second = self.nodes.len() as u32;
            self.split(lights, start + half, end);
        }
    }

    /// Offers the lights that may matter to a sphere, likelier ones first. `offer` answers with the
    /// importance that a further light has to exceed.
    pub(super) fn search(&self, sphere: Vec4, mut offer: impl FnMut(u16) -> f32) {
        if !self.nodes.is_empty() {
            self.descend(0, sphere, &mut 0.0, &mut offer);
        }
    }

    fn descend(
        &self,
        at: usize,
        sphere: Vec4,
        needed: &mut f32,
        offer: &mut impl FnMut(u16) -> f32,
    ) {
        let node = &self.nodes[at];
        if node.second == 0 {
            let lights = &self.order[usize::from(node.lights.0)..usize::from(node.lights.1)];
            return lights.iter().for_each(|&index| *needed = offer(index));
        }
        let bounded = |child: usize| (self.nodes[child].bound(sphere), child);
        let (a, b) = (bounded(at + 1), bounded(node.second as usize));
        for (bound, child) in if a.0 >= b.0 { [a, b] } else { [b, a] } {
            if bound > *needed {
                self.descend(child, sphere, needed, offer);
            }
        }
    }
}
