//! The triangles of one collider.

use bevy::math::Affine3A;
use bevy::prelude::*;
use chrysalis_core::collision::{Bvh, Capsule, Contact, Hit, Obstacles, Overlap, Ray};

/// How far a move may be from a pure turn and shift, as rounding leaves it.
const RIGID: f32 = 1e-4;

/// The tree is built in world space, since a capsule does not stay one under uneven scale.
#[derive(Debug)]
pub(crate) struct Solid {
    pub entity: Entity,
    tree: Bvh,
    /// The transform that the tree was built with.
    built: Affine3A,
    /// If it has moved since: from the tree's space to the world's, and back.
    moved: Option<[Affine3A; 2]>,
}

impl Solid {
    pub fn new(
        entity: Entity,
        triangles: impl Iterator<Item = [Vec3; 3]>,
        placed: Affine3A,
    ) -> Self {
        let tree = Bvh::new(triangles.map(|corners| corners.map(|at| placed.transform_point3(at))));
        Self { entity, tree, built: placed, moved: None }
    }

    /// Says whether that could be done without building the tree again.
    pub fn move_to(&mut self, placed: Affine3A) -> bool {
        if placed == self.built {
            self.moved = None;
            return true;
        }
        let out = placed * self.built.inverse();
        let rigid = (out.matrix3.transpose() * out.matrix3).abs_diff_eq(Mat3A::IDENTITY, RIGID);
        self.moved = Some([out, out.inverse()]);
        rigid
    }

    pub fn has_moved(&self) -> bool {
        self.moved.is_some()
    }

    /// The corners of a box around it.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let (min, max) = self.tree.bounds()?;
        let Some([out, _]) = self.moved else { return Some((min, max)) };
        let (middle, half) =
            (out.transform_point3(min.midpoint(max)), out.matrix3.abs() * ((max - min) / 2.0));
        Some((middle - half, middle + half))
    }

    pub fn nearest(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let Some([out, back]) = self.moved else {
            return self.tree.nearest(&Ray::new(origin, direction, reach));
        };
        let ray = Ray::new(back.transform_point3(origin), back.transform_vector3(direction), reach);
        let mut hit = self.tree.nearest(&ray)?;
        hit.normal = out.transform_vector3(hit.normal);
        Some(hit)
    }
}

fn placed(shape: &Capsule, by: Affine3A) -> Capsule {
    Capsule::new(by.transform_point3(shape.a), by.transform_point3(shape.b), shape.radius)
}

fn place(point: &mut Vec3, directions: [&mut Vec3; 2], by: Affine3A) {
    *point = by.transform_point3(*point);
    directions.into_iter().for_each(|way| *way = by.transform_vector3(*way));
}

impl Obstacles for Solid {
    fn sweep(&self, shape: &Capsule, motion: Vec3) -> Option<Contact> {
        let Some([out, back]) = self.moved else { return self.tree.sweep(shape, motion) };
        let mut found = self.tree.sweep(&placed(shape, back), back.transform_vector3(motion))?;
        place(&mut found.point, [&mut found.normal, &mut found.face], out);
        Some(found)
    }

    fn overlaps(&self, shape: &Capsule, each: &mut dyn FnMut(Overlap)) {
        let Some([out, back]) = self.moved else { return self.tree.overlaps(shape, each) };
        self.tree.overlaps(&placed(shape, back), &mut |mut found| {
            place(&mut found.point, [&mut found.normal, &mut found.face], out);
            each(found);
        });
    }
}
