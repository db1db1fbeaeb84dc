//! Reads between frames, on a Catmull-Rom curve through the nearest four.

use super::fader::Ramp;
use super::{BLOCK, Block, Mixer};
use crate::sound::Frame;
use crate::sound::effect::Poles;

/// The most frames of a sound that pass in one of the mixer's.
pub const MAX_STEP: f32 = 31.0;
/// Within a block a position has 32 bits, of which these are its fraction.
const FRACTION_BITS: u32 = 19;
const ONE: u32 = 1 << FRACTION_BITS;

/// One side of what a block is made from, starting a frame before its first. No position is out of
/// its bounds, so reading it needs no check.
pub type Window = [f32; (1 << (32 - FRACTION_BITS)) + 4];

#[inline(always)]
fn interpolate([before, from, to, after]: [f32; 4], share: f32) -> f32 {
    let (slope, fall) = ((to - before) * 0.5, from - to);
    let bend = slope + fall;
    let cubic = bend + fall + (after - from) * 0.5;
    ((cubic * share - (bend + cubic)) * share + slope) * share + from
}

/// A closure can have an attribute only as an argument.
fn inlined<F>(closure: F) -> F {
    closure
}

/// How a block walks through its window. Both numbers have 32 bits of fraction.
#[derive(Clone, Copy)]
pub struct Walk {
    pub phase: u32,
    pub step: u64,
}

impl Walk {
    /// The whole frames that the block passes, and the phase after it.
    pub fn end(self) -> (usize, u32) {
        let end = u64::from(self.phase) + self.step * BLOCK as u64;
        ((end >> 32) as usize, end as u32)
    }
}

/// What happens to one side of a sound on its way from a window to a block.
pub struct Path<'a> {
    pub window: &'a Window,
    pub walk: Walk,
    pub muffle: f32,
    pub poles: &'a mut Poles,
    pub ramp: Ramp,
}

impl Path<'_> {
    /// Adds it to the left, to the right, or to both.
    pub fn add<const LEFT: bool, const RIGHT: bool>(self, sums: &mut Block) {
        match (self.walk.step == 1 << 32 && self.walk.phase == 0, self.muffle < 1.0) {
            (true, false) => self.run::<LEFT, RIGHT, false, false>(sums),
            (true, true) => self.run::<LEFT, RIGHT, false, true>(sums),
            (false, false) => self.run::<LEFT, RIGHT, true, false>(sums),
            (false, true) => self.run::<LEFT, RIGHT, true, true>(sums),
        }
    }

    /// All in one loop, since on the PSP storing and loading a sample costs as much as filtering it.
    #[inline(never)]
    fn run<const LEFT: bool, const RIGHT: bool, const BETWEEN: bool, const MUFFLE: bool>(
        self,
        sums: &mut Block,
    ) {
        const SHIFT: u32 = 32 - FRACTION_BITS;
        let Self { window, walk, muffle, mut ramp, .. } = self;
        let (mut at, step) = (walk.phase >> SHIFT, (walk.step >> SHIFT) as u32);
        let (mut poles, mut sample) = (*self.poles, 0.0);
        let mut add = inlined(
            #[inline(always)]
            |index: usize, sum: &mut Frame| {
                sample = if BETWEEN {
                    let first = (at >> FRACTION_BITS) as usize;
                    let share = (at % ONE) as i32 as f32 * (1.0 / ONE as f32);
                    at = at.wrapping_add(step);
                    let near =
                        [window[first], window[first + 1], window[first + 2], window[first + 3]];
                    interpolate(near, share)
                } else {
                    window[index + 1]
                };
                if MUFFLE {
                    sample = poles.low(sample, muffle);
                }
                if LEFT {
                    sum[0] += sample * ramp.next(0);
                }
                if RIGHT {
                    sum[1] += sample * ramp.next(1);
                }
            },
        );
        // Four frames a turn, since there the loop itself costs as much again.
        for (turn, [a, b, c, d]) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            add(4 * turn, a);
            add(4 * turn + 1, b);
            add(4 * turn + 2, c);
            add(4 * turn + 3, d);
        }
        // A filter that passes everything holds the last sample, and has to when it closes again.
        *self.poles = if MUFFLE { poles.settled() } else { Poles([sample; 2]) };
    }
}

/// Plays a mixer on a device that has another rate.
#[derive(Default)]
pub struct Converter {
    near: [Frame; 4],
    share: f32,
}

impl Converter {
    /// Gives the next frames, at `sample_rate`.
    pub fn mix(&mut self, mixer: &mut Mixer, sample_rate: u32, frames: &mut [Frame]) {
        if sample_rate == mixer.sample_rate() {
            return mixer.mix(frames);
        }
        let step = mixer.sample_rate() as f32 / sample_rate.max(1) as f32;
        for frame in frames {
            while self.share >= 1.0 {
                self.near.rotate_left(1);
                mixer.mix(&mut self.near[3..]);
                self.share -= 1.0;
            }
            *frame = [0, 1].map(|side| interpolate(self.near.map(|own| own[side]), self.share));
            self.share += step;
        }
    }
}
