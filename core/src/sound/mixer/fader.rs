//! A volume that moves by itself.

use super::{BLOCK, Block, Fade};
use crate::sound::gain::unit;

pub struct Fader {
    level: f32,
    target: f32,
    /// The frames until it is there.
    left: u32,
    /// The change in each of them.
    slope: f32,
}

impl Default for Fader {
    fn default() -> Self {
        Self { level: 1.0, target: 1.0, left: 0, slope: 0.0 }
    }
}

impl Fader {
    pub fn start(&mut self, fade: Fade, sample_rate: u32) {
        (self.target, self.left) = (unit(fade.to), (fade.seconds * sample_rate as f32) as u32);
        self.level = if self.left == 0 { self.target } else { fade.from.map_or(self.level, unit) };
        self.slope = (self.target - self.level) / self.left.max(1) as f32;
    }

    pub fn level(&self) -> f32 {
        self.level
    }

    pub fn is_still(&self) -> bool {
        self.left == 0
    }

    /// Moves on by a block, and gives the level at its end.
    pub fn advance(&mut self) -> f32 {
        if self.left > 0 {
            self.left = self.left.saturating_sub(BLOCK as u32);
            self.level = self.target - self.slope * self.left as f32;
        }
        self.level
    }
}

/// The gains of the two sides across one block.
#[derive(Clone, Copy)]
pub struct Ramp {
    pub gains: [f32; 2],
    pub steps: [f32; 2],
}

impl Ramp {
    pub const UNITY: Self = Self { gains: [1.0; 2], steps: [0.0; 2] };

    pub fn new(from: [f32; 2], to: [f32; 2]) -> Self {
        Self { gains: from, steps: [0, 1].map(|side| (to[side] - from[side]) / BLOCK as f32) }
    }

    /// The gain of a side for the next frame.
    #[inline(always)]
    pub fn next(&mut self, side: usize) -> f32 {
        let gain = self.gains[side];
        self.gains[side] += self.steps[side];
        gain
    }

    pub fn add(mut self, frames: &Block, sums: &mut Block) {
        for (sum, frame) in sums.iter_mut().zip(frames) {
            *sum = [sum[0] + frame[0] * self.next(0), sum[1] + frame[1] * self.next(1)];
        }
    }

    pub fn scale(mut self, frames: &mut Block) {
        for frame in frames {
            *frame = [frame[0] * self.next(0), frame[1] * self.next(1)];
        }
    }
}
