//! Numbers that follow from a seed.

use glam::Vec3;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub struct Random(TestRng);

impl Random {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.random_range(low..high)
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.0.random_ratio(1, count)
    }

    pub fn vector(&mut self, limit: f32) -> Vec3 {
        [(); 3].map(|()| self.between(-limit, limit)).into()
    }
}
