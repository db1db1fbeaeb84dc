//! A factor on a state's weight that moves steadily to 0 or 1.

use crate::clock::Ticks;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fade {
    from: f32,
    to: f32,
    elapsed: Ticks,
    duration: Ticks,
}

/// What a fade did during one frame.
pub(crate) struct Stretch {
    /// How long the state played: a fade-out can end it within the frame.
    pub(crate) active: Ticks,
    before: f32,
    after: f32,
    /// The share of that time in which the factor was moving.
    moving: f32,
}

impl Stretch {
    /// The factor's mean over the active time.
    pub(crate) fn mean(&self) -> f32 {
        self.after + (self.before - self.after) / 2.0 * self.moving
    }

    /// The factor at a share of the active time.
    pub(crate) fn at(&self, share: f32) -> f32 {
        if share < self.moving {
            self.before + (self.after - self.before) * share / self.moving
        } else {
            self.after
        }
    }
}

impl Fade {
    pub(crate) const FULL: Self = Self { from: 1.0, to: 1.0, elapsed: 0, duration: 0 };
    pub(crate) const SILENT: Self = Self { from: 0.0, to: 0.0, elapsed: 0, duration: 0 };

    pub(crate) fn value(&self) -> f32 {
        match self.elapsed < self.duration {
            true => {
                self.from
                    + (self.to - self.from) * (self.elapsed as f64 / self.duration as f64) as f32
            }
            false => self.to,
        }
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.to == 0.0
    }

    pub(crate) fn has_left(&self) -> bool {
        self.is_leaving() && self.elapsed >= self.duration
    }

    /// Does nothing if it is already getting there in time, so that a game may ask on every frame.
    pub(crate) fn head_for(&mut self, to: f32, duration: Ticks) {
        if self.to != to || duration < self.duration - self.elapsed {
            *self = Self { from: self.value(), to, elapsed: 0, duration: duration.max(0) };
        }
    }

    pub(crate) fn advance(&mut self, delta: Ticks) -> Stretch {
        let (before, fading) = (self.value(), delta.min(self.duration - self.elapsed));
        self.elapsed += fading;
        let active = if self.is_leaving() { fading } else { delta };
        let moving = if fading == 0 { 0.0 } else { fading as f32 / active as f32 };
        Stretch { active, before, after: self.value(), moving }
    }
}
