//! Playing, pausing, and going from one level to the next.

mod screen;

use alloc::string::String;

use bevy::prelude::*;
use chrysalis_asset::Loading;
use chrysalis_collision::Collisions;
use chrysalis_input::Tape;
use chrysalis_level::{Level, LevelSystems};

pub use screen::LoadingScreen;

/// The frames that it takes for all that the old level held to be freed: its models let go of their
/// meshes and materials, those of their textures, and the renderer of what it was still drawing.
const FREEING_FRAMES: u8 = 5;
/// The frames in a row in which nothing may be loading, since what has arrived may name more.
const QUIET_FRAMES: u8 = 2;

/// Where the game is. A game sets `Playing` and `Paused`, and [`ChangeLevel`] sets the others.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flow {
    /// Time runs.
    #[default]
    Playing,
    /// Bevy's virtual time stands still, and with it animation, particles and the fixed step.
    Paused,
    /// The loading screen is fading in.
    Leaving,
    /// The old level is gone, and the new one is on its way. Time stands still.
    Loading,
}

/// Replaces the [`CurrentLevel`], behind the [`LoadingScreen`]. The old level is freed before the
/// new one loads. Of several that are sent before then, the last counts.
#[derive(Message, Clone, Debug)]
pub struct ChangeLevel(pub Level);

impl ChangeLevel {
    /// To the level at a path, with its cameras left inactive.
    pub fn to(path: impl Into<String>) -> Self {
        Self(Level::new(path).without_cameras())
    }
}

/// Exists from the start when the editor plays the game. A game that has a title screen can skip it.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct Playtest {
    /// The path of the level that is being edited.
    pub level: String,
}

impl Playtest {
    #[doc(hidden)]
    pub fn new(level: String) -> Self {
        Self { level }
    }
}

/// Marks the level that the next [`ChangeLevel`] despawns, along with its children.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CurrentLevel;

#[derive(Resource, Default)]
struct Change {
    stage: Option<Stage>,
    next: Option<Level>,
    /// From 0 for no loading screen, to 1 for nothing else.
    cover: f32,
}

#[derive(Clone, Copy)]
enum Stage {
    Covering,
    /// Each with the frames that it has left.
    Freeing(u8),
    Loading(u8),
}

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Flow>()
        .init_resource::<Change>()
        .init_resource::<LoadingScreen>()
        .add_message::<ChangeLevel>()
        .add_systems(
            PostUpdate,
            (advance, screen::show).chain().run_if(is_changing).before(LevelSystems),
        );
    for still in [Flow::Paused, Flow::Loading] {
        app.add_systems(OnEnter(still), |mut time: ResMut<Time<Virtual>>| time.pause())
            .add_systems(OnExit(still), |mut time: ResMut<Time<Virtual>>| time.unpause());
    }
}

fn is_changing(change: Res<Change>, requests: Res<Messages<ChangeLevel>>) -> bool {
    change.stage.is_some() || change.cover > 0.0 || !requests.is_empty()
}

fn advance(
    mut commands: Commands,
    (mut change, mut requests): (ResMut<Change>, ResMut<Messages<ChangeLevel>>),
    (flow, mut next_flow): (Res<State<Flow>>, ResMut<NextState<Flow>>),
    (screen, time): (Res<LoadingScreen>, Res<Time<Real>>),
    (loading, collisions): (Res<Loading>, Res<Collisions>),
    levels: Query<Entity, With<CurrentLevel>>,
    tape: Option<ResMut<Tape>>,
) {
    let change = &mut *change;
    if let Some(ChangeLevel(level)) = requests.drain().last() {
        change.next = Some(level);
        if !matches!(change.stage, Some(Stage::Freeing(_))) {
            change.stage = Some(Stage::Covering);
        }
    }
    // The frame after loading is a long one, and would skip the fade.
    let faded = if screen.fade > 0.0 { time.delta_secs().min(0.1) / screen.fade } else { 1.0 };
    let Some(stage) = change.stage else {
        change.cover = (change.cover - faded).max(0.0);
        return;
    };
    change.cover = if levels.is_empty() { 1.0 } else { (change.cover + faded).min(1.0) };
    change.stage = match stage {
        Stage::Covering if change.cover < 1.0 => Some(stage),
        Stage::Covering if !levels.is_empty() => {
            levels.iter().for_each(|level| commands.entity(level).despawn());
            Some(Stage::Freeing(FREEING_FRAMES))
        }
        Stage::Covering | Stage::Freeing(0) => {
            commands.spawn_batch(change.next.take().map(|level| (level, CurrentLevel)));
            Some(Stage::Loading(QUIET_FRAMES))
        }
        Stage::Freeing(left) => Some(Stage::Freeing(left - 1)),
        Stage::Loading(_) if !loading.is_done() || !collisions.is_ready() => {
            Some(Stage::Loading(QUIET_FRAMES))
        }
        Stage::Loading(left) => left.checked_sub(1).map(Stage::Loading),
    };
    // This overrules a game that pauses or resumes in the middle of a change.
    let wanted = match change.stage {
        Some(Stage::Covering) => Flow::Leaving,
        Some(_) => Flow::Loading,
        None => Flow::Playing,
    };
    if let Some(mut tape) = tape.filter(|_| wanted == Flow::Loading) {
        tape.hold();
    }
    *next_flow = if *flow == wanted { NextState::Unchanged } else { NextState::Pending(wanted) };
}
