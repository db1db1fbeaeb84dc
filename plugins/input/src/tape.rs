//! Records input, or plays it back.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use chrysalis_asset::Loading;

use crate::recording::Run;
use crate::{Actions, Recording};

/// The still frames after the last file has arrived. Platforms take different numbers of frames to
/// load, and these let the game's states come to the same point on each.
const SETTLING_FRAMES: u8 = 8;

/// While this resource exists, input is recorded or played back. Insert it before the first frame.
///
/// It sets the length of each frame. While files load, time stands still and input is not read,
/// so a game that depends on nothing else does the same each time.
#[derive(Resource, Debug)]
pub struct Tape {
    recording: Recording,
    mode: Mode,
    /// The number of still frames to come, this one included.
    still: u8,
    /// Whether the next frame is to wait as if a file were loading.
    held: bool,
    /// The value that the recording has reached for each action.
    values: BTreeMap<String, [f32; 2]>,
}

#[derive(Debug, PartialEq)]
enum Mode {
    /// With the start of the last frame.
    Record(Option<Instant>),
    /// With the run that comes next, and the frames of it that have been played.
    Play(usize, u32),
    Ended,
}

impl Tape {
    /// Records the actions from now on.
    pub fn record() -> Self {
        Self::new(default(), Mode::Record(None))
    }

    /// Plays a recording in place of the devices, one of its frames for each of the app's. After
    /// the last, the devices are read again.
    pub fn play(recording: Recording) -> Self {
        Self::new(recording, Mode::Play(0, 0))
    }

    /// What it plays, or what it has recorded so far.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Whether it has played its last frame.
    pub fn has_ended(&self) -> bool {
        match self.mode {
            Mode::Record(_) => false,
            Mode::Play(run, _) => run == self.recording.runs.len(),
            Mode::Ended => true,
        }
    }

    /// Whether this frame waits for files, and so is not one of the recording's.
    pub fn is_waiting(&self) -> bool {
        self.still > 0
    }

    /// Has the next frame wait as if a file were loading, for other work that takes a varying number of frames.
    pub fn hold(&mut self) {
        self.held = true;
    }

    fn new(recording: Recording, mode: Mode) -> Self {
        Self { recording, mode, still: SETTLING_FRAMES, held: false, values: default() }
    }

    /// The length of the frame that begins, or `None` once the tape has ended.
    fn next_frame(&mut self, loading: bool, fixed: Option<Duration>) -> Option<Duration> {
        if self.has_ended() {
            (self.mode, self.still) = (Mode::Ended, 0);
        }
        let length = match &mut self.mode {
            Mode::Record(start) => {
                let now = Instant::now();
                let measured = start.replace(now).map(|before| now - before).unwrap_or_default();
                fixed.unwrap_or(measured).min(Duration::from_secs(1))
            }
            Mode::Play(run, _) => Duration::from_nanos(self.recording.runs[*run].nanos.into()),
            Mode::Ended => return None,
        };
        self.still = if core::mem::take(&mut self.held) || loading {
            SETTLING_FRAMES
        } else {
            self.still.saturating_sub(1)
        };
        Some(if self.still > 0 { Duration::ZERO } else { length })
    }

    /// Sets the actions, unless that is left to the devices.
    pub(crate) fn drive(&mut self, actions: &mut Actions, paused: bool) -> bool {
        match &mut self.mode {
            _ if self.still > 0 => {}
            Mode::Play(index, played) if let Some(run) = self.recording.runs.get(*index) => {
                for (name, value) in run.set.iter().filter(|_| *played == 0) {
                    actions.state_mut(name).value = (*value).into();
                }
                actions.pointer = run.pointer.map(Vec2::from);
                *played += 1;
                if *played == run.frames {
                    (*index, *played) = (*index + 1, 0);
                }
            }
            _ => return false,
        }
        actions.states.iter_mut().for_each(|state| state.set(state.value, paused));
        actions.last_pressed = None;
        true
    }

    pub(crate) fn note(&mut self, actions: &Actions, delta: Duration) {
        let Mode::Record(_) = self.mode else { return };
        let changed = actions.states.iter().filter(|state| {
            self.values.get(&state.name).copied().unwrap_or_default() != state.value.to_array()
        });
        let set: BTreeMap<_, _> = changed.map(|it| (it.name.clone(), it.value.into())).collect();
        self.values.extend(set.clone());
        let nanos = u32::try_from(delta.as_nanos()).unwrap_or(u32::MAX);
        let pointer = actions.pointer.map(Into::into);
        match self.recording.runs.last_mut() {
            Some(run) if set.is_empty() && (run.nanos, run.pointer) == (nanos, pointer) => {
                run.frames += 1
            }
            _ => self.recording.runs.push(Run { frames: 1, nanos, set, pointer }),
        }
    }
}

/// The clock that the app had before the tape took it.
#[derive(Resource)]
pub(crate) struct OwnClock(TimeUpdateStrategy);

pub(crate) fn is_in_use(tape: Option<Res<Tape>>, own: Option<Res<OwnClock>>) -> bool {
    own.is_some() || tape.is_some_and(|tape| tape.mode != Mode::Ended)
}

pub(crate) fn set_clock(world: &mut World) {
    if !world.contains_resource::<OwnClock>() {
        let own = world.remove_resource::<TimeUpdateStrategy>().unwrap_or_default();
        world.insert_resource(OwnClock(own));
    }
    let loading = !world.resource::<Loading>().is_done();
    let fixed = match world.resource::<OwnClock>().0 {
        TimeUpdateStrategy::ManualDuration(length) => Some(length),
        _ => None,
    };
    let length =
        world.get_resource_mut::<Tape>().and_then(|mut tape| tape.next_frame(loading, fixed));
    let clock = match length {
        Some(length) => TimeUpdateStrategy::ManualDuration(length),
        None => world.remove_resource::<OwnClock>().map(|own| own.0).unwrap_or_default(),
    };
    world.insert_resource(clock);
}
