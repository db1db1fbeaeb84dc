//! The shape that moves.

use glam::Vec3;

use super::aabb::Aabb;

/// Is more than rounding, or the tolerance of a sweep, can move a contact.
const MARGIN: f32 = 1e-3;

/// All that is within a radius of a line between two points. One that is not finite meets nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// The centre of one round end.
    pub a: Vec3,
    /// The centre of the other.
    pub b: Vec3,
    /// Half its thickness.
    pub radius: f32,
}

impl Capsule {
    /// From the centres of its ends.
    pub fn new(a: Vec3, b: Vec3, radius: f32) -> Self {
        Self { a, b, radius }
    }

    /// One of no length.
    pub fn sphere(center: Vec3, radius: f32) -> Self {
        Self::new(center, center, radius)
    }

    /// Standing on `feet`. `height` includes both ends; at twice the radius or less it is a sphere.
    pub fn upright(feet: Vec3, radius: f32, height: f32) -> Self {
        let top = if height > 2.0 * radius { height - radius } else { radius };
        Self::new(feet + Vec3::Y * radius, feet + Vec3::Y * top, radius)
    }

    pub(super) fn is_finite(&self) -> bool {
        self.a.is_finite() && self.b.is_finite() && self.radius.is_finite()
    }

    /// With room to spare.
    pub(super) fn bounds(&self) -> Aabb {
        let ends = Aabb { min: self.a.min(self.b), max: self.a.max(self.b) };
        ends.grown(Vec3::splat(self.radius + MARGIN))
    }
}
