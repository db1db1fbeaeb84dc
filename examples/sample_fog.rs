//! After ChrisslyEngine's Windows sample: figures of an opaque and a blended material turn in orange
//! fog, under three lamps. Space bypasses the echo on the music.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (turn, bypass));
}

fn spawn(mut commands: Commands) {
    commands
        .insert_resource(Environment::new(Color::srgb(0.1, 0.1, 0.1), Color::srgb(1.0, 0.5, 0.15)));
    commands.spawn((View::default(), Transform::from_xyz(0.0, 1.1, 3.2)));
    let mut robot = Model::new("robot/robot.mesh")
        .with_material_files(["samples.material"])
        .with_material("in fog");
    robot.set_submesh_material(1, Some("glass in fog"));
    for (x, z) in [(0.0, 0.0), (-3.0, -7.0), (6.0, -17.0), (-6.0, -32.0)] {
        commands.spawn((robot.clone(), Animator::looping("idle"), Transform::from_xyz(x, 0.0, z)));
    }
    for (rgb, x, z) in [
        ([0.35, 0.35, 0.35], 0.0, 4.0),
        ([0.9, 0.0, 0.0], -3.0, -0.5),
        ([0.6, 0.0, 0.6], 3.0, -0.5),
    ] {
        commands.spawn((Light::point(Color::srgb_from_array(rgb)), Transform::from_xyz(x, 2.0, z)));
    }
    commands.spawn(
        Voice::streamed("sounds/tune.ogg")
            .looped()
            .with_volume(0.5)
            .with_effect(0, Echo::new(0.3, 0.5)),
    );
}

fn turn(mut robots: Query<&mut Transform, With<Model>>, time: Res<Time>) {
    robots.iter_mut().for_each(|mut robot| robot.rotate_y(0.7 * time.delta_secs()));
}

fn bypass(mut music: Single<&mut Voice>, actions: Res<Actions>) {
    if actions.pressed("jump") || actions.released("jump") {
        music.effects.bypass(0, actions.held("jump"));
    }
}
