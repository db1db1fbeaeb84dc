//! Buses, and what holds for all voices.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use bevy::prelude::*;
use chrysalis_asset::Problems;
use chrysalis_core::sound::mixer::{BUSES, Remote, Target};
use chrysalis_core::{Diagnostic, Place};

use crate::Effects;
use crate::volume::Volume;

/// The sum of some voices, or of everything.
#[derive(Clone, Debug)]
pub struct Bus {
    /// Pauses all its voices. Its effects ring on.
    pub paused: bool,
    /// They come before its volume.
    pub effects: Effects,
    volume: Volume,
}

impl Default for Bus {
    fn default() -> Self {
        Self { paused: false, effects: Effects::default(), volume: Volume::new(1.0) }
    }
}

impl Bus {
    /// Its volume, or that which it is fading to.
    pub fn volume(&self) -> f32 {
        self.volume.target()
    }

    /// Sets its volume, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) -> &mut Self {
        self.volume = Volume::new(volume);
        self
    }

    /// Takes its volume to another, in a straight line.
    pub fn fade_to(&mut self, volume: f32, seconds: f32) -> &mut Self {
        self.volume.fade_to(volume, seconds);
        self
    }
}

#[derive(Debug, Default)]
struct Entry {
    name: String,
    bus: Bus,
    sent: Effects,
}

/// The buses, and the limit on voices.
///
/// It mirrors the mixer, so there is no other to put in its place:
///
/// ```compile_fail,E0599
/// let audio = chrysalis_audio::Audio::default();
/// ```
#[derive(Resource, Debug)]
pub struct Audio {
    /// The most voices that have a channel at once: 64 by default, and never more than 512.
    pub voice_limit: usize,
    pub(crate) playing: usize,
    /// The master, which has no name, and then the others, as the mixer numbers them.
    buses: Vec<Entry>,
    /// Those that the mixer has been asked for.
    opened: usize,
}

impl Audio {
    pub(crate) fn new() -> Self {
        Self { voice_limit: 64, playing: 0, buses: [Entry::default()].into(), opened: 1 }
    }

    /// The bus that everything goes through.
    pub fn master(&mut self) -> &mut Bus {
        &mut self.buses[0].bus
    }

    /// The bus of this name, which is made if need be. There can be 63.
    pub fn bus(&mut self, name: &str) -> &mut Bus {
        let index = self.index_of(name);
        &mut self.buses[index].bus
    }

    /// The number of voices that had a channel at the end of the last frame.
    pub fn voices(&self) -> usize {
        self.playing
    }

    pub(crate) fn index_of(&mut self, name: &str) -> usize {
        self.buses.iter().position(|entry| entry.name == name).unwrap_or_else(|| {
            self.buses.push(Entry { name: name.into(), ..default() });
            self.buses.len() - 1
        })
    }

    /// What a bus does to its voices: its volume against the master's, and whether it holds them.
    pub(crate) fn influence(&self, index: usize) -> (f32, bool) {
        let (master, bus) = (&self.buses[0].bus, &self.buses[index].bus);
        (if index == 0 { 1.0 } else { bus.volume.loudest() }, bus.paused || master.paused)
    }

    /// Takes in what has happened in the mixer.
    pub(crate) fn follow(&mut self, remote: &Remote, problems: &mut Problems) {
        for (index, Entry { bus, .. }) in self.buses.iter_mut().enumerate() {
            bus.volume.follow(Some((Target::Bus(index), remote)));
            bus.effects.report(problems);
        }
    }

    pub(crate) fn send(&mut self, remote: &mut Remote, problems: &mut Problems) {
        for Entry { name, .. } in &self.buses[self.opened..] {
            if remote.add_bus().is_none() {
                let cause =
                    format!("there are {} others, so its voices go to the master", BUSES - 1);
                let warning = Diagnostic::warning("over-limit", Place::File, cause);
                problems.report(&format!("the bus \"{name}\""), warning);
            }
        }
        self.opened = self.buses.len();
        for (index, Entry { bus, sent, .. }) in self.buses.iter_mut().enumerate().take(BUSES) {
            bus.volume.send(Target::Bus(index), remote);
            bus.effects.send(sent, Target::Bus(index), remote);
        }
    }
}
