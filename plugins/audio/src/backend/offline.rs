//! Mixing without a device.

use core::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use chrysalis_core::sound::Frame;
use chrysalis_core::sound::mixer::Mixer;

/// The sound of an app that has [`SoundPlugin::offline`](crate::SoundPlugin::offline).
#[derive(Resource)]
pub struct OfflineMixer(SyncCell<Mixer>);

impl OfflineMixer {
    pub(super) fn new(mixer: Mixer) -> Self {
        Self(SyncCell::new(mixer))
    }

    /// Gives the next frames, which can pass full scale. It waits for streams, so they have no gaps.
    ///
    /// What an update has changed is heard from the next multiple of 256 frames.
    pub fn mix(&mut self, frames: &mut [Frame]) {
        self.0.get().mix_patiently(frames, || std::thread::sleep(Duration::from_micros(200)));
    }
}
