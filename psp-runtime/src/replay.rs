//! Plays `replay.ron`, if it is beside the EBOOT, and writes what its frames took to `replay.txt`.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;
use core::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use chrysalis_gameplay::Flow;
use chrysalis_input::{Recording, Tape};

use crate::fatal;
use crate::file::{self, File, FileError, Mode};
use crate::firmware::heap::heap;
use crate::firmware::screen::Screen;
use crate::render::Renderer;
use crate::saves::read_whole;

const RECORDING: &str = "replay.ron";
const REPORT: &str = "replay.txt";
/// With this file there, frames are made but not drawn, which takes an emulator most of its time.
const BLIND: &str = "replay.blind";
const MAX_BYTES: usize = 1 << 20;
/// The frames and levels that there is room to note, which is set aside so that the heap's use is the game's.
const MAX_FRAMES: usize = 1 << 15;
const MAX_LEVELS: usize = 256;

#[derive(Resource)]
struct Figures {
    start: Instant,
    /// The time that the processor had worked by the end of the last frame.
    worked: Duration,
    /// In microseconds, for each frame in which no level was loading.
    frames: Vec<u32>,
    /// The heap's use as each level began.
    levels: Vec<usize>,
    most_used: usize,
    /// The last frame's.
    flow: Flow,
}

/// Says whether there is a recording.
pub fn insert(app: &mut App) -> bool {
    let refuse = |why: &dyn core::fmt::Display| -> ! {
        fatal("The recording cannot be played", format_args!("{why}"))
    };
    let bytes = match read_whole(RECORDING, MAX_BYTES) {
        Err(FileError::NOT_FOUND) => return false,
        read => read.unwrap_or_else(|why| refuse(&format_args!("{RECORDING}: {why}"))),
    };
    let recording = Recording::read(&bytes).unwrap_or_else(|why| refuse(&why.in_file(RECORDING)));
    app.insert_resource(Figures {
        start: Instant::now(),
        worked: Duration::ZERO,
        frames: Vec::with_capacity(recording.frames().min(MAX_FRAMES as u64) as usize),
        levels: Vec::with_capacity(MAX_LEVELS),
        most_used: 0,
        flow: Flow::Playing,
    })
    .insert_resource(Tape::play(recording))
    .add_systems(Last, measure.run_if(resource_exists::<Figures>));
    if File::open(BLIND).is_ok() {
        app.add_systems(Startup, |mut renderer: ResMut<Renderer<Screen>>| {
            renderer.device().blind = true
        });
    }
    true
}

fn measure(
    mut commands: Commands,
    (mut figures, mut renderer): (ResMut<Figures>, ResMut<Renderer<Screen>>),
    (tape, flow): (Res<Tape>, Res<State<Flow>>),
) {
    let (worked, used) =
        (figures.start.elapsed().saturating_sub(renderer.device().waited()), heap().used);
    let busy = worked.saturating_sub(core::mem::replace(&mut figures.worked, worked));
    let was_loading = core::mem::replace(&mut figures.flow, **flow) == Flow::Loading;
    figures.most_used = figures.most_used.max(used);
    if *flow != Flow::Loading && was_loading && figures.levels.len() < MAX_LEVELS {
        figures.levels.push(used);
    }
    if *flow != Flow::Loading && !tape.is_waiting() && figures.frames.len() < MAX_FRAMES {
        figures.frames.push(busy.as_micros() as u32);
    }
    if tape.has_ended() {
        if let Err(why) = file::write(REPORT, Mode::Replace, figures.report().as_bytes()) {
            log::warn!("{REPORT}: {why}");
        }
        commands.remove_resource::<Figures>();
    }
}

impl Figures {
    fn report(&mut self) -> String {
        let slowest = (0..self.frames.len()).max_by_key(|&frame| self.frames[frame]).unwrap_or(0);
        self.frames.sort_unstable();
        let rank =
            |percent: usize| self.frames.get(self.frames.len().saturating_sub(1) * percent / 100);
        let mut text = String::new();
        _ = writeln!(text, "frames = {}", self.frames.len());
        for (name, percent) in [("median", 50), ("p99", 99), ("worst", 100)] {
            _ = writeln!(text, "{name}_microseconds = {}", rank(percent).unwrap_or(&0));
        }
        _ = writeln!(text, "worst_frame = {slowest}");
        _ = writeln!(
            text,
            "heap_bytes = {}\nmost_used_bytes = {}",
            heap().capacity,
            self.most_used
        );
        _ = writeln!(text, "used_bytes_by_level = {:?}", self.levels);
        text
    }
}
