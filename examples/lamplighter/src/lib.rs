//! Gather the embers in the garden, keep clear of the shades, and light the hearth in the house.

#![no_std]

extern crate alloc;

mod embers;
mod ending;
mod hero;
mod house;
mod hud;
mod pause;
mod progress;
mod shades;
mod sounds;
mod sparks;
mod title;
mod views;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

pub use embers::Ember;
pub use progress::Run;
pub use shades::Shade;

const GARDEN: &str = "garden.level";
const HOUSE: &str = "house.level";
const ORCHARD: &str = "orchard.level";

/// What the player sees.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The garden from afar, and a menu.
    #[default]
    Title,
    /// The game itself.
    Play,
    /// The lit hearth.
    End,
}

/// The steps of a frame, in `Update`. Their fixed order makes a recording play the same everywhere.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// What moves by itself, whatever the screen.
    Scenery,
    /// What the hero does and meets, while playing.
    Rules,
    Menus,
    /// Animation and the HUD.
    Show,
}

/// The whole game, as a plugin.
pub fn game(app: &mut App) {
    let playing = Step::Rules.run_if(in_state(Screen::Play).and_then(in_state(Flow::Playing)));
    app.init_state::<Screen>()
        .configure_sets(Update, (Step::Scenery, playing, Step::Menus, Step::Show).chain())
        .add_plugins((progress::plugin, sounds::plugin, sparks::plugin, views::plugin, hud::plugin))
        .add_plugins((hero::plugin, embers::plugin, shades::plugin, house::plugin))
        .add_plugins((title::plugin, pause::plugin, ending::plugin))
        .add_systems(Startup, start);
}

fn start(mut commands: Commands, mut controls: ResMut<Controls>, test: Option<Res<Playtest>>) {
    controls.load("controls.input");
    match test {
        // The editor wants to see its level, and not the title.
        Some(test) => title::go(&mut commands, &test.level, Screen::Play),
        None => _ = commands.write_message(ChangeLevel::to(GARDEN)),
    }
}
