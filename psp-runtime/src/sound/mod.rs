//! Runs the mixer, and reads streams, each on a thread of its own.

mod streams;

use core::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use chrysalis_asset::Problems;
use chrysalis_audio::Link;
use chrysalis_core::sound::mixer::Mixer;
use chrysalis_core::sound::{BASE_RATE, PSP_STREAMS, to_i16};
use chrysalis_core::{Diagnostic, Place};
use rtrb::Producer;

use crate::fatal;
use crate::firmware::speaker::{FRAMES, Speaker};
use crate::firmware::{halt, thread};
use crate::pack::Contents;

/// Above the game's and the streams', and below the Home menu's, which must work even if an effect hangs.
const PRIORITY: i32 = 18;
/// Generous, since a game's own effects run on it.
const STACK_BYTES: i32 = 64 * 1024;
const BUFFER_TIME: Duration = Duration::from_micros(FRAMES as u64 * 1_000_000 / BASE_RATE as u64);

/// Gets a copy of what the console is given to play, for as long as it has room. Insert it before
/// the first sound.
#[derive(Resource)]
pub struct SoundTap(pub SyncCell<Producer<[i16; 2]>>);

pub fn install(app: &mut App) {
    app.add_systems(Last, start.run_if(Link::is_wanted));
}

fn start(world: &mut World) {
    let ((mixer, remote), speaker) = (Mixer::new(BASE_RATE), Speaker::new());
    if !speaker.is_open() {
        let cause = "the firmware has no audio channel to give, so the game goes on in silence";
        let warning = Diagnostic::warning("no-audio-device", Place::File, cause);
        world.resource_mut::<Problems>().report("audio", warning);
    }
    let tap = world.remove_resource::<SoundTap>().map(|tap| SyncCell::to_inner(tap.0));
    if !thread::spawn_with(c"mixer", PRIORITY, STACK_BYTES, move || mix(mixer, speaker, tap)) {
        fatal("Out of memory", format_args!("The firmware refused a thread for sound."));
    }
    let streams = streams::reader(world.resource::<Contents>().clone());
    world.insert_resource(Link::new(remote, streams).with_stream_limit(PSP_STREAMS));
}

fn mix(mut mixer: Mixer, mut speaker: Speaker, mut tap: Option<Producer<[i16; 2]>>) {
    let mut frames = [[0.0; 2]; FRAMES];
    while !halt::is_halted() {
        mixer.mix(&mut frames);
        let played = speaker.play(|samples| {
            for (sample, frame) in samples.iter_mut().zip(&frames) {
                *sample = frame.map(to_i16);
            }
            _ = tap.as_mut().map(|tap| tap.push_partial_slice(samples));
        });
        if !played {
            thread::sleep(BUFFER_TIME);
        }
    }
}
