//! A robot walks among columns, under a sun, a spot light and a lamp. On the right, as on a PSP.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, walk);
}

fn spawn(mut commands: Commands, mut shadows: ResMut<Shadows>) {
    shadows.color = Color::srgb(0.25, 0.25, 0.3);
    commands.insert_resource(Environment::new(
        Color::srgb(0.15, 0.15, 0.2),
        Color::srgb(0.1, 0.12, 0.2),
    ));
    let aimed = |from| Transform::from_translation(from).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((
        Light::directional(Color::srgb(0.6, 0.55, 0.45)),
        aimed(vec3(-3.0, 4.0, 2.0)),
        CastShadows,
    ));
    commands.spawn((
        Light::spot(Color::srgb(0.3, 0.5, 0.9), 0.9),
        aimed(vec3(5.0, 5.0, 1.0)),
        CastShadows,
    ));
    let lamp =
        Light::point(Color::srgb(1.0, 0.5, 0.2)).with_range(9.0).with_attenuation(1.0, 0.0, 0.15);
    commands.spawn((lamp, Transform::from_xyz(0.0, 1.6, 0.0), CastShadows));

    commands.spawn((Model::new("courtyard/floor.mesh"), ReceiveShadows));
    for (x, z) in [(-2.6, -1.5), (0.3, -3.0), (2.8, -1.2)] {
        let column = (Model::new("courtyard/column.mesh"), Transform::from_xyz(x, 0.0, z));
        commands.spawn((column, CastShadows, ReceiveShadows));
    }
    let fern = Transform::from_xyz(-1.8, 0.6, 2.0).with_scale(vec3(1.8, 1.2, 1.0));
    commands.spawn((Model::new("courtyard/card.mesh"), fern, CastShadows));
    let mut animator = Animator::default();
    animator.play("walk").looped();
    animator.set_root_motion(RootMotion::new("hips"));
    let start = Transform::from_xyz(0.0, 0.0, 1.5);
    commands.spawn((Model::new("robot/robot.mesh"), animator, start, CastShadows, ReceiveShadows));

    let eye = aimed(vec3(0.0, 5.5, 8.5));
    commands.spawn((View::default().with_viewport(Rect::new(0.0, 0.0, 0.6, 1.0), 0), eye));
    commands.spawn((
        View::default().with_viewport(Rect::new(0.6, 0.0, 1.0, 1.0), 1).with_look(Look::Psp),
        eye,
    ));
}

fn walk(mut robot: Single<&mut Transform, With<Animator>>) {
    let outward = robot.translation.normalize();
    robot.translation = outward * 1.5;
    robot.look_to(outward.cross(Vec3::Y), Vec3::Y);
}
