//! A box along the axes.

use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, at| all.union(Self { min: at, max: at }))
    }

    #[inline]
    pub fn of(&[a, b, c]: &[Vec3; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, by: Vec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// Whether a triangle is wholly beyond one of its sides.
    #[inline]
    pub fn excludes(&self, [a, b, c]: &[Vec3; 3]) -> bool {
        let beyond = |axis: usize| {
            let (min, max) = (self.min[axis], self.max[axis]);
            (a[axis] < min && b[axis] < min && c[axis] < min)
                || (a[axis] > max && b[axis] > max && c[axis] > max)
        };
        beyond(0) || beyond(2) || beyond(1)
    }

    pub fn center(self) -> Vec3 {
        // Halved first, so that the sum cannot overflow.
        self.min * 0.5 + self.max * 0.5
    }

    /// Half its surface, which is in proportion to the rays that meet it.
    pub fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}
