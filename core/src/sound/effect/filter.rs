//! Filters of two one-pole stages.

use core::f32::consts::TAU;

use super::{Effect, flushed};
use crate::sound::gain::unit;
use crate::sound::{BASE_RATE, Frame};

/// A sweep goes no lower than this coefficient, which is 7 Hz, since no ratio leads from 0.
const LOWEST_SWEPT: f32 = 0.001;

/// The coefficient that sounds at `sample_rate` as `coefficient` does at 44,100 Hz.
pub fn coefficient_at(coefficient: f32, sample_rate: u32) -> f32 {
    match sample_rate {
        BASE_RATE => unit(coefficient),
        _ => 1.0 - libm::powf(1.0 - unit(coefficient), BASE_RATE as f32 / sample_rate as f32),
    }
}

fn coefficient_for(hertz: f32) -> f32 {
    1.0 - libm::expf(-TAU * hertz / BASE_RATE as f32)
}

/// The coefficient at each of `frames`, on its way to another. It goes by equal ratios: in a straight
/// line, a filter that opens would catch up with its input within a few frames, which is a click.
pub fn sweep(from: f32, to: f32, frames: usize) -> impl Iterator<Item = f32> {
    let [mut coefficient, to] = [from, to].map(|own| own.max(LOWEST_SWEPT));
    let ratio = libm::powf(to / coefficient, 1.0 / frames as f32);
    core::iter::repeat_with(move || {
        coefficient *= ratio;
        coefficient
    })
}

/// The two stages of one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Poles(pub [f32; 2]);

impl Poles {
    #[inline(always)]
    pub fn low(&mut self, sample: f32, coefficient: f32) -> f32 {
        let [first, second] = &mut self.0;
        *first += coefficient * (sample - *first);
        *second += coefficient * (*first - *second);
        *second
    }

    #[inline(always)]
    fn high(&mut self, mut sample: f32, coefficient: f32) -> f32 {
        for low in &mut self.0 {
            *low += coefficient * (sample - *low);
            sample -= *low;
        }
        sample
    }

    /// Fit to go on from, whatever has passed through.
    pub fn settled(self) -> Self {
        Self(self.0.map(|stage| if stage.is_finite() { flushed(stage) } else { 0.0 }))
    }
}

macro_rules! filter {
    ($(#[$about:meta])* $name:ident, $stages:ident) => {
        $(#[$about])*
        #[derive(Clone, Debug)]
        pub struct $name {
            stated: f32,
            sample_rate: u32,
            coefficient: f32,
            /// The coefficient at the end of the last run, if there has been one.
            reached: Option<f32>,
            sides: [Poles; 2],
        }

        impl $name {
            /// The parameter `c`, from 0 to 1, as at 44,100 Hz. It sounds the same at other rates.
            pub const COEFFICIENT: usize = 0;
            /// The same as a frequency: `c = 1 - e^(-2π hertz / 44100)`.
            pub const HERTZ: usize = 1;

            /// With this [coefficient](Self::COEFFICIENT).
            pub fn new(coefficient: f32) -> Self {
                let (stated, sides) = (unit(coefficient), Default::default());
                Self { stated, sample_rate: BASE_RATE, coefficient: stated, reached: None, sides }
            }

            /// With each stage turning at this [frequency](Self::HERTZ).
            pub fn at(hertz: f32) -> Self {
                Self::new(coefficient_for(hertz))
            }
        }

        impl Effect for $name {
            fn prepare(&mut self, sample_rate: u32) {
                self.sample_rate = sample_rate;
                self.coefficient = coefficient_at(self.stated, sample_rate);
            }

            fn process(&mut self, frames: &mut [Frame]) {
                let ([mut left, mut right], coefficient) = (self.sides, self.coefficient);
                let mut filter = |frame: &mut Frame, coefficient: f32| {
                    *frame =
                        [left.$stages(frame[0], coefficient), right.$stages(frame[1], coefficient)];
                };
                match self.reached.replace(coefficient).filter(|&before| before != coefficient) {
                    Some(before) => sweep(before, coefficient, frames.len())
                        .zip(frames)
                        .for_each(|(coefficient, frame)| filter(frame, coefficient)),
                    None => frames.iter_mut().for_each(|frame| filter(frame, coefficient)),
                }
                self.sides = [left.settled(), right.settled()];
            }

            fn set(&mut self, parameter: usize, value: f32) {
                self.stated = match parameter {
                    Self::COEFFICIENT => value,
                    Self::HERTZ => coefficient_for(value),
                    _ => return,
                };
                self.coefficient = coefficient_at(self.stated, self.sample_rate);
            }
        }
    };
}

filter! {
    /// Muffles: `y1 += c (x - y1)`, then `y2 += c (y1 - y2)`. With a `c` of 1 it passes everything.
    LowPass, low
}

filter! {
    /// Thins: twice over, it takes away what one stage of a [`LowPass`] passes. With a `c` of 0 it
    /// passes everything.
    HighPass, high
}
