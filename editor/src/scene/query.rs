//! What is where.

use bevy::math::{Affine3A, BVec3, Vec3, Vec4Swizzles};
use chrysalis_document::{Id, Tree};

use super::{Row, Scene};

impl Scene {
    /// The first thing that `counts` whose mesh a ray meets, and how far away. Faces that look away
    /// are mostly not drawn, so they count only if there is no other.
    pub fn cast(
        &self,
        origin: Vec3,
        direction: Vec3,
        counts: impl Fn(Id) -> bool,
    ) -> Option<(Id, f32)> {
        let mut nearest = [(None, f32::INFINITY); 2];
        for row in self.rows() {
            let (offset, radius) = (row.sphere.xyz() - origin, row.sphere.w);
            let along = offset.dot(direction);
            let misses = radius < 0.0
                || (offset - direction * along).length_squared() > radius * radius * 1.001;
            if misses || along + radius < 0.0 || along - radius > nearest[0].1 || !counts(row.id) {
                continue;
            }
            for &shape in &row.body.shapes {
                for (side, distance) in
                    nearest.iter_mut().zip(self.shapes[shape].cast(row.world, origin, direction))
                {
                    if distance < side.1 {
                        *side = (Some(row.id), distance);
                    }
                }
            }
        }
        nearest.into_iter().find_map(|(id, distance)| Some((id?, distance)))
    }

    /// The corners of the box of each of a thing's meshes, in the level's space.
    pub fn boxes<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = [Vec3; 8]> + 'a {
        let shapes = if row.body.shapes.is_empty() { &row.body.solids } else { &row.body.shapes };
        let bounds = shapes.iter().filter_map(|&shape| self.shapes[shape].bounds.as_ref());
        bounds.map(|bounds| corners(row.world, bounds.min, bounds.max))
    }

    /// The least and the greatest corner of a box around things and all below them. It is around
    /// their origins only if none has a mesh.
    pub fn extent(&self, tree: &Tree, ids: &[Id]) -> Option<(Vec3, Vec3)> {
        let rows = || ids.iter().flat_map(|&id| tree.descendants(id)).filter_map(|id| self.row(id));
        let around = |points: &mut dyn Iterator<Item = Vec3>| {
            points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        };
        around(&mut rows().flat_map(|row| self.boxes(row)).flatten())
            .or_else(|| around(&mut rows().map(|row| row.world.translation.into())))
    }

    /// The [`extent`](Self::extent) of a level: of what is solid, if anything is, and so without its sky.
    pub fn playground(&self, tree: &Tree) -> Option<(Vec3, Vec3)> {
        let solid =
            Vec::from_iter(self.rows().filter(|row| !row.body.solids.is_empty()).map(|row| row.id));
        self.extent(tree, &solid).or_else(|| self.extent(tree, &[tree.root()]))
    }
}

/// The bits of a corner's index say on which axes it is the greater.
pub fn corners(placed: Affine3A, min: Vec3, max: Vec3) -> [Vec3; 8] {
    std::array::from_fn(|at| {
        placed.transform_point3(Vec3::select(
            BVec3::new(at & 1 != 0, at & 2 != 0, at & 4 != 0),
            max,
            min,
        ))
    })
}
