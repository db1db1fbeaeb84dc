//! A camera that goes anywhere.

use bevy::prelude::*;
use chrysalis_input::Actions;
use chrysalis_render::View;

use super::{Gaze, wide_view};

/// Flies the entity from where it is, through walls, by the actions `move`, `look`, `rise` and
/// `sprint`. It flies while the game is paused too.
#[derive(Component, Clone, Copy, Debug)]
#[require(View = wide_view())]
#[non_exhaustive]
pub struct FlyCamera {
    /// 5 by default, and three times that while `sprint` is held.
    pub speed: f32,
}

impl Default for FlyCamera {
    fn default() -> Self {
        Self::new(5.0)
    }
}

impl FlyCamera {
    /// One of this speed.
    pub fn new(speed: f32) -> Self {
        Self { speed }
    }
}

pub(crate) fn fly(
    mut cameras: Query<(&FlyCamera, &mut Transform)>,
    (actions, time): (Res<Actions>, Res<Time<Real>>),
) {
    // A frame that loaded a level must not throw the camera across it.
    let seconds = time.delta_secs().min(0.25);
    let (stick, look) = (actions.axis("move"), actions.axis("look"));
    for (camera, mut transform) in &mut cameras {
        if look != Vec2::ZERO {
            let mut gaze = Gaze::along(*transform.forward());
            gaze.turn(look, seconds);
            transform.rotation = gaze.rotation();
        }
        let way =
            transform.rotation * vec3(stick.x, 0.0, -stick.y) + Vec3::Y * actions.value("rise");
        if way != Vec3::ZERO {
            let speed = camera.speed * if actions.held("sprint") { 3.0 } else { 1.0 };
            transform.translation += way * speed * seconds;
        }
    }
}
