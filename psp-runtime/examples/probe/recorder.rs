//! Plays the band, and writes what the console was given to play.

use alloc::vec::Vec;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use chrysalis_audio::{SoundPlugin, Voice, VoiceEnded};
use chrysalis_psp_runtime::{SoundTap, heap};
use log::info;
use rtrb::RingBuffer;

use crate::band::{FRAMES, band};
use crate::console;

pub fn recorder(app: &mut App) {
    let (tap, heard) = RingBuffer::new(FRAMES);
    let (mut heard, mut frames) = (SyncCell::new(heard), Vec::with_capacity(2 * FRAMES));
    let (mut begun, mut allocations) = (0.0, 0);
    let record = move |time: Res<Time<Real>>, mut commands: Commands| {
        let before = frames.len();
        while let Ok(frame) = heard.get().pop() {
            frames.extend(
                (frames.len() < FRAMES && (frame != [0; 2] || !frames.is_empty())).then_some(frame),
            );
        }
        let passed = |count| before < count && count <= frames.len();
        if passed(1) {
            begun = time.elapsed_secs();
        }
        // By now the one-shot has ended, and the rest go on.
        if passed(FRAMES / 2) {
            allocations = heap().allocations;
        }
        if passed(FRAMES) {
            info!("allocations = {}", heap().allocations - allocations);
            info!("seconds = {}", time.elapsed_secs() - begun);
            console::save(c"sound.raw", bytemuck::cast_slice(&frames));
            for path in ["missing.wav", "damaged.wav"] {
                commands.spawn(Voice::streamed(path).with_pitch(4.0));
            }
        }
    };
    app.insert_resource(SoundTap(SyncCell::new(tap)))
        .add_plugins((SoundPlugin::default(), band))
        .add_systems(Update, (record, report_ends));
}

fn report_ends(
    mut ends: MessageReader<VoiceEnded>,
    mut count: Local<u32>,
    mut exit: MessageWriter<AppExit>,
) {
    for end in ends.read() {
        info!("ended = {:?}", end.cause);
        *count += 1;
    }
    if *count == 3 {
        exit.write(AppExit::Success);
    }
}
