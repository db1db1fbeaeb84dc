//! A delay line.

use alloc::vec;
use alloc::vec::Vec;

use super::glide::Glide;
use super::{Effect, flushed};
use crate::sound::Frame;
use crate::sound::gain::unit;

const MAX_SECONDS: f32 = 10.0;
const MAX_FEEDBACK: f32 = 0.99;

/// Adds the sound to itself, later: `out[n] = in[n] + gain × in[n - delay]`, and with feedback again
/// and again.
#[derive(Clone, Debug)]
pub struct Echo {
    longest: f32,
    seconds: f32,
    gain: Glide,
    feedback: Glide,
    sample_rate: f32,
    line: Vec<Frame>,
    /// Where the next frame goes.
    at: usize,
    /// In frames, as last heard.
    delay: usize,
}

impl Echo {
    /// The parameter for the delay in seconds, up to that which it was made with.
    pub const DELAY: usize = 0;
    /// The parameter for the volume of the first repeat, from 0 to 1.
    pub const GAIN: usize = 1;
    /// The parameter for the volume of each further repeat against the last, from 0 to 0.99.
    pub const FEEDBACK: usize = 2;

    /// One repeat, after at most 10 seconds.
    pub fn new(seconds: f32, gain: f32) -> Self {
        let seconds = if seconds > 0.0 { seconds.min(MAX_SECONDS) } else { 0.0 };
        Self {
            longest: seconds,
            seconds,
            gain: Glide::new(unit(gain)),
            feedback: Glide::new(0.0),
            sample_rate: 0.0,
            line: Vec::new(),
            at: 0,
            delay: 0,
        }
    }

    /// Sets the [feedback](Self::FEEDBACK).
    #[must_use]
    pub fn with_feedback(mut self, feedback: f32) -> Self {
        self.set(Self::FEEDBACK, feedback);
        self
    }

    fn frames(&self, seconds: f32) -> usize {
        ((seconds * self.sample_rate + 0.5) as usize).max(1)
    }
}

impl Effect for Echo {
    fn prepare(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate as f32;
        self.line = vec![[0.0; 2]; self.frames(self.longest)];
        (self.at, self.delay) = (0, self.frames(self.seconds));
    }

    fn process(&mut self, frames: &mut [Frame]) {
        let (length, delay) = (self.line.len(), self.frames(self.seconds));
        if length == 0 {
            return;
        }
        // A new delay is a cross-fade from the old one, which neither clicks nor bends the pitch.
        let delays = [core::mem::replace(&mut self.delay, delay), delay];
        let (mut share, step) = (0.0, 1.0 / frames.len() as f32);
        let levels = self.gain.over(frames.len()).zip(self.feedback.over(frames.len()));
        for (frame, (gain, feedback)) in frames.iter_mut().zip(levels) {
            let back = |delay| self.at.checked_sub(delay).unwrap_or(self.at + length - delay);
            let [old, new] = delays.map(|delay| self.line[back(delay)]);
            share += step;
            for side in 0..2 {
                let repeat = old[side] + (new[side] - old[side]) * share;
                self.line[self.at][side] = flushed(frame[side] + feedback * repeat);
                frame[side] += gain * repeat;
            }
            self.at = if self.at + 1 == length { 0 } else { self.at + 1 };
        }
    }

    fn set(&mut self, parameter: usize, value: f32) {
        match parameter {
            Self::DELAY => self.seconds = value.min(self.longest),
            Self::GAIN => self.gain.target = unit(value),
            Self::FEEDBACK => self.feedback.target = unit(value).min(MAX_FEEDBACK),
            _ => {}
        }
    }
}
