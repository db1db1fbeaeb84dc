//! What is left of a motion that several surfaces oppose.

use glam::Vec3;

use crate::collision::triangle::{length, unit};

/// The most surfaces that one move meets, after which it ends.
pub(super) const MAX_PLANES: usize = 6;
/// The angle, in radians, by which rounding may leave a motion heading into a plane.
const ROUNDING: f32 = 1e-5;

/// Unit normals.
#[derive(Clone, Copy, Default)]
pub(super) struct Planes {
    normals: [Vec3; MAX_PLANES],
    count: usize,
}

impl Planes {
    /// Does nothing when it is full.
    pub fn push(&mut self, normal: Vec3) {
        if self.count < MAX_PLANES {
            self.normals[self.count] = normal;
            self.count += 1;
        }
    }

    pub fn normals(&self) -> &[Vec3] {
        &self.normals[..self.count]
    }

    /// The nearest motion to `wish` that goes into none of them: along one, along the crease of
    /// two, or zero. It never goes against the wish, so a body cannot swing to and fro in a corner.
    pub fn allow(&self, wish: Vec3) -> Vec3 {
        let normals = self.normals();
        if normals.iter().all(|normal| normal.dot(wish) >= 0.0) {
            return wish;
        }
        let least = -ROUNDING * length(wish);
        let is_free = |motion: &Vec3| normals.iter().all(|normal| normal.dot(*motion) >= least);
        let opposing = normals.iter().filter(|normal| normal.dot(wish) < 0.0);
        if let Some(along) = opposing.map(|&it| wish - it * it.dot(wish)).find(is_free) {
            return along;
        }
        let mut best = Vec3::ZERO;
        for (index, first) in normals.iter().enumerate() {
            for crease in normals[..index].iter().filter_map(|second| unit(first.cross(*second))) {
                let along = crease * crease.dot(wish);
                if along.length_squared() > best.length_squared() && is_free(&along) {
                    best = along;
                }
            }
        }
        best
    }
}
