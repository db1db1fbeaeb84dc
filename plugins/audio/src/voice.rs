//! A sound that plays.

use alloc::string::String;
use core::fmt;
use core::ops::Range;

use bevy::prelude::*;
use chrysalis_core::level;
use chrysalis_core::sound::SoundFormat;
use chrysalis_core::sound::effect::Effect;

use crate::channels::Channel;
use crate::space::Placement;
use crate::supply::Supply;
use crate::volume::Volume;
use crate::{Effects, SoundSource};

/// Plays a sound. **When it ends, its entity is despawned**, unless it is [`kept`](Self::kept).
///
/// So the entity is the handle: once the sound is over, no query finds it. To follow something, spawn
/// the voice as its child, with a [`SoundEmitter`](crate::SoundEmitter). Despawning, removing or replacing a
/// voice stops it, and like every change to one, does not click. A clone plays from the start.
#[derive(Component, Clone, Debug)]
pub struct Voice {
    /// From -1, the left, to 1. A [`SoundEmitter`](crate::SoundEmitter) takes its place.
    pub pan: f32,
    /// The factor of speed: 2 is an octave up. It is kept between 1/64 and 16.
    pub pitch: f32,
    /// Whether it holds its place, in silence. So does a fade.
    pub paused: bool,
    /// Whether it repeats.
    pub looping: bool,
    /// The frames that repeat. Without them: those that the file names, or else all.
    pub loop_points: Option<Range<u32>>,
    /// When there are too many voices, the lowest priority loses its channel, and then the quietest.
    pub priority: i32,
    /// They end with the sound, so put an echo that should ring on on a bus.
    pub effects: Effects,
    pub(crate) source: SoundSource,
    pub(crate) bus: String,
    pub(crate) volume: Volume,
    pub(crate) kept: bool,
    /// The second to go to.
    pub(crate) seek: Option<f32>,
    pub(crate) stop: Option<Stop>,
    pub(crate) live: Live,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    Now,
    AfterFade,
}

/// What belongs to one playing of a voice, and so not to its clones.
#[derive(Default)]
pub(crate) struct Live {
    /// Higher for later voices. 0 until it has been seen.
    pub serial: u64,
    pub bus: usize,
    pub supply: Supply,
    pub placement: Placement,
    pub channel: Option<Channel>,
    pub frame: u32,
    pub status: VoiceStatus,
}

impl Clone for Live {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Live {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at frame {}", self.status, self.frame)
    }
}

impl Voice {
    /// Plays a sound once, as soon as it has loaded.
    pub fn new(source: impl Into<SoundSource>) -> Self {
        Self {
            pan: 0.0,
            pitch: 1.0,
            paused: false,
            looping: false,
            loop_points: None,
            priority: 0,
            effects: Effects::default(),
            source: source.into(),
            bus: String::new(),
            volume: Volume::new(1.0),
            kept: false,
            seek: None,
            stop: None,
            live: Live::default(),
        }
    }

    /// Plays a file while it is being read, in little memory whatever its length.
    pub fn streamed(path: impl Into<String>) -> Self {
        Self::new(SoundSource::Stream(path.into()))
    }

    /// Sets [`looping`](Self::looping).
    #[must_use]
    pub fn looped(self) -> Self {
        Self { looping: true, ..self }
    }

    /// Sets its [volume](Self::set_volume).
    #[must_use]
    pub fn with_volume(self, volume: f32) -> Self {
        Self { volume: Volume::new(volume), ..self }
    }

    /// Sets [`pan`](Self::pan).
    #[must_use]
    pub fn with_pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Sets [`pitch`](Self::pitch).
    #[must_use]
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Sets [`priority`](Self::priority).
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// [Inserts](Effects::insert) an effect.
    #[must_use]
    pub fn with_effect(mut self, slot: usize, effect: impl Effect + Clone) -> Self {
        self.effects.insert(slot, effect);
        self
    }

    /// Plays through the [bus](crate::Audio::bus) of this name, and not straight into the master.
    #[must_use]
    pub fn on_bus(self, name: impl Into<String>) -> Self {
        Self { bus: name.into(), ..self }
    }

    /// Rises from silence to the volume that has been set so far.
    #[must_use]
    pub fn fading_in(mut self, seconds: f32) -> Self {
        let volume = self.volume();
        self.set_volume(0.0).fade_to(volume, seconds);
        self
    }

    /// When it ends, only this component is removed.
    #[must_use]
    pub fn kept(self) -> Self {
        Self { kept: true, ..self }
    }

    /// Its volume, or that which it is fading to.
    pub fn volume(&self) -> f32 {
        self.volume.target()
    }

    /// Sets its volume, from 0 to 1. [`decibels`](crate::decibels) converts.
    pub fn set_volume(&mut self, volume: f32) -> &mut Self {
        if self.stop.is_none() {
            self.volume = Volume::new(volume);
        }
        self
    }

    /// Takes its volume to another, in a straight line.
    pub fn fade_to(&mut self, volume: f32, seconds: f32) -> &mut Self {
        if self.stop.is_none() {
            self.volume.fade_to(volume, seconds);
        }
        self
    }

    /// Fades to silence, and then stops. From now on its volume cannot be changed.
    pub fn fade_out(&mut self, seconds: f32) {
        self.fade_to(0.0, seconds).stop.get_or_insert(Stop::AfterFade);
    }

    /// Ends it.
    pub fn stop(&mut self) {
        self.stop = Some(Stop::Now);
    }

    /// Goes on from this second of the sound, or from its end.
    pub fn seek(&mut self, seconds: f32) -> &mut Self {
        self.seek = Some(if seconds > 0.0 { seconds } else { 0.0 });
        self
    }

    /// The second of the sound that the mixer had reached in the last frame.
    pub fn position(&self) -> f32 {
        let played = self.format().map(|own| self.live.frame as f32 / own.sample_rate as f32);
        self.seek.or(played).unwrap_or(0.0)
    }

    /// The sound's length and layout, once it has loaded.
    pub fn format(&self) -> Option<&SoundFormat> {
        self.live.supply.format.as_ref()
    }

    /// What it was doing in the last frame.
    pub fn status(&self) -> VoiceStatus {
        self.live.status
    }

    /// What it plays.
    pub fn source(&self) -> &SoundSource {
        &self.source
    }
}

impl From<&level::Sound> for Voice {
    fn from(sound: &level::Sound) -> Self {
        let source = if sound.stream { SoundSource::Stream } else { SoundSource::Path };
        Self {
            pan: sound.pan,
            pitch: sound.pitch,
            looping: sound.looping,
            loop_points: sound.loop_points.clone(),
            priority: sound.priority,
            bus: sound.bus.clone().unwrap_or_default(),
            volume: Volume::new(sound.volume),
            ..Self::new(source(sound.file.clone()))
        }
    }
}

/// What a [`Voice`] is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VoiceStatus {
    /// Its sound, or the audio device, is not ready yet.
    #[default]
    Loading,
    /// It has a channel, and moves on.
    Playing,
    /// It has a channel, but it or its bus is paused.
    Paused,
    /// It has lost its channel, and loops or is disabled. It goes on from there when it can have one.
    Waiting,
}

/// A [`Voice`] is over. It is sent once, and by then the voice is gone.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VoiceEnded {
    /// The entity that it was on.
    pub entity: Entity,
    /// Why.
    pub cause: EndCause,
}

/// Why a [`Voice`] is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EndCause {
    /// It reached the end of its sound.
    Finished,
    /// It was stopped or faded out; or despawned, removed or replaced while it had a channel.
    Stopped,
    /// There were too many voices.
    Stolen,
    /// Its file is missing or damaged, and a `Problem` says so.
    Failed,
}
