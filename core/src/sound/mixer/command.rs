//! What passes between the remote and the mixer.

use alloc::boxed::Box;

use super::chain::Chain;
use super::fader::Fader;
use super::{Bus, Channel, Loop};
use crate::sound::effect::Effect;

/// What a channel follows, until it is told otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    /// The finite factors of the left and the right side, besides the fader's.
    pub gains: [f32; 2],
    /// The factor of speed.
    pub pitch: f32,
    /// The coefficient of a low-pass filter, at the mixer's rate, from 0 to 1. 1 is none.
    pub muffle: f32,
    /// Whether it holds its place, in silence.
    pub paused: bool,
    /// What it repeats.
    pub looping: Option<Loop>,
}

impl Default for Controls {
    fn default() -> Self {
        Self { gains: [1.0; 2], pitch: 1.0, muffle: 1.0, paused: false, looping: None }
    }
}

/// A change of volume in a straight line. Volumes are kept between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fade {
    /// Where it starts, if not at the present volume.
    pub from: Option<f32>,
    /// Where it ends.
    pub to: f32,
    /// How long it takes.
    pub seconds: f32,
}

/// What only a channel can be told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Follow these.
    Controls(Controls),
    /// Go on from this frame.
    Seek(u32),
    /// End as soon as no fade is under way.
    StopAfterFade,
    /// End.
    Stop,
}

/// What has a fader and effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The channel of this number.
    Channel(usize),
    /// The bus of this number.
    Bus(usize),
}

/// What a [`Target`] can be told.
pub enum Change {
    /// Move the fader.
    Fade(Fade),
    /// Put an effect that has been prepared, or none, in this slot.
    Effect(usize, Option<Box<dyn Effect>>),
    /// For the effect in this slot, set this parameter.
    Parameter(usize, usize, f32),
    /// Leave this slot out, or put it back.
    Bypass(usize, bool),
}

impl Change {
    /// Gives an effect that is no longer needed.
    pub(super) fn apply(
        self,
        (fader, effects): (&mut Fader, &mut Chain),
        sample_rate: u32,
    ) -> Option<Box<dyn Effect>> {
        let Self::Fade(fade) = self else { return effects.obey(self) };
        fader.start(fade, sample_rate);
        None
    }
}

pub(super) enum Order {
    Bus(Box<Bus>),
    Play(usize, Box<Channel>),
    Command(usize, Command),
    Change(Target, Change),
}

#[expect(dead_code, reason = "the boxes come back only to be dropped")]
pub(super) enum Report {
    Ended(usize, Box<Channel>),
    Spare(Box<dyn Effect>),
}
