//! Music, and the sounds that the rules play.

use alloc::vec::Vec;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::{Screen, Step};

pub const CHOOSE: &str = "sounds/choose.wav";
pub const DOOR: &str = "sounds/door.wav";
pub const EMBER: &str = "sounds/ember.wav";
pub const FIRE: &str = "sounds/fire.wav";
pub const HIT: &str = "sounds/hit.wav";
pub const HURT: &str = "sounds/hurt.wav";
pub const IGNITE: &str = "sounds/ignite.wav";
pub const JUMP: &str = "sounds/jump.wav";
pub const LAND: &str = "sounds/land.wav";
pub const MOVE: &str = "sounds/move.wav";
pub const SHADE: &str = "sounds/shade.wav";
pub const STEP: &str = "sounds/step.wav";
pub const SWING: &str = "sounds/swing.wav";

/// Keeps them loaded, so that no frame of play waits for the memory stick.
#[derive(Resource)]
struct Kept(#[expect(dead_code, reason = "holding them is its job")] Vec<AssetKey<Sound>>);

#[derive(Component)]
struct Music;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (keep, nocturne))
        .add_systems(OnEnter(Screen::End), closing)
        .add_systems(OnExit(Screen::End), (fade, nocturne).chain())
        .add_systems(Update, click.in_set(Step::Menus));
    for (flow, volume) in [(Flow::Paused, 0.35), (Flow::Playing, 1.0)] {
        app.add_systems(OnEnter(flow), move |mut audio: ResMut<Audio>| {
            _ = audio.master().fade_to(volume, 0.3)
        });
    }
}

fn keep(mut commands: Commands, mut library: ResMut<Library<Sound>>, mut audio: ResMut<Audio>) {
    let all = [CHOOSE, DOOR, EMBER, FIRE, HIT, HURT, IGNITE, JUMP, LAND, MOVE, SHADE, STEP, SWING];
    commands.insert_resource(Kept(all.map(|path| library.load(path)).into()));
    audio.voice_limit = 12;
}

fn music(path: &str) -> Voice {
    Voice::streamed(path).with_volume(0.55).with_priority(10)
}

fn nocturne(mut commands: Commands) {
    commands.spawn((Music, music("sounds/music.ogg").looped().fading_in(1.0)));
}

fn fade(mut playing: Query<&mut Voice, With<Music>>) {
    playing.iter_mut().for_each(|mut voice| voice.fade_out(0.8));
}

fn closing(mut commands: Commands, playing: Query<&mut Voice, With<Music>>) {
    fade(playing);
    commands.spawn((Music, music("sounds/end.ogg")));
}

fn click(
    mut commands: Commands,
    mut moved: MessageReader<MenuMoved>,
    mut chosen: MessageReader<MenuChosen>,
) {
    for path in moved.read().map(|_| MOVE).chain(chosen.read().map(|_| CHOOSE)) {
        commands.spawn(Voice::new(path).with_volume(0.6));
    }
}
