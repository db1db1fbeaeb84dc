//! Space changes the level behind a loading screen, and Esc pauses. A save remembers the level.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

const LEVELS: [&str; 2] = ["courtyard.level", "campfire.level"];

fn main() -> AppExit {
    let saves = Saves::for_game("chrysalis-example");
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).insert_resource(saves).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, resume)
        .add_systems(Update, react)
        .add_systems(OnEnter(Flow::Paused), announce);
}

#[derive(Resource)]
struct Place(usize);

fn resume(mut commands: Commands, mut saves: ResMut<Saves>) {
    let saved: Option<usize> =
        saves.load("level").inspect_err(|error| warn!("{error}")).ok().flatten();
    let place = saved.unwrap_or(0) % LEVELS.len();
    commands.insert_resource(Place(place));
    commands.write_message(ChangeLevel(Level::new(LEVELS[place])));
}

fn react(
    mut commands: Commands,
    (actions, mut place, mut saves): (Res<Actions>, ResMut<Place>, ResMut<Saves>),
    (flow, mut next): (Res<State<Flow>>, ResMut<NextState<Flow>>),
) {
    match **flow {
        Flow::Playing if actions.pressed("jump") => {
            place.0 = (place.0 + 1) % LEVELS.len();
            commands.write_message(ChangeLevel(Level::new(LEVELS[place.0])));
            saves.save("level", &place.0).unwrap_or_else(|error| warn!("{error}"));
        }
        Flow::Playing if actions.pressed("pause") => next.set(Flow::Paused),
        Flow::Paused if actions.pressed("pause") => next.set(Flow::Playing),
        _ => {}
    }
}

fn announce(mut commands: Commands) {
    let text = HudText::new("Paused").sized(28.0).shadowed();
    commands.spawn((text, HudPlace::CENTER, DespawnOnExit(Flow::Paused)));
}
