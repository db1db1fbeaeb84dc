//! A character in a level, driven as a game would.

use std::cell::Cell;

use chrysalis_core::collision::{Body, Bvh, Capsule, Contact, Motion, Obstacles, Overlap};
use glam::Vec3;

use crate::scenery::Triangles;

/// Steps in a second.
pub const RATES: [f32; 2] = [60.0, 20.0];

pub struct Walker {
    pub body: Body,
    pub motion: Motion,
    pub rate: f32,
    pub level: Counted,
}

pub struct Counted {
    pub bvh: Bvh,
    pub queries: Cell<usize>,
}

impl Obstacles for Counted {
    fn sweep(&self, shape: &Capsule, motion: Vec3) -> Option<Contact> {
        self.queries.update(|count| count + 1);
        self.bvh.sweep(shape, motion)
    }

    fn overlaps(&self, shape: &Capsule, found: &mut dyn FnMut(Overlap)) {
        self.queries.update(|count| count + 1);
        self.bvh.overlaps(shape, found);
    }
}

impl Walker {
    pub fn new(pieces: &[Triangles], position: Vec3, rate: f32) -> Self {
        let level = Counted { bvh: Bvh::new(pieces.concat()), queries: Cell::new(0) };
        Self {
            body: Body::default(),
            motion: Motion { position, ..Motion::default() },
            rate,
            level,
        }
    }

    /// Dropped until it stands.
    pub fn landed(pieces: &[Triangles], position: Vec3, rate: f32) -> Self {
        let mut walker = Self::new(pieces, position, rate);
        assert!(walker.go(Vec3::ZERO, 2.0).ground.is_some(), "{:?}", walker.motion);
        walker
    }

    /// If `wish.y` is above 0, it jumps whenever it stands.
    pub fn step(&mut self, wish: Vec3) -> Motion {
        let jumps = wish.y > 0.0 && self.motion.ground.is_some();
        self.motion.velocity = if jumps { wish } else { wish.with_y(self.motion.velocity.y) };
        self.motion.step(&self.body, &self.level, 1.0 / self.rate);
        self.motion
    }

    pub fn path(&mut self, wish: Vec3, seconds: f32) -> Vec<Motion> {
        (0..(seconds * self.rate).round() as usize).map(|_| self.step(wish)).collect()
    }

    pub fn go(&mut self, wish: Vec3, seconds: f32) -> Motion {
        self.path(wish, seconds);
        self.motion
    }

    /// Asserts that it never leaves the ground, and gives how far it went.
    #[track_caller]
    pub fn walk(&mut self, wish: Vec3, seconds: f32) -> Vec3 {
        let start = self.motion.position;
        for motion in self.path(wish, seconds) {
            assert!(motion.ground.is_some(), "{motion:?}, for {wish} at {} Hz", self.rate);
        }
        self.motion.position - start
    }

    #[track_caller]
    pub fn assert_still(&mut self, wish: Vec3) {
        let start = self.motion.position;
        for motion in self.path(wish, 1.0) {
            assert_eq!((motion.position, motion.ground.is_some()), (start, true), "for {wish}");
        }
    }

    /// How deep the body is in the level.
    pub fn depth(&self) -> f32 {
        let shape = Capsule::upright(self.motion.position, self.body.radius, self.body.height);
        let mut deepest = 0.0_f32;
        self.level.bvh.overlaps(&shape, &mut |overlap| deepest = deepest.max(overlap.depth));
        deepest
    }
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: Vec3, within: f32) {
    assert!(actual.abs_diff_eq(expected, within), "{actual} is not {expected}");
}

pub fn highest(path: &[Motion]) -> f32 {
    path.iter().map(|motion| motion.position.y).fold(f32::MIN, f32::max)
}
