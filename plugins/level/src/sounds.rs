//! Turns the `sound` blocks of a level file into voices.

use bevy::prelude::{EntityCommands, Name, Transform};
use chrysalis_audio::{MarkerSounds, SoundEmitter, Voice};
use chrysalis_core::level::Sound;

/// Makes an entity the voice of a sound.
pub(crate) fn voice(mut spawned: EntityCommands, sound: &Sound) {
    spawned.insert((Voice::from(sound), Transform::from_translation(sound.position)));
    spawned.insert_if(SoundEmitter::from(sound), || sound.spatial);
    if let Some(name) = &sound.name {
        spawned.insert(Name::new(name.clone()));
    }
}

/// Gives a model its sounds: as children, or for its markers.
pub(crate) fn of_model(model: &mut EntityCommands, sounds: &[Sound]) {
    let mut cues = None;
    for sound in sounds {
        let Some(marker) = &sound.marker else {
            model.with_children(|model| voice(model.spawn_empty(), sound));
            continue;
        };
        let others: MarkerSounds = cues.take().unwrap_or_default();
        cues = Some(match sound.spatial {
            true => others.with_emitter(marker, sound.into(), sound.into(), sound.position),
            false => others.with(marker, sound.into()),
        });
    }
    if let Some(cues) = cues {
        model.insert(cues);
    }
}
