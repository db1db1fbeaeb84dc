//! Which way a camera looks.

use core::f32::consts::{PI, TAU};

use bevy::prelude::*;
use chrysalis_core::float;

use crate::Character;

/// The direction of a follow or first-person camera, in radians. A game may set it at any time.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gaze {
    /// To the left, from -Z.
    pub yaw: f32,
    /// Upward. The action `look` keeps it short of straight up and down.
    pub pitch: f32,
    /// A second, to the right and up, at a full tilt of `look`. A negative one inverts that axis,
    /// and zero takes the camera from the player.
    pub speed: Vec2,
    /// The target's count of teleports, when the camera last saw it.
    seen: Option<(Entity, u32)>,
}

impl Default for Gaze {
    fn default() -> Self {
        Self::new(0.0, 0.0)
    }
}

impl Gaze {
    const STEEPEST: f32 = 1.5;

    /// One with these angles.
    pub fn new(yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch, speed: vec2(2.6, 1.8), seen: None }
    }

    /// One that looks this way.
    pub fn along(direction: Vec3) -> Self {
        let level = direction.xz().length();
        let yaw = if level > 0.0 { float::atan2(-direction.x, -direction.z) } else { 0.0 };
        Self::new(yaw, float::atan2(direction.y, level))
    }

    /// The level direction to its right.
    pub fn right(&self) -> Vec3 {
        let (sin, cos) = float::sin_cos(self.yaw);
        vec3(cos, 0.0, -sin)
    }

    pub(crate) fn rotation(&self) -> Quat {
        let [(sy, cy), (sp, cp)] = [self.yaw, self.pitch].map(|angle| float::sin_cos(angle / 2.0));
        Quat::from_xyzw(cy * sp, sy * cp, -sy * sp, cy * cp).normalize()
    }

    pub(crate) fn turn(&mut self, look: Vec2, seconds: f32) {
        let by = look * self.speed * seconds;
        self.yaw -= by.x;
        if self.yaw.abs() > PI {
            self.yaw -= TAU.copysign(self.yaw);
        }
        if by.y != 0.0 {
            self.pitch = (self.pitch + by.y).clamp(-Self::STEEPEST, Self::STEEPEST);
        }
    }

    /// Says whether the target is new, or has been put elsewhere. It then looks the way that a character faces.
    pub(crate) fn meet(
        &mut self,
        target: Entity,
        placed: &Transform,
        character: Option<&Character>,
    ) -> bool {
        let now = Some((target, character.map_or(0, |character| character.teleports)));
        let is_new = core::mem::replace(&mut self.seen, now) != now;
        if let Some(character) = character.filter(|_| is_new) {
            self.yaw = Self::along(placed.rotation * *character.front).yaw;
        }
        is_new
    }
}
