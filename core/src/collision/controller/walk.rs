//! Keeping to the ground, up and down slopes and stairs.

use glam::Vec3;

use super::Motion;
use super::footing::{Footing, TOUCH};
use super::mover::{Mover, SKIN};
use super::slide::{STILL, Slide, rise};
use crate::collision::triangle::length;

/// The longest stride, in radii, so that a fast body still takes stairs one at a time.
const STRIDE: f32 = 0.6;
/// Beyond this many in a step, strides grow longer.
const MAX_STRIDES: u32 = 4;
/// The stride, in radii, that finds room on a stair too narrow for a whole one.
const SHORT_STRIDE: f32 = 0.15;
/// Above this cosine between a contact's normal and its face, it is not at an edge.
const ON_FACE: f32 = 0.9999;

/// Why a stair was not climbed.
enum Balk {
    /// Being lifted took the body no further, or to no ground.
    Blocked,
    /// It came down on something above its reach, which may be the stair after.
    TooHigh,
}

impl Mover<'_> {
    pub fn walk(&self, motion: &mut Motion, mut footing: Footing, seconds: f32) {
        (motion.velocity.y, motion.ground) = (0.0, Some(footing.normal));
        let whole = motion.velocity * seconds;
        if whole.length_squared() < STILL {
            return;
        }
        let longest = STRIDE * self.body.radius;
        let strides = ((length(whole) / longest) as u32).min(MAX_STRIDES - 1) + 1;
        let (velocity, share) = (motion.velocity, 1.0 / strides as f32);
        for left in (0..strides).rev() {
            let (slide, landed) = self.stride(motion.position, footing, whole * share);
            (motion.position, motion.velocity) = (slide.feet, slide.walls.allow(velocity));
            motion.ground = landed.map(|footing| footing.normal);
            match landed {
                Some(landed) => footing = landed,
                None if left > 0 => return self.fly(motion, seconds * share * left as f32),
                None => {}
            }
        }
    }

    fn stride(&self, feet: Vec3, footing: Footing, wish: Vec3) -> (Slide, Option<Footing>) {
        let mut slide = self.slide(feet, wish, footing.normal, f32::INFINITY);
        if let Some((climbed, landed)) = self.climb(feet, footing, wish, &slide) {
            return (climbed, Some(landed));
        }
        if slide.feet == feet {
            return (slide, Some(footing));
        }
        // The ground may fall away by a slope and a stair. The foot sinks as it rolls off an edge,
        // so a stair is measured between the points of contact.
        let slope = length((slide.feet - feet).with_y(0.0)) * self.grade + 2.0 * TOUCH;
        let drop = slope + self.body.step_height;
        let mut below = slide.feet;
        let landed = self.descend(&mut below, drop + (slide.feet.y - feet.y).max(0.0), true);
        // A stride up a steep face may slide back behind its start. Taking it would shake the body.
        if (below - feet).dot(wish) < 0.0 {
            return (Slide { feet, ..slide }, Some(footing));
        }
        let landed =
            landed.filter(|it| feet.y - below.y <= slope || footing.point.y - it.point.y <= drop);
        if landed.is_some() {
            slide.feet = below;
        }
        (slide, landed)
    }

    /// Takes what stopped a slide as a stair, if it is one.
    fn climb(
        &self,
        feet: Vec3,
        footing: Footing,
        wish: Vec3,
        stopped: &Slide,
    ) -> Option<(Slide, Footing)> {
        let barrier = stopped.barrier.filter(|_| self.body.step_height > 0.0)?;
        let base = footing.point.y + rise(footing.normal, barrier.point - footing.point).max(0.0);
        let limit = base + self.body.step_height + TOUCH;
        if barrier.point.y > limit {
            return None;
        }
        let over = |height: f32, wish: Vec3| {
            let mut lifted = feet;
            self.advance(&mut lifted, Vec3::Y * (height + SKIN - feet.y).max(0.0));
            let mut slide = self.slide(lifted, wish, Vec3::Y, limit);
            let gain = (slide.feet - stopped.feet).dot(wish);
            if gain <= 1e-3 * wish.length_squared() {
                return Err(Balk::Blocked);
            }
            let down = Vec3::NEG_Y * ((slide.feet.y - feet.y).max(0.0) + self.body.step_height);
            let contact = self.advance(&mut slide.feet, down).ok_or(Balk::Blocked)?;
            if contact.point.y > limit {
                return Err(Balk::TooHigh);
            }
            let landed = self.footing(&contact, slide.feet, true).ok_or(Balk::Blocked)?;
            Ok((slide, landed))
        };
        // Rising no more than an edge needs keeps the head under the top of a doorway.
        let is_edge = barrier.normal.dot(barrier.face) < ON_FACE;
        if is_edge && let Ok(climbed) = over(barrier.point.y, wish) {
            return Some(climbed);
        }
        let short = SHORT_STRIDE * self.body.radius / length(wish);
        match over(limit, wish) {
            Err(Balk::TooHigh) if short < 1.0 => over(limit, wish * short).ok(),
            climbed => climbed.ok(),
        }
    }
}
