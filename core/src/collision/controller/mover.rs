//! A body among obstacles, for the length of a step.

use glam::Vec3;

use super::{Body, within};
use crate::collision::triangle::length;
use crate::collision::{Capsule, Contact, Obstacles};
use crate::float::sin_cos;

/// How far short of an obstacle a move ends, so that rounding does not leave it inside.
pub(super) const SKIN: f32 = 1e-3;
/// Limits a body's numbers, so that no product of them overflows.
const HUGE: f32 = 1e4;

pub(super) struct Mover<'a> {
    /// With every value in range.
    pub body: Body,
    pub obstacles: &'a dyn Obstacles,
    /// The least `y` of a normal that can be stood on.
    pub level: f32,
    /// The rise of that slope over a unit.
    pub grade: f32,
}

impl<'a> Mover<'a> {
    pub fn new(body: &Body, obstacles: &'a dyn Obstacles) -> Self {
        let body = Body {
            radius: within(body.radius, 0.01, HUGE),
            height: within(body.height, 0.0, HUGE),
            step_height: within(body.step_height, 0.0, HUGE),
            max_slope: within(body.max_slope, 0.0, 1.5),
            gravity: within(body.gravity, -HUGE, HUGE),
        };
        let (sin, cos) = sin_cos(body.max_slope);
        // A slope of just the limit is walkable, however its normal was rounded.
        Self { body, obstacles, level: cos - 1e-4, grade: sin / cos }
    }

    pub fn capsule(&self, feet: Vec3) -> Capsule {
        Capsule::upright(feet, self.body.radius, self.body.height)
    }

    /// Goes as far as it can. The contact's fraction is the share of the motion that it made.
    pub fn advance(&self, feet: &mut Vec3, motion: Vec3) -> Option<Contact> {
        let Some(mut contact) = self.obstacles.sweep(&self.capsule(*feet), motion) else {
            *feet += motion;
            return None;
        };
        let whole = length(motion);
        let free = contact.fraction * whole - SKIN;
        // A body that is already there stays exactly still.
        contact.fraction = if free > 0.1 * SKIN { free / whole } else { 0.0 };
        *feet += motion * contact.fraction;
        Some(contact)
    }
}
