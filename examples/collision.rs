//! A ray and a swept ball look round the courtyard, and a trigger volume lights a lamp as the ball passes.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

const FROM: Vec3 = vec3(0.0, 3.5, 0.0);
const RADIUS: f32 = 0.5;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (probe, light));
}

#[derive(Component)]
struct Spot;

fn spawn(mut commands: Commands) {
    commands.spawn(Level::new("courtyard.level"));
    let ball = || Model::new("courtyard/ball.mesh");
    commands.spawn((
        Spot,
        ball().with_material("lantern"),
        Transform::from_scale(Vec3::splat(0.3)),
    ));
    commands.spawn((ball(), Visitor::new(Capsule::sphere(Vec3::ZERO, RADIUS))));
    let lamp = Light::point(Color::srgb(0.2, 1.0, 0.3)).with_range(6.0);
    commands.spawn((lamp, Hidden, TriggerVolume::sphere(2.5), Transform::from_xyz(3.0, 1.0, 3.0)));
}

fn probe(
    mut spot: Single<&mut Transform, With<Spot>>,
    mut ball: Single<&mut Transform, (With<Visitor>, Without<Spot>)>,
    (collisions, time): (Res<Collisions>, Res<Time>),
) {
    let way = Quat::from_rotation_y(0.6 * time.elapsed_secs()) * vec3(0.0, -0.6, 0.8);
    if let Some(hit) = collisions.cast_ray(FROM, way.with_y(-1.2), 20.0) {
        spot.translation = hit.point;
    }
    let hit = collisions.cast_shape(&Capsule::sphere(FROM, RADIUS), way * 20.0);
    ball.translation = FROM + way * hit.map_or(20.0, |hit| hit.distance);
}

fn light(
    mut commands: Commands,
    mut entered: MessageReader<TriggerEntered>,
    mut exited: MessageReader<TriggerExited>,
) {
    exited.read().for_each(|left| _ = commands.entity(left.trigger).insert(Hidden));
    entered.read().for_each(|came| _ = commands.entity(came.trigger).remove::<Hidden>());
}
