//! Shows `start.level` through its first camera, which the pad can fly.

#![no_std]

use core::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

/// In radians a second.
const TURN: f32 = 1.5;

bevy_chrysalis::main!(game);

fn game(app: &mut App) {
    app.add_systems(Update, fly).world_mut().spawn(Level::new("start.level"));
}

/// Where the camera began, and how fast it goes.
struct Start {
    transform: Transform,
    speed: f32,
}

/// The stick moves and turns. The D-pad looks up and down and steps sideways, L and R sink and
/// rise, Cross is faster, and Start goes back.
fn fly(
    mut views: Query<(&View, &mut Transform)>,
    models: Query<&GlobalTransform, With<Model>>,
    (pads, time): (Query<&Gamepad>, Res<Time>),
    mut start: Local<Option<Start>>,
) {
    let Some((_, mut camera)) = views.iter_mut().find(|(view, _)| view.active) else { return };
    let start = start.get_or_insert_with(|| {
        // Levels come in any unit, so the speed follows from how far away things are.
        let distances = models.iter().map(|model| model.translation().distance(camera.translation));
        let mean = distances.sum::<f32>() / models.iter().len().max(1) as f32;
        Start { transform: *camera, speed: (mean / 2.0).max(0.5) }
    });
    for pad in &pads {
        let held = |button| f32::from(pad.pressed(button));
        let rise = held(GamepadButton::RightTrigger) - held(GamepadButton::LeftTrigger);
        let (stick, dpad, seconds) = (pad.left_stick(), pad.dpad(), time.delta_secs());
        if stick.x != 0.0 || dpad.y != 0.0 {
            let (yaw, pitch, _) = camera.rotation.to_euler(EulerRot::YXZ);
            let pitch = (pitch + dpad.y * TURN * seconds).clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01);
            camera.rotation =
                Quat::from_euler(EulerRot::YXZ, yaw - stick.x * TURN * seconds, pitch, 0.0);
        }
        let way = camera.rotation * vec3(dpad.x, 0.0, -stick.y) + Vec3::Y * rise;
        if way != Vec3::ZERO {
            camera.translation +=
                way * start.speed * (1.0 + 2.0 * held(GamepadButton::South)) * seconds;
        }
        if pad.just_pressed(GamepadButton::Start) {
            *camera = start.transform;
        }
    }
}
