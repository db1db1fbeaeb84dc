//! A robot that goes round the fountain by root motion: from a stand to a run and back, waving,
//! looking at the camera, and carrying a lantern that flashes at each step.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

const RADIUS: f32 = 2.9;
const EYE: Vec3 = vec3(3.0, 2.4, 7.0);

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (steer, flash));
}

#[derive(Component)]
struct Runner;

#[derive(Component)]
struct Lantern;

fn spawn(mut commands: Commands) {
    commands.spawn(Level::new("courtyard.level").without_cameras());
    commands
        .spawn((View::default(), Transform::from_translation(EYE).looking_at(Vec3::Y, Vec3::Y)));

    let mut animator = Animator::default();
    animator.blend("move", [("idle", 0.0), ("walk", 1.0), ("run", 2.0)]);
    animator.play("move");
    animator.play("wave").looped().over(BoneMask::tree("right arm"));
    animator.set_root_motion(RootMotion::new("hips"));
    animator.control("head", BoneControl::aim(Vec3::NEG_Y, EYE).with_weight(0.5));

    let in_hand = Transform::from_xyz(0.0, 0.0, -0.2).with_scale(Vec3::splat(0.25));
    let lantern = (
        Lantern,
        Socket::new("left hand").with_offset(in_hand),
        Model::new("courtyard/ball.mesh").with_material("lantern"),
        Light::point(Color::srgb(1.0, 0.6, 0.3)).with_attenuation(1.0, 0.0, 1.0),
    );
    commands.spawn((
        Runner,
        Model::new("robot/robot.mesh"),
        animator,
        Transform::from_xyz(0.0, 0.0, RADIUS),
        children![lantern],
    ));
}

fn steer(robot: Single<(&mut Animator, &mut Transform), With<Runner>>, time: Res<Time>) {
    let (mut animator, mut transform) = robot.into_inner();
    animator.state_mut("move").parameter = 1.0 + 1.2 * (time.elapsed_secs() * 0.4).sin();
    let outward = transform.translation.normalize();
    transform.translation = outward * RADIUS;
    transform.look_to(outward.cross(Vec3::Y), Vec3::Y);
}

fn flash(
    mut markers: MessageReader<AnimationMarker>,
    mut light: Single<&mut Light, With<Lantern>>,
    time: Res<Time>,
) {
    light.attenuation.z.smooth_nudge(&2.0, 4.0, time.delta_secs());
    if markers.read().any(|passed| &*passed.marker == "step") {
        light.attenuation.z = 0.3;
    }
}
