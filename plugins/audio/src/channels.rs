//! Which voice has which of the mixer's channels, and what it has told it.

use alloc::vec::Vec;

use bevy::prelude::*;
use chrysalis_core::sound::effect::coefficient_at;
use chrysalis_core::sound::mixer::{Command, Controls, Loop, Remote, Source, Stamp, Target};
use chrysalis_core::sound::{SoundFormat, gain};

use crate::voice::Stop;
use crate::{Effects, Voice};

const PITCHES: [f32; 2] = [1.0 / 64.0, 16.0];

/// A voice's side of its channel.
pub(crate) struct Channel {
    index: usize,
    controls: Controls,
    effects: Effects,
    stop: Option<Stop>,
    /// Before this, the mixer's position is not yet this voice's.
    moved: Stamp,
}

impl Channel {
    pub fn target(&self) -> Target {
        Target::Channel(self.index)
    }
}

struct Owner {
    entity: Entity,
    serial: u64,
    /// Whether its voice has been found in this frame.
    seen: bool,
    ended: bool,
}

/// What has become of a voice's channel.
pub(crate) enum Tenure {
    None,
    Held,
    Ended,
}

/// By the mixer's numbers. A channel that is only fading out has no owner.
#[derive(Default)]
pub(crate) struct Channels(Vec<Option<Owner>>);

impl Channels {
    pub fn begin_frame(&mut self, remote: &mut Remote) {
        self.0.iter_mut().flatten().for_each(|owner| owner.seen = false);
        while let Some(index) = remote.ended() {
            self.0[index].iter_mut().for_each(|owner| owner.ended = true);
        }
    }

    /// Also brings the voice's position up to date.
    pub fn claim(&mut self, entity: Entity, voice: &mut Voice, remote: &Remote) -> Tenure {
        let live = &mut voice.live;
        let Some(channel) = &live.channel else { return Tenure::None };
        let place = self.0.get_mut(channel.index).and_then(Option::as_mut);
        // A voice that was out of the world for a frame has lost it.
        let Some(owner) = place.filter(|owner| owner.serial == live.serial) else {
            live.channel = None;
            live.supply.close();
            return Tenure::None;
        };
        (owner.entity, owner.seen) = (entity, true);
        if owner.ended {
            (self.0[channel.index], live.channel) = (None, None);
            return Tenure::Ended;
        }
        live.frame = remote.position(channel.index, channel.moved).unwrap_or(live.frame);
        Tenure::Held
    }

    /// Stops the channels whose voices are gone, and gives the entities that those were on.
    pub fn release_unclaimed(&mut self, remote: &mut Remote, mut each: impl FnMut(Entity)) {
        for (index, place) in self.0.iter_mut().enumerate() {
            if let Some(Owner { entity, ended, .. }) = place.take_if(|owner| !owner.seen) {
                each(entity);
                if !ended {
                    remote.command(index, Command::Stop);
                }
            }
        }
    }

    pub fn release(&mut self, voice: &mut Voice, remote: &mut Remote) {
        voice.live.supply.close();
        if let Some(Channel { index, .. }) = voice.live.channel.take() {
            self.0[index] = None;
            remote.command(index, Command::Stop);
        }
    }

    /// Gives a voice a channel. The mixer must have one.
    pub fn start(
        &mut self,
        entity: Entity,
        voice: &mut Voice,
        held: bool,
        source: Source,
        remote: &mut Remote,
    ) {
        let controls = controls(voice, source.format(), held, remote.sample_rate());
        take_seek(voice);
        let Some(index) = remote.play(source, voice.live.frame, voice.live.bus, controls) else {
            return;
        };
        voice.volume.restate();
        self.0.resize_with(self.0.len().max(index + 1), || None);
        self.0[index] = Some(Owner { entity, serial: voice.live.serial, seen: true, ended: false });
        let (effects, moved) = (Effects::default(), remote.stamp());
        voice.live.channel = Some(Channel { index, controls, effects, stop: None, moved });
        steer(voice, held, remote);
    }
}

/// Tells a voice's channel what has changed. `held` says that its bus is paused.
pub(crate) fn steer(voice: &mut Voice, held: bool, remote: &mut Remote) {
    let Some(format) = voice.format() else { return };
    let (wanted, seek) = (controls(voice, format, held, remote.sample_rate()), take_seek(voice));
    let Some(channel) = &mut voice.live.channel else { return };
    let (index, target) = (channel.index, channel.target());
    if core::mem::replace(&mut channel.controls, wanted) != wanted {
        remote.command(index, Command::Controls(wanted));
    }
    if let Some(frame) = seek {
        remote.command(index, Command::Seek(frame));
        channel.moved = remote.stamp();
    }
    voice.volume.send(target, remote);
    voice.effects.send(&mut channel.effects, target, remote);
    match voice.stop.filter(|&stop| channel.stop.replace(stop) != Some(stop)) {
        Some(Stop::Now) => remote.command(index, Command::Stop),
        Some(Stop::AfterFade) => remote.command(index, Command::StopAfterFade),
        None => {}
    }
}

fn take_seek(voice: &mut Voice) -> Option<u32> {
    let &SoundFormat { sample_rate, frames, .. } = voice.format()?;
    let frame = f64::from(voice.seek.take()?) * f64::from(sample_rate) + 0.5;
    voice.live.frame = frames.min(frame as u32);
    Some(voice.live.frame)
}

fn controls(voice: &Voice, format: &SoundFormat, held: bool, sample_rate: u32) -> Controls {
    let placement = &voice.live.placement;
    let sides = gain::pan(placement.pan.unwrap_or(voice.pan), format.channels);
    let pitch = voice.pitch * placement.pitch;
    Controls {
        gains: sides.map(|side| side * placement.gain),
        pitch: if pitch.is_nan() { 1.0 } else { pitch.clamp(PITCHES[0], PITCHES[1]) },
        muffle: coefficient_at(placement.muffle, sample_rate),
        paused: voice.paused || held,
        looping: Loop::new(format, voice.loop_points.as_ref()).filter(|_| voice.looping),
    }
}
