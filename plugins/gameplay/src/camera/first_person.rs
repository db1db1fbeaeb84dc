//! A camera in its target's eyes.

use bevy::prelude::*;
use chrysalis_input::Actions;
use chrysalis_render::View;

use super::{Gaze, wide_view};
use crate::{Character, Damped};

/// The seconds over which a step up or down is spread.
const STAIR_TIME: f32 = 0.05;

/// Keeps the entity's view at the eyes of a target. Neither should have a parent that moves.
#[derive(Component, Clone, Debug)]
#[require(View = wide_view(), Gaze)]
pub struct FirstPersonCamera {
    /// Whose eyes.
    pub target: Entity,
    /// Above the target's translation. 1.5 by default.
    pub height: f32,
    feet: Damped<f32>,
}

impl FirstPersonCamera {
    /// One in the eyes of this entity.
    pub fn new(target: Entity) -> Self {
        Self { target, height: 1.5, feet: default() }
    }
}

pub(crate) fn first_person(
    mut cameras: Query<(&mut FirstPersonCamera, &mut Gaze, &mut Transform)>,
    targets: Query<(&Transform, Option<&Character>), Without<FirstPersonCamera>>,
    (actions, time): (Res<Actions>, Res<Time>),
) {
    for (mut camera, mut gaze, mut transform) in &mut cameras {
        let Ok((target, character)) = targets.get(camera.target) else { continue };
        let at = target.translation;
        if gaze.meet(camera.target, target, character) {
            camera.feet = Damped::new(at.y);
        }
        gaze.turn(actions.axis("look"), time.delta_secs());
        // The eyes lag no further than keeps them inside the body.
        let (below, above) = character.map_or((0.0, 0.0), |character| {
            let spare = character.body.height - camera.height;
            (character.body.step_height.max(0.0), (spare / 2.0).max(0.0))
        });
        let feet = camera.feet.follow(at.y, STAIR_TIME, time.delta_secs());
        camera.feet.value = feet.max(at.y - below).min(at.y + above);
        let translation = at.with_y(camera.feet.value + camera.height);
        transform.set_if_neq(Transform { translation, rotation: gaze.rotation(), ..*transform });
    }
}
