//! After ChrisslyEngine's PSP animation sample: a morph walk, with a sphere map in a second pass.
//! The stick turns the hound, Cross or Space pauses it, and Circle or Backspace switches looping.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, control);
}

fn spawn(mut commands: Commands) {
    commands.insert_resource(Environment::new(
        Color::srgb(0.35, 0.35, 0.4),
        Color::srgb(0.1, 0.13, 0.2),
    ));
    commands.spawn((View::default().with_look(Look::Psp), Transform::from_xyz(0.0, 0.6, 2.3)));
    commands.spawn((
        Light::directional(Color::srgb(0.7, 0.7, 0.65)),
        Transform::default().looking_to(vec3(-0.4, -0.7, -0.6), Vec3::Y),
    ));
    let turned = Transform::from_rotation(Quat::from_rotation_y(1.0));
    commands.spawn((Model::new("hound/hound.mesh"), Animator::looping("default"), turned));
}

fn control(hound: Single<(&mut Animator, &mut Transform)>, actions: Res<Actions>, time: Res<Time>) {
    let (mut animator, mut transform) = hound.into_inner();
    transform.rotate_y(2.0 * actions.axis("move").x * time.delta_secs());
    let walk = animator.state_mut("default");
    if actions.pressed("accept") {
        walk.speed = 1.0 - walk.speed;
    }
    if actions.pressed("cancel") {
        walk.looping ^= true;
        walk.restart();
    }
}
