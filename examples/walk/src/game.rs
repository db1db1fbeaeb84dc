//! | Pad | Keys | |
//! |---|---|---|
//! | Stick or D-pad | Arrows | Walk and turn |
//! | Cross | Shift | Run |
//! | Circle | Space | Wave |
//! | Select | Tab | Log where the robot is |

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

/// In radians a second.
const TURN: f32 = 2.2;
/// How far from the fountain the robot can be.
const GROUNDS: [f32; 2] = [2.4, 9.0];
/// Where the camera likes to be, seen from the robot, which faces +Z.
const BEHIND: Vec3 = vec3(0.0, 2.0, -4.0);

pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (steer, follow, report).chain());
}

#[derive(Component)]
struct Robot;

#[derive(Component)]
struct Follower;

#[derive(SystemParam)]
struct Controls<'w, 's> {
    pads: Query<'w, 's, &'static Gamepad>,
    keys: Res<'w, ButtonInput<KeyCode>>,
}

impl Controls<'_, '_> {
    fn direction(&self) -> Vec2 {
        let axis =
            |more, less| f32::from(self.keys.pressed(more)) - f32::from(self.keys.pressed(less));
        let keys = vec2(
            axis(KeyCode::ArrowRight, KeyCode::ArrowLeft),
            axis(KeyCode::ArrowUp, KeyCode::ArrowDown),
        );
        let pads: Vec2 = self.pads.iter().map(|pad| pad.left_stick() + pad.dpad()).sum();
        (keys + pads).clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    fn held(&self, button: GamepadButton, key: KeyCode) -> bool {
        self.keys.pressed(key) || self.pads.iter().any(|pad| pad.pressed(button))
    }

    fn tapped(&self, button: GamepadButton, key: KeyCode) -> bool {
        self.keys.just_pressed(key) || self.pads.iter().any(|pad| pad.just_pressed(button))
    }
}

fn spawn(mut commands: Commands) {
    commands.spawn(Level::new("courtyard.level").without_cameras());

    let mut animator = Animator::default();
    animator.blend("move", [("idle", 0.0), ("walk", 1.0), ("run", 2.0)]);
    animator.play("move");
    animator.set_root_motion(RootMotion::new("hips"));
    let place = Transform::from_xyz(1.5, 0.0, 5.0).looking_to(vec3(-0.3, 0.0, 1.0), Vec3::Y);
    commands.spawn((Robot, Model::new("robot/robot.mesh"), animator, place));
    commands.spawn((Follower, View::default(), Transform::from_translation(place * BEHIND)));
}

fn steer(
    robot: Single<(&mut Animator, &mut Transform), With<Robot>>,
    controls: Controls,
    time: Res<Time>,
) {
    let (mut animator, mut transform) = robot.into_inner();
    let direction = controls.direction();
    transform.rotate_y(-direction.x * TURN * time.delta_secs());

    // The clips carry the robot along, so the pace is all that there is to set.
    let fastest = if controls.held(GamepadButton::South, KeyCode::ShiftLeft) { 2.0 } else { 1.0 };
    let pace = &mut animator.state_mut("move").parameter;
    pace.smooth_nudge(&(direction.y.max(0.0) * fastest), 8.0, time.delta_secs());
    transform.translation = transform.translation.clamp_length(GROUNDS[0], GROUNDS[1]);

    if controls.tapped(GamepadButton::East, KeyCode::Space) {
        match animator.state("wave").is_some_and(|wave| wave.enabled) {
            true => animator.fade_out("wave", 0.3),
            false => _ = animator.fade_in("wave", 0.3).looped().over(BoneMask::tree("right arm")),
        }
    }
}

fn follow(
    mut camera: Single<&mut Transform, With<Follower>>,
    robot: Single<&Transform, (With<Robot>, Without<Follower>)>,
    time: Res<Time>,
) {
    camera.translation.smooth_nudge(&(**robot * BEHIND), 3.0, time.delta_secs());
    camera.look_at(robot.translation + Vec3::Y * 1.2, Vec3::Y);
}

fn report(robot: Single<(&Animator, &Transform), With<Robot>>, controls: Controls) {
    if controls.tapped(GamepadButton::Select, KeyCode::Tab) {
        let (animator, Transform { translation: at, rotation, .. }) = *robot;
        let heading = rotation.to_euler(EulerRot::YXZ).0;
        let pace = animator.state("move").map_or(0.0, |state| state.parameter);
        let (wave, waved) =
            animator.state("wave").map_or((0.0, 0.0), |it| (it.faded_weight(), it.time()));
        log::info!("x {} z {} heading {heading} pace {pace} wave {wave} waved {waved}", at.x, at.z);
    }
}
