//! Logs what a fixed piece of work takes in a frame: in silence, and then beside the voices of
//! `./dev bench audio`. The difference is what the threads of sound have taken from the game.

#![no_std]

extern crate alloc;

use alloc::format;
use core::hint::black_box;
use core::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_chrysalis::audio::{SoundPlugin, SoundSource, SoundSystems};
use bevy_chrysalis::platform::{heap, run};
use bevy_chrysalis::prelude::*;

const VOICES: usize = 16;
/// A number is the folder of the voices. The last case adds to the one before.
const CASES: [&str; 4] = ["silent", "44100", "22050", "reverb"];
/// Frames in which sounds load, and frames that count.
const WARM_UP: u32 = 30;
const FRAMES: u32 = 240;
/// About half a frame.
const WORK: u32 = 400_000;
/// The seconds by which the music may seem to be off the clock: a frame and a buffer at each end.
const DRIFT: f32 = 0.1;

fn main() -> AppExit {
    run(|app| {
        app.add_plugins(SoundPlugin::default())
            .init_resource::<Tally>()
            .add_systems(Update, (orbit, measure))
            .add_systems(
                PostUpdate,
                (
                    begin.after(TransformSystems::Propagate).before(SoundSystems),
                    end.after(SoundSystems),
                ),
            );
    })
}

#[derive(Resource, Default)]
struct Tally {
    frame: u32,
    begun: Option<Instant>,
    /// Of the fixed work, and of the plugin's system.
    work: Duration,
    system: Duration,
    /// When the frames began to count.
    since: Duration,
    allocations: usize,
    /// In seconds: where the music was in the last frame, and how much of it has played.
    position: f32,
    played: f32,
}

impl Tally {
    fn follow(&mut self, music: &Voice) {
        let step = music.position() - core::mem::replace(&mut self.position, music.position());
        let length = music.format().map_or(0.0, |format| format.seconds());
        self.played += if step < 0.0 { step + length } else { step };
    }
}

/// All stay within range, where each is resampled, muffled and panned.
fn orbit(mut emitters: Query<&mut Transform, With<SoundEmitter>>) {
    let turn = Quat::from_xyzw(0.0, 0.01, 0.0, 0.999_95);
    emitters.iter_mut().for_each(|mut place| place.translation = turn * place.translation);
}

fn begin(mut tally: ResMut<Tally>) {
    tally.begun = Some(Instant::now());
}

fn end(mut tally: ResMut<Tally>) {
    let taken = tally.begun.map_or(Duration::ZERO, |begun| begun.elapsed());
    tally.system += taken;
}

fn measure(
    mut commands: Commands,
    (mut tally, mut audio, time): (ResMut<Tally>, ResMut<Audio>, Res<Time<Real>>),
    voices: Query<(Entity, &Voice)>,
    mut exit: MessageWriter<AppExit>,
) {
    let (case, frame) =
        (tally.frame / (WARM_UP + FRAMES + 1), tally.frame % (WARM_UP + FRAMES + 1));
    tally.frame += 1;
    let Some(&name) = CASES.get(case as usize) else {
        exit.write(AppExit::Success);
        return;
    };
    let music = voices.iter().find(|(_, voice)| matches!(voice.source(), SoundSource::Stream(_)));
    music.into_iter().for_each(|(_, voice)| tally.follow(voice));
    match frame {
        0 if name == "reverb" => _ = audio.master().effects.insert(0, Reverb::new(0.5, 0.3)),
        0 if name != "silent" => {
            voices.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
            commands.spawn(Voice::streamed("music.wav").looped());
            for index in 0..VOICES {
                let voice = Voice::new(format!("{name}/{index}.wav")).looped().with_volume(0.1);
                let place = Transform::from_xyz(3.0 + index as f32, 0.0, index as f32 - 8.0);
                commands.spawn((
                    voice.with_pitch(0.92 + 0.01 * index as f32 + 0.005),
                    SoundEmitter::new(1.0, 30.0),
                    place,
                ));
            }
        }
        ..WARM_UP => {}
        WARM_UP => {
            *tally = Tally {
                frame: tally.frame,
                since: time.elapsed(),
                allocations: heap().allocations,
                position: tally.position,
                ..default()
            }
        }
        _ => {
            let start = Instant::now();
            (0..WORK).for_each(|step| _ = black_box(step));
            tally.work += start.elapsed();
        }
    }
    if frame == WARM_UP + FRAMES {
        // A mixer or a stream that fell behind would look cheap.
        let (played, elapsed) = (tally.played, (time.elapsed() - tally.since).as_secs_f32());
        assert!(
            name == "silent" || (played - elapsed).abs() < DRIFT,
            "{name}: {played} s of music in {elapsed} s"
        );
        let moving = voices.iter().filter(|(_, voice)| voice.position() > 0.0).count();
        for (figure, value) in [
            ("allocations", (heap().allocations - tally.allocations) as u128),
            ("work", tally.work.as_micros()),
            ("system", tally.system.as_micros()),
            ("elapsed", (time.elapsed() - tally.since).as_micros()),
            ("voices", moving as u128),
        ] {
            log::info!("{name}/{figure} = {value}");
        }
    }
}
