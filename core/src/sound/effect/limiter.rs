//! A peak limiter.

use super::glide::Glide;
use super::{Effect, flushed};
use crate::sound::gain::unit;
use crate::sound::{BASE_RATE, Frame};

/// Turns the sound down at once where it would pass a ceiling, and slowly up again. It adds no
/// delay, and leaves what is quieter alone.
#[derive(Clone, Debug)]
pub struct Limiter {
    ceiling: Glide,
    release: f32,
    sample_rate: u32,
    /// What is left of `peak` after a frame.
    decay: f32,
    peak: f32,
}

impl Limiter {
    /// The parameter for the highest sample, from 0 to 1.
    pub const CEILING: usize = 0;
    /// The parameter for the seconds in which it recovers by a factor of e. It starts at 0.1.
    pub const RELEASE: usize = 1;

    /// With this [ceiling](Self::CEILING).
    pub fn new(ceiling: f32) -> Self {
        let ceiling = Glide::new(unit(ceiling));
        Self { ceiling, release: 0.1, sample_rate: BASE_RATE, decay: 0.0, peak: 0.0 }
    }
}

impl Effect for Limiter {
    fn prepare(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate;
        self.set(Self::RELEASE, self.release);
    }

    fn process(&mut self, frames: &mut [Frame]) {
        let (ceilings, mut peak) = (self.ceiling.over(frames.len()), self.peak);
        for (frame, ceiling) in frames.iter_mut().zip(ceilings) {
            peak *= self.decay;
            for sample in *frame {
                peak = if sample.abs() > peak { sample.abs() } else { peak };
            }
            if peak > ceiling && peak > 0.0 {
                let gain = ceiling / peak;
                *frame = frame.map(|sample| sample * gain);
            }
        }
        self.peak = if peak.is_finite() { flushed(peak) } else { 0.0 };
    }

    fn set(&mut self, parameter: usize, value: f32) {
        match parameter {
            Self::CEILING => self.ceiling.target = unit(value),
            Self::RELEASE => {
                self.release = value.clamp(0.001, 10.0);
                self.decay = libm::expf(-1.0 / (self.release * self.sample_rate as f32));
            }
            _ => {}
        }
    }
}
