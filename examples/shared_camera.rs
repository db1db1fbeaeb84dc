//! Our models and Bevy's `StandardMaterial` meshes in one camera, hiding each other.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, swing);
}

#[derive(Component)]
struct Ring;

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    // An ordinary Bevy camera draws our models too.
    let eye = Transform::from_xyz(3.5, 2.6, 5.5).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, eye));
    commands.spawn(Level::new("courtyard.level").without_cameras());

    // A ring around the fountain's ball: in front of it on one side, behind it on the other.
    commands.spawn((
        Ring,
        Mesh3d(meshes.add(Torus::new(0.75, 1.05))),
        MeshMaterial3d(materials.add(Color::srgb(0.1, 0.8, 0.3))),
        Transform::from_xyz(0.0, 1.55, 0.0),
    ));
    commands.spawn((DirectionalLight { illuminance: 3000.0, ..default() }, eye));
}

fn swing(mut ring: Single<&mut Transform, With<Ring>>, time: Res<Time>) {
    ring.rotation = Quat::from_rotation_y(time.elapsed_secs() + 0.6) * Quat::from_rotation_x(0.5);
}
