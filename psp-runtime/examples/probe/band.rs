//! Sounds that use every part of the mixer. The tests play the same on the desktop.

use bevy::prelude::*;
use chrysalis_audio::*;

/// What is compared: 1.2 seconds, which is more than a stream reads ahead.
pub const FRAMES: usize = 52_000;

pub fn band(app: &mut App) {
    app.add_systems(Startup, set_up).add_systems(Update, count_in);
}

fn set_up(mut commands: Commands, mut audio: ResMut<Audio>) {
    audio.master().paused = true;
    audio.master().effects.insert(0, Limiter::new(0.5));
    audio.bus("room").set_volume(0.8).effects.insert(0, Reverb::new(0.5, 0.3));

    let mut music = Voice::streamed("Music.wav").looped().with_pan(0.3);
    music.loop_points = Some(5000..30_001);
    commands.spawn(music.with_effect(0, HighPass::at(50.0)));
    let engine = Voice::new("mono.wav").looped().with_pitch(1.3).fading_in(0.4);
    commands.spawn((engine, SoundEmitter::new(1.0, 9.0), Transform::from_xyz(-3.0, 1.0, -2.0)));
    let shot = Voice::new("mono.wav").on_bus("room").with_volume(decibels(-3.0));
    commands.spawn(shot.with_effect(0, LowPass::at(900.0)).with_effect(1, Echo::new(0.05, 0.5)));
}

/// Starts them together, some frames after all are ready, so that the stream has been read into.
fn count_in(voices: Query<&Voice>, mut audio: ResMut<Audio>, mut beats: Local<u32>) {
    *beats += u32::from(voices.iter().all(|voice| voice.status() != VoiceStatus::Loading));
    audio.master().paused = *beats < 4;
}
