//! Questions about all colliders at once.

use alloc::vec::Vec;

use bevy::prelude::*;
use chrysalis_core::collision::{Capsule, Contact, Obstacles, Overlap};

use crate::solid::Solid;

/// Every [`Collider`](crate::Collider), where it was at the end of the last frame. Queries allocate nothing.
#[derive(Resource, Debug, Default)]
pub struct Collisions {
    /// In the order of their entities.
    pub(crate) solids: Vec<Solid>,
    pub(crate) waiting: bool,
}

/// Where a ray or a moving shape first meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The entity with the collider.
    pub entity: Entity,
    /// How far the ray or the shape went.
    pub distance: f32,
    /// The place on the collider.
    pub point: Vec3,
    /// Of unit length, away from the collider.
    pub normal: Vec3,
}

impl Collisions {
    /// Whether the meshes of all colliders have arrived, or failed.
    pub fn is_ready(&self) -> bool {
        !self.waiting
    }

    /// The nearest hit within `reach` of a ray, whose direction can have any length but 0.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, mut reach: f32) -> Option<CastHit> {
        let direction = direction.try_normalize()?;
        let nearer = self.solids.iter().filter_map(|solid| {
            let hit = solid.nearest(origin, direction, reach)?;
            reach = hit.distance;
            let point = origin + direction * reach;
            Some(CastHit { entity: solid.entity, distance: reach, point, normal: hit.normal })
        });
        nearer.last()
    }

    /// The first hit of a capsule or a sphere that moves by `motion`.
    pub fn cast_shape(&self, shape: &Capsule, motion: Vec3) -> Option<CastHit> {
        let (solid, Contact { fraction, point, normal, .. }) = self.first_contact(shape, motion)?;
        Some(CastHit { entity: solid.entity, distance: fraction * motion.length(), point, normal })
    }

    /// Calls `each` for every triangle that a shape overlaps, with the entity of its collider.
    pub fn overlapping(&self, shape: &Capsule, mut each: impl FnMut(Entity, Overlap)) {
        for solid in &self.solids {
            solid.overlaps(shape, &mut |found| each(solid.entity, found));
        }
    }

    /// The lowest and highest corners of a box around all that is solid.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        self.solids.iter().filter_map(Solid::bounds).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// Whether any collider is away from where it began.
    #[doc(hidden)]
    pub fn any_has_moved(&self) -> bool {
        self.solids.iter().any(Solid::has_moved)
    }

    /// The share of a motion that is free, if one collider is not counted.
    #[doc(hidden)]
    pub fn free_share(&self, shape: &Capsule, motion: Vec3, ignored: Entity) -> f32 {
        let others = self.solids.iter().filter(|solid| solid.entity != ignored);
        others
            .filter_map(|solid| solid.sweep(shape, motion))
            .map(|hit| hit.fraction)
            .fold(1.0, f32::min)
    }

    fn first_contact(&self, shape: &Capsule, motion: Vec3) -> Option<(&Solid, Contact)> {
        let all = self.solids.iter().filter_map(|solid| Some((solid, solid.sweep(shape, motion)?)));
        // Not by entity, since those are numbered differently from one platform to the next.
        let order = |it: &Contact| [it.normal, it.face].map(|way| way.to_array().map(f32::to_bits));
        all.min_by(|(_, a), (_, b)| {
            a.fraction.total_cmp(&b.fraction).then_with(|| order(a).cmp(&order(b)))
        })
    }
}

impl Obstacles for Collisions {
    fn sweep(&self, shape: &Capsule, motion: Vec3) -> Option<Contact> {
        self.first_contact(shape, motion).map(|(_, contact)| contact)
    }

    fn overlaps(&self, shape: &Capsule, each: &mut dyn FnMut(Overlap)) {
        self.overlapping(shape, |_, found| each(found));
    }
}
