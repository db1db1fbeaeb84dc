//! Jumping, falling, and sliding down what is too steep.

use glam::Vec3;

use super::Motion;
use super::footing::Footing;
use super::mover::Mover;
use super::planes::{MAX_PLANES, Planes};
use super::slide::STILL;

/// A ceiling that leaves less than this share of a rise ends the jump: one flatter than 45 degrees.
const GLANCING: f32 = 0.5;

impl Mover<'_> {
    /// Moving across and moving up or down are kept apart, so that pushing at a steep slope
    /// neither climbs it nor slows the way down.
    pub fn fly(&self, motion: &mut Motion, seconds: f32) {
        let Motion { position: feet, velocity, ground } = motion;
        // The mean speed makes a jump equally high at any rate of steps.
        let gained = self.body.gravity * seconds;
        let rise = (velocity.y - 0.5 * gained) * seconds;
        let mut upward = velocity.y - gained;
        if rise > 0.0 && !self.ascend(feet, rise) {
            upward = 0.0;
        }
        let across = velocity.with_y(0.0);
        let slide = self.slide(*feet, across * seconds, Vec3::Y, f32::INFINITY);
        *feet = slide.feet;
        let footing = if rise < 0.0 { self.descend(feet, -rise, false) } else { None };
        *ground = footing.map(|footing| footing.normal);
        *velocity = slide.walls.allow(across).with_y(if ground.is_some() { 0.0 } else { upward });
    }

    /// False if a ceiling stops it.
    fn ascend(&self, feet: &mut Vec3, mut distance: f32) -> bool {
        let (mut ceilings, mut way) = (Planes::default(), Vec3::Y);
        for _ in 0..MAX_PLANES {
            let Some(contact) = self.advance(feet, way * distance) else { return true };
            distance *= 1.0 - contact.fraction;
            ceilings.push(contact.normal);
            way = ceilings.allow(Vec3::Y);
            if way.y < GLANCING {
                break;
            }
        }
        false
    }

    /// Slides down steep things until it lands.
    pub fn descend(&self, feet: &mut Vec3, mut distance: f32, is_walking: bool) -> Option<Footing> {
        let mut sides = Planes::default();
        for _ in 0..MAX_PLANES {
            let motion = sides.allow(Vec3::NEG_Y) * distance;
            if motion.length_squared() < STILL {
                break;
            }
            let contact = self.advance(feet, motion)?;
            if let Some(footing) = self.footing(&contact, *feet, is_walking) {
                return Some(footing);
            }
            distance *= 1.0 - contact.fraction;
            sides.push(contact.normal);
        }
        None
    }
}
