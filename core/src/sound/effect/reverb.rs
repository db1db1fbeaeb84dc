//! Schroeder's reverberator with Moorer's damped combs, in the tuning of Jezar's Freeverb.

use alloc::vec;
use alloc::vec::Vec;

use super::glide::Glide;
use super::{Effect, flushed};
use crate::sound::gain::unit;
use crate::sound::{BASE_RATE, Frame};

/// The lengths of the left side's lines at 44,100 Hz.
const COMBS: [usize; 8] = [1116, 1188, 1277, 1356, 1422, 1491, 1557, 1617];
const ALL_PASSES: [usize; 4] = [556, 441, 341, 225];
/// The right side's are this much longer.
const SPREAD: usize = 23;
/// Brings the sum of the combs to about the level of the input.
const INPUT_GAIN: f32 = 0.015;
/// The frames that go through one line before the next, so that its state stays in registers.
const RUN: usize = 128;

#[derive(Clone, Debug, Default)]
struct Line {
    samples: Vec<f32>,
    at: usize,
    /// Of a comb's damping filter.
    low: f32,
}

impl Line {
    /// Calls `each` with the next cells of the line, and with one of `items` for each.
    #[inline(always)]
    fn advance<T>(&mut self, mut items: &mut [T], mut each: impl FnMut(&mut f32, &mut T)) {
        while !items.is_empty() && !self.samples.is_empty() {
            let cells = &mut self.samples[self.at..];
            let (now, later) = items.split_at_mut(items.len().min(cells.len()));
            cells.iter_mut().zip(now.iter_mut()).for_each(|(cell, item)| each(cell, item));
            self.at = (self.at + now.len()) % self.samples.len();
            items = later;
        }
    }
}

/// Adds the sound of a room.
#[derive(Clone, Debug)]
pub struct Reverb {
    size: f32,
    damping: f32,
    mix: Glide,
    sides: [([Line; 8], [Line; 4]); 2],
}

impl Reverb {
    /// The parameter for how long it rings: from 0, about 0.6 seconds, to 1, about 11.
    pub const SIZE: usize = 0;
    /// The parameter for how much sooner high notes die, from 0 to 1. It starts at 0.5.
    pub const DAMPING: usize = 1;
    /// The parameter for the room's share of the result, from 0 to 1.
    pub const MIX: usize = 2;

    /// With this [size](Self::SIZE) and [mix](Self::MIX).
    pub fn new(size: f32, mix: f32) -> Self {
        let (size, mix) = (unit(size), Glide::new(unit(mix)));
        Self { size, damping: 0.5, mix, sides: Default::default() }
    }
}

impl Effect for Reverb {
    fn prepare(&mut self, sample_rate: u32) {
        self.sides = [0, SPREAD].map(|spread| {
            let line = |length: usize| {
                let scaled = (length + spread) as f32 * (sample_rate as f32 / BASE_RATE as f32);
                Line { samples: vec![0.0; (scaled as usize).max(1)], ..Line::default() }
            };
            (COMBS.map(line), ALL_PASSES.map(line))
        });
    }

    fn process(&mut self, frames: &mut [Frame]) {
        let (feedback, damping) = (0.7 + 0.28 * self.size, 0.4 * self.damping);
        let mut mix = self.mix.over(frames.len());
        for frames in frames.chunks_mut(RUN) {
            // For each side and frame: the input, and the room's sound.
            let mut rooms = [[[0.0; 2]; RUN]; 2];
            for ((combs, all_passes), room) in self.sides.iter_mut().zip(&mut rooms) {
                let room = &mut room[..frames.len()];
                for ([input, _], [left, right]) in room.iter_mut().zip(&*frames) {
                    // The offset is far too small to hear, and keeps the lines from going denormal.
                    *input = (left + right) * INPUT_GAIN + 1e-20;
                }
                for comb in combs {
                    let mut low = comb.low;
                    comb.advance(room, |cell, [input, sum]| {
                        *sum += *cell;
                        low = *cell + (low - *cell) * damping;
                        *cell = *input + low * feedback;
                    });
                    comb.low = low;
                }
                for line in all_passes {
                    line.advance(room, |cell, [_, sum]| {
                        (*sum, *cell) = (*cell - *sum, *sum + *cell * 0.5)
                    });
                }
            }
            for (at, (frame, mix)) in frames.iter_mut().zip(&mut mix).enumerate() {
                for (sample, room) in frame.iter_mut().zip(&rooms) {
                    *sample += (flushed(room[at][1]) - *sample) * mix;
                }
            }
        }
    }

    fn set(&mut self, parameter: usize, value: f32) {
        match parameter {
            Self::SIZE => self.size = unit(value),
            Self::DAMPING => self.damping = unit(value),
            Self::MIX => self.mix.target = unit(value),
            _ => {}
        }
    }
}
