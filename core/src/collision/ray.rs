//! A ray against one triangle.
//!
//! The triangle test is that of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection".

use glam::Vec3;

use super::aabb::Aabb;
use super::build::Numbered;
use super::node::Probe;
use super::triangle::unit;

/// A straight path from a point.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    origin: Vec3,
    direction: Vec3,
    /// The axes, with the one that it mostly follows last.
    axes: [usize; 3],
    /// Takes its direction, in those axes, to (0, 0, 1).
    shear: Vec3,
    pub(super) reach: f32,
}

/// Where a ray meets a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Its place among those that the [`Bvh`](super::Bvh) was made from.
    pub triangle: usize,
    /// From the ray's origin, in lengths of its direction.
    pub distance: f32,
    /// The share of each corner in the point. They add up to 1.
    pub weights: Vec3,
    /// The triangle's unit normal, on the side that the ray comes from.
    pub normal: Vec3,
}

impl Ray {
    /// It ends at `origin + direction * reach`. With a direction of zero it meets nothing.
    pub fn new(origin: Vec3, direction: Vec3, reach: f32) -> Self {
        let z = direction.abs().max_position();
        let axes @ [x, y, _] = [(z + 1) % 3, (z + 2) % 3, z];
        let shear = Vec3::new(direction[x], direction[y], 1.0) / direction[z];
        Self { origin, direction, axes, shear, reach }
    }

    pub(super) fn probe(&self) -> Probe {
        Probe::new(Aabb { min: self.origin, max: self.origin }, self.direction)
    }

    /// Either side counts.
    #[inline]
    pub(super) fn hit(&self, (corners, number): &Numbered, reach: f32) -> Option<Hit> {
        let [x, y, z] = self.axes;
        let sheared = |corner: Vec3| {
            let (at, by) = ((corner - self.origin).to_array(), self.shear);
            Vec3::new(at[x] - by.x * at[z], at[y] - by.y * at[z], by.z * at[z])
        };
        let (a, b, c) = (sheared(corners[0]), sheared(corners[1]), sheared(corners[2]));
        // Two triangles get exactly opposite values for the edge that they share.
        let side = |from: Vec3, to: Vec3| from.x * to.y - from.y * to.x;
        let sides = Vec3::new(side(b, c), side(c, a), side(a, b));
        if sides.min_element() < 0.0 && sides.max_element() > 0.0 {
            return None;
        }
        let weights = sides / sides.element_sum();
        let distance = weights.dot(Vec3::new(a.z, b.z, c.z));
        (distance >= 0.0 && distance <= reach).then(|| {
            let across = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            let facing = if across.dot(self.direction) > 0.0 { -across } else { across };
            let normal = unit(facing).or_else(|| unit(-self.direction)).unwrap_or(Vec3::Y);
            Hit { triangle: *number as usize, distance, weights, normal }
        })
    }
}
