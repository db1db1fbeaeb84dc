//! Plays a level, and changes one of its materials as it runs.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn_level).add_systems(Update, drift_water);
}

fn spawn_level(mut commands: Commands) {
    commands.spawn(Level::new("courtyard.level"));
}

fn drift_water(mut materials: ResMut<Materials>, time: Res<Time>) {
    if let Some(water) = materials.get_mut("water") {
        water.passes[0].texture_units[0].scroll.x = time.elapsed_secs() * 0.1;
    }
}
