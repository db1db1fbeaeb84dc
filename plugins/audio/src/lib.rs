//! Sound: voices, buses, 3D audio and effects.
//!
//! A [`Voice`] is a sound that plays, as an entity. With a [`SoundEmitter`] it is heard from its transform.
//! [`Audio`] has the buses. Every platform runs the same mixer, and this half decides all that it does.

#![no_std]

extern crate alloc;
#[cfg(feature = "backend")]
extern crate std;

#[cfg(feature = "backend")]
mod backend;
mod bus;
mod channels;
mod conduct;
mod effects;
mod guard;
mod link;
mod markers;
mod sound;
mod space;
mod supply;
mod voice;
mod volume;

use bevy::prelude::*;
use chrysalis_animation::{AnimationMarker, AnimatorSystems};
use chrysalis_asset::LibraryPlugin;
pub use chrysalis_core::sound::effect::{Echo, Effect, HighPass, Limiter, LowPass, Reverb};
pub use chrysalis_core::sound::gain::decibels;
pub use chrysalis_core::sound::{Encoding, Frame, SoundFormat};

#[cfg(feature = "backend")]
pub use backend::OfflineMixer;
pub use bus::{Audio, Bus};
pub use effects::Effects;
#[doc(hidden)]
pub use link::{Feed, Link, StreamRequest};
pub use markers::MarkerSounds;
pub use sound::{Sound, SoundSource};
pub use space::{Listener, SoundEmitter};
pub use voice::{EndCause, Voice, VoiceEnded, VoiceStatus};

/// Plays each [`Voice`]. The audio device is not opened until a sound is loaded or played.
#[derive(Default)]
pub struct SoundPlugin {
    #[cfg(feature = "backend")]
    offline: Option<u32>,
}

#[cfg(feature = "backend")]
impl SoundPlugin {
    /// Opens no device. Sound moves on only as it is taken from the [`OfflineMixer`] resource, at
    /// this many frames a second.
    pub fn offline(sample_rate: u32) -> Self {
        Self { offline: Some(sample_rate) }
    }
}

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        let markers = markers::play
            .run_if(any_with_component::<MarkerSounds>)
            .after(AnimatorSystems::Advance)
            .before(TransformSystems::Propagate);
        let conduct = conduct::conduct
            .in_set(SoundSystems)
            .run_if(resource_exists::<Link>.or_else(any_with_component::<Voice>))
            .after(TransformSystems::Propagate);
        app.add_plugins(LibraryPlugin::<Sound>::default())
            .insert_resource(Audio::new())
            .add_message::<AnimationMarker>()
            .add_message::<VoiceEnded>()
            .add_systems(PostUpdate, (markers, conduct));
        #[cfg(feature = "backend")]
        backend::install(app, self.offline);
    }
}

/// The system in `PostUpdate` that tells the mixer what has changed, once transforms have been
/// propagated. All that one frame does is heard at once.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SoundSystems;
