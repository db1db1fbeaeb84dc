//! Keeps an effect that panics from taking the mixer, and all sound, with it.

use alloc::format;
use alloc::sync::Arc;
use core::sync::atomic::{AtomicBool, Ordering};

use chrysalis_asset::Problems;
use chrysalis_core::sound::Frame;
use chrysalis_core::sound::effect::Effect;
use chrysalis_core::{Diagnostic, Place};

/// How the clones of an effect tell the game that one of them has panicked.
pub(crate) struct Alarm {
    name: &'static str,
    raised: AtomicBool,
}

impl Alarm {
    pub fn report(&self, problems: &mut Problems) {
        if self.raised.load(Ordering::Relaxed) {
            self.raised.store(false, Ordering::Relaxed);
            let cause = format!("the effect {} has panicked, and is left out", self.name);
            problems.report("audio", Diagnostic::warning("effect-panicked", Place::File, cause));
        }
    }
}

/// An effect that does nothing once it has panicked.
#[derive(Clone)]
pub(crate) struct Guarded<E> {
    effect: E,
    broken: bool,
    pub alarm: Arc<Alarm>,
}

impl<E> Guarded<E> {
    pub fn new(effect: E) -> Self {
        let alarm = Alarm { name: core::any::type_name::<E>(), raised: AtomicBool::new(false) };
        Self { effect, broken: false, alarm: Arc::new(alarm) }
    }

    fn attempt(&mut self, work: impl FnOnce(&mut E)) {
        if !self.broken && panics(|| work(&mut self.effect)) {
            self.broken = true;
            self.alarm.raised.store(true, Ordering::Relaxed);
        }
    }
}

impl<E: Effect> Effect for Guarded<E> {
    fn prepare(&mut self, sample_rate: u32) {
        self.attempt(|effect| effect.prepare(sample_rate));
    }

    fn process(&mut self, frames: &mut [Frame]) {
        self.attempt(|effect| effect.process(frames));
    }

    fn set(&mut self, parameter: usize, value: f32) {
        self.attempt(|effect| effect.set(parameter, value));
    }
}

#[cfg(feature = "backend")]
fn panics(work: impl FnOnce()) -> bool {
    std::panic::catch_unwind(core::panic::AssertUnwindSafe(work)).is_err()
}

/// Without `std`, a panic ends the game.
#[cfg(not(feature = "backend"))]
fn panics(work: impl FnOnce()) -> bool {
    work();
    false
}
