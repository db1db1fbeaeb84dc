//! A character, as an upright capsule that walks, jumps and falls. Y is up.
//!
//! Apart from being pushed out of an overlap, it moves only along paths that were swept.

mod air;
mod footing;
mod mover;
mod planes;
mod slide;
mod walk;

use glam::Vec3;

use super::Obstacles;
use mover::Mover;

/// Along each axis, in units a second.
const MAX_SPEED: f32 = 1e4;
const MAX_SECONDS: f32 = 1.0;

/// The size of a character, and what it can climb. A value out of range counts as the nearest
/// that is in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// At least 0.01. The default is 0.35.
    pub radius: f32,
    /// From the feet to the top of the head, and at least twice the radius. The default is 1.7.
    pub height: f32,
    /// The tallest stair that it walks up, and down without falling. Even at 0, its round foot
    /// rolls over a sill that it meets at a slope that it can walk. The default is 0.35.
    pub step_height: f32,
    /// The steepest ground that it stands on, in radians up to 1.5. The default is 50 degrees.
    pub max_slope: f32,
    /// Downward, in units a second squared. The default is 22.
    pub gravity: f32,
}

impl Default for Body {
    fn default() -> Self {
        let max_slope = 50.0_f32.to_radians();
        Self { radius: 0.35, height: 1.7, step_height: 0.35, max_slope, gravity: 22.0 }
    }
}

/// Where a character is, and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Of the feet: the capsule's lowest point. It comes to rest up to 0.002 above the ground.
    pub position: Vec3,
    /// Set `x` and `z` to walk, at that speed across the map whatever the slope, and `y` above 0
    /// to jump. A step takes out what walls stop, and leaves `y` at 0 on the ground. Each part is
    /// limited to 10,000, and counts as 0 if it is NaN.
    pub velocity: Vec3,
    /// The unit normal of what it stands on. `None` in the air, and on a slope that is too steep.
    pub ground: Option<Vec3>,
}

impl Motion {
    /// Moves on by `seconds`, which is limited to 1. Nothing happens if that is not above 0, or if
    /// the position is not finite.
    pub fn step(&mut self, body: &Body, obstacles: &impl Obstacles, seconds: f32) {
        if seconds > 0.0 && self.position.is_finite() {
            Mover::new(body, obstacles).step(self, seconds.min(MAX_SECONDS));
        }
    }
}

impl Mover<'_> {
    fn step(&self, motion: &mut Motion, seconds: f32) {
        motion.velocity = motion.velocity.map(|part| within(part, -MAX_SPEED, MAX_SPEED));
        let touching = self.push_out(&mut motion.position);
        let footing = match motion.velocity.y > 0.0 {
            true => None,
            false => self.footing_among(&touching, motion.position, motion.ground.is_some()),
        };
        match footing {
            Some(footing) => self.walk(motion, footing, seconds),
            None => self.fly(motion, seconds),
        }
    }
}

/// NaN counts as 0.
fn within(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value }.clamp(low, high)
}
