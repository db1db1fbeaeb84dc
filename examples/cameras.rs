//! A player on foot, with a platform to ride. C or Triangle goes from the follow camera to the
//! first-person one, and on to the one that flies.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (switch, lift));
}

#[derive(Component)]
struct Platform;

fn spawn(mut commands: Commands, mut controls: ResMut<Controls>) {
    controls.define("camera", [Binding::Key(KeyCode::KeyC), Binding::Pad(GamepadButton::North)]);
    controls.define(
        "look",
        [Binding::RightStick, Binding::MouseMotion.while_down(Binding::Mouse(MouseButton::Left))],
    );
    commands.spawn(Level::new("courtyard.level").without_cameras());
    let robot = (Model::new("robot/robot.mesh"), Animator::looping("idle"));
    let player =
        commands.spawn((Player::default(), Character::default().facing(Dir3::Z), robot)).id();
    commands.spawn(FollowCamera::new(player));

    let block = "courtyard/block.mesh";
    let placed = Transform::from_xyz(4.5, 0.0, 1.0).with_scale(vec3(2.0, 0.3, 2.0));
    commands.spawn((Platform, Model::new(block), Collider::new(block), placed));
}

fn lift(mut platform: Single<&mut Transform, With<Platform>>, time: Res<Time>) {
    platform.translation.y = 1.5 - 1.5 * (0.7 * time.elapsed_secs()).cos();
}

fn switch(
    mut commands: Commands,
    camera: Single<(Entity, Has<FollowCamera>, Has<FirstPersonCamera>), With<View>>,
    player: Single<(Entity, &mut Player)>,
    actions: Res<Actions>,
) {
    if !actions.pressed("camera") {
        return;
    }
    let ((camera, follows, first_person), (body, mut player)) = (*camera, player.into_inner());
    player.controlled = !first_person;
    commands.entity(body).remove::<Hidden>().insert_if(Hidden, || follows);
    let mut camera = commands.entity(camera);
    camera.remove::<(FollowCamera, FirstPersonCamera, FlyCamera)>();
    match (follows, first_person) {
        (true, _) => camera.insert(FirstPersonCamera::new(body)),
        (_, true) => camera.insert(FlyCamera::default()),
        _ => camera.insert(FollowCamera::new(body)),
    };
}
