//! The particles and moving materials of a level, and above them fireworks that are made in code.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, explode);
}

#[derive(Component)]
struct Firework;

fn spawn(mut commands: Commands) {
    commands.spawn(Level::new("campfire.level"));

    let mut stars = ParticleEffect::new("flame");
    (stars.rate, stars.spread, stars.gravity) = (0.0, 180.0, Vec3::NEG_Y);
    (stars.life, stars.speed, stars.size) = ([1.0, 1.5], [1.0, 1.2], [0.1, 0.14]);
    stars.color_over_life =
        LifeCurve::new([(0.0, Vec4::ONE), (0.3, vec4(0.3, 0.8, 1.0, 1.0)), (1.0, Vec4::Z)]);
    let emitter = ParticleEmitter::new(stars).with_material_files(["campfire.material"]);
    commands.spawn((Firework, emitter, Transform::from_xyz(-3.5, 2.2, 0.0)));
}

fn explode(mut firework: Single<&mut ParticleEmitter, With<Firework>>) {
    if firework.count() == 0 {
        firework.burst(300);
    }
}
