//! A move across the map, over slopes and along walls.

use glam::Vec3;

use super::mover::Mover;
use super::planes::{MAX_PLANES, Planes};
use crate::collision::Contact;
use crate::collision::triangle::unit;

/// The square of a move too short to make.
pub(super) const STILL: f32 = 1e-12;

pub(super) struct Slide {
    pub feet: Vec3,
    /// As seen from above: their normals are level.
    pub walls: Planes,
    /// The lowest contact with a wall.
    pub barrier: Option<Contact>,
}

/// How far the plane of some ground rises over a move.
pub(super) fn rise(ground: Vec3, motion: Vec3) -> f32 {
    -(ground.x * motion.x + ground.z * motion.z) / ground.y
}

impl Mover<'_> {
    /// Makes a level `wish` in the plane of `ground`, and in that of each walkable slope that it
    /// meets no higher than `limit`. All else is a wall, which turns it aside and never lifts it.
    pub fn slide(&self, feet: Vec3, mut wish: Vec3, mut ground: Vec3, limit: f32) -> Slide {
        let mut slide = Slide { feet, walls: Planes::default(), barrier: None };
        let mut met = Planes::default();
        for _ in 0..MAX_PLANES {
            let across = slide.walls.allow(wish);
            if across.length_squared() < STILL {
                break;
            }
            let motion = across.with_y(rise(ground, across));
            let Some(contact) = self.advance(&mut slide.feet, motion) else { break };
            wish *= 1.0 - contact.fraction;
            if contact.normal.y >= self.level && contact.point.y <= limit {
                ground = contact.normal;
            } else {
                met.push(contact.normal);
                if slide.barrier.is_none_or(|lowest| contact.point.y < lowest.point.y) {
                    slide.barrier = Some(contact);
                }
            }
            // A wall that leans is followed along the line in which it meets the ground.
            slide.walls = Planes::default();
            for &wall in met.normals() {
                if let Some(level) = unit((wall - ground * (wall.y / ground.y)).with_y(0.0)) {
                    slide.walls.push(level);
                }
            }
        }
        slide
    }
}
