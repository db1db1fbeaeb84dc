//! Effects: the trait, and those that are built in.

mod echo;
mod filter;
mod glide;
mod limiter;
mod reverb;

pub use echo::Echo;
#[doc(hidden)]
pub use filter::coefficient_at;
pub use filter::{HighPass, LowPass};
pub(super) use filter::{Poles, sweep};
pub use limiter::Limiter;
pub use reverb::Reverb;

use super::Frame;

/// Changes sound as it plays.
///
/// [`process`](Self::process) and [`set`](Self::set) run on the audio thread, so they must not
/// allocate, lock or wait. An effect is prepared and dropped on the game's.
pub trait Effect: Send + Sync + 'static {
    /// Called once before the first frames. This is the place to allocate.
    fn prepare(&mut self, _sample_rate: u32) {}

    /// Changes the next frames in place. A mono sound comes with both sides equal.
    fn process(&mut self, frames: &mut [Frame]);

    /// Sets a parameter to a finite value. Starting values come before [`prepare`](Self::prepare).
    fn set(&mut self, _parameter: usize, _value: f32) {}
}

/// Zero for what is far too faint to hear. Feedback would otherwise decay into denormal numbers,
/// which many processors are very slow at.
#[inline(always)]
fn flushed(sample: f32) -> f32 {
    if sample.abs() < 1e-15 { 0.0 } else { sample }
}
