//! How far the player has come: in this run, and ever.

use core::time::Duration;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Step;

const SAVE: &str = "progress";

/// One try at the game.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Run {
    /// The embers of this level that are gathered.
    pub gathered: usize,
    /// All the embers of this level.
    pub embers: usize,
    /// The touches that the hero can still take.
    pub hearts: usize,
    /// The time in play.
    pub time: Duration,
    /// Whether it began in the garden, and so can set a record.
    pub whole: bool,
}

impl Run {
    /// The hearts at the start of a level.
    pub const HEARTS: usize = 3;

    /// Whether no ember of this level is left.
    pub fn has_all(&self) -> bool {
        self.gathered == self.embers
    }
}

/// What is saved.
#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub reached_house: bool,
    pub best_seconds: Option<u64>,
    pub invert_camera: bool,
}

pub fn plugin(app: &mut App) {
    // Not in `Startup`, which comes after the title screen has been entered.
    let saved = app.world_mut().resource_mut::<Saves>().load::<Progress>(SAVE);
    let progress = saved.inspect_err(|error| log::warn!("{error}")).ok().flatten();
    app.init_resource::<Run>()
        .insert_resource(progress.unwrap_or_default())
        .add_systems(
            Update,
            (|mut run: ResMut<Run>, time: Res<Time>| run.time += time.delta()).in_set(Step::Rules),
        )
        .add_systems(Last, save.run_if(resource_changed::<Progress>));
}

fn save(progress: Res<Progress>, mut saves: ResMut<Saves>) {
    if !progress.is_added()
        && let Err(error) = saves.save(SAVE, &*progress)
    {
        log::warn!("{error}");
    }
}
