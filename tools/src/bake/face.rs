//! The triangles of all the baked models, in one list.

use std::num::NonZero;

use bevy::math::{Affine3A, IVec3, IVec4, Mat3, Vec2, Vec3, Vec4};
use chrysalis_core::mesh::{Submesh, Vertex};

use super::scene::Scene;

/// About 32 steps of an `f32`, as a share of the number.
const ROUNDING: f32 = 4e-6;

/// A position to the bit. Faces that share points are joined, even if their entities differ.
pub type Point = [u32; 3];

/// Equal for the corners that get one colour: a point, a normal, a colour and a finish. It leaves
/// out the texture coordinates and the entity, so that their seams do not show.
pub type Joint = (Point, IVec3, IVec4, usize);

#[derive(Clone, Copy)]
pub struct Corner {
    /// In the mesh's space.
    pub vertex: Vertex,
    /// In the level's space, as is the normal.
    pub position: Vec3,
    /// Not of unit length, once it is a mix of others.
    pub normal: Vec3,
    pub color: Vec4,
}

impl Corner {
    pub fn point(&self) -> Point {
        // Adding zero turns -0 into +0.
        (self.position + 0.0).to_array().map(f32::to_bits)
    }

    /// It does not depend on their order, so both sides of an edge get the same.
    pub fn between(a: &Self, b: &Self) -> Self {
        let mean = |a: [f32; 3], b: [f32; 3]| Vec3::from(a).midpoint(b.into());
        let vertex = Vertex::new(mean(a.vertex.position, b.vertex.position))
            .with_normal(mean(a.vertex.normal, b.vertex.normal))
            .with_uv(Vec2::from(a.vertex.uv).midpoint(b.vertex.uv.into()));
        Self {
            vertex,
            position: a.position.midpoint(b.position),
            normal: a.normal.midpoint(b.normal),
            color: a.color.midpoint(b.color),
        }
    }
}

/// What a face keeps of the mesh's triangle that it is part of.
#[derive(Clone, Copy)]
pub struct Origin {
    /// Counts up through the models, their submeshes and their triangles.
    pub number: usize,
    pub model: usize,
    pub submesh: usize,
    pub finish: usize,
    /// Of its plane, on either side.
    pub normal: Vec3,
    /// Its longest edge.
    pub size: f32,
    /// Whether its normals spread along some edge, as on the outside of a ball or a column.
    pub bulges: bool,
    /// A distance from its plane that is safe from rounding.
    pub clearance: f32,
}

#[derive(Clone, Copy)]
pub struct Face {
    pub corners: [Corner; 3],
    pub origin: Origin,
}

impl Face {
    pub fn positions(&self) -> [Vec3; 3] {
        self.corners.each_ref().map(|corner| corner.position)
    }

    pub fn joint(&self, corner: &Corner) -> Joint {
        let normal = (corner.normal.normalize_or_zero() * 255.0).round().as_ivec3();
        (corner.point(), normal, (corner.color * 255.0).round().as_ivec4(), self.origin.finish)
    }

    pub fn area(&self) -> f32 {
        let [a, b, c] = self.positions();
        (b - a).cross(c - a).length() / 2.0
    }

    pub fn position_at(&self, weights: Vec3) -> Vec3 {
        let [a, b, c] = self.positions();
        a + (b - a) * weights.y + (c - a) * weights.z
    }

    /// The share of each corner in a point of its plane.
    pub fn weights_at(&self, point: Vec3) -> Vec3 {
        let [a, b, c] = self.positions().map(|corner| corner - point);
        let areas =
            Vec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|it| it.dot(self.origin.normal)));
        areas / areas.element_sum()
    }

    /// Only what light depends on is mixed.
    pub fn corner_at(&self, weights: Vec3) -> Corner {
        let [a, b, c] = &self.corners;
        Corner {
            position: self.position_at(weights),
            normal: a.normal * weights.x + b.normal * weights.y + c.normal * weights.z,
            color: a.color * weights.x + b.color * weights.y + c.color * weights.z,
            ..*a
        }
    }
}

/// Triangles that have no area, or are not finite, are left out.
pub fn of_scene(scene: &Scene) -> Vec<Face> {
    let mut faces = Vec::new();
    for (model, own) in scene.models.iter().enumerate().filter(|(_, own)| own.is_baked) {
        for (submesh, (part, &finish)) in own.mesh.submeshes.iter().zip(&own.finishes).enumerate() {
            for corners in triangles(part, own.transform) {
                let [a, b, c] = corners.map(|corner| corner.position);
                let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
                let size = a.distance(b).max(b.distance(c)).max(c.distance(a));
                let clearance = a.abs().max(b.abs()).max(c.abs()).max_element() * ROUNDING;
                let number = faces.len();
                let bulges = [(0, 1), (1, 2), (2, 0)].into_iter().any(|(from, to)| {
                    let (from, to) = (corners[from], corners[to]);
                    (to.normal - from.normal).dot(to.position - from.position) > 0.0
                });
                let origin =
                    Origin { number, model, submesh, finish, normal, size, bulges, clearance };
                faces.push(Face { corners, origin });
            }
        }
    }
    faces
}

/// Those of a submesh that was read from a file, placed in the level.
pub fn triangles(submesh: &Submesh, transform: Affine3A) -> impl Iterator<Item = [Corner; 3]> {
    // The cofactors turn normals as the inverse transpose does, even if a scale is zero.
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = transform.matrix3.into();
    let sign = if x.dot(y.cross(z)) < 0.0 { -1.0 } else { 1.0 };
    let turn = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * sign;
    let corner = move |index: u32| {
        let vertex = submesh.vertices[index as usize];
        Corner {
            vertex,
            position: transform.transform_point3(vertex.position.into()),
            normal: (turn * Vec3::from(vertex.normal)).normalize_or_zero(),
            color: Vec4::from(vertex.color.map(f32::from)) / 255.0,
        }
    };
    let mut indices = submesh.list_indices();
    std::iter::from_fn(move || {
        Some([indices.next()?, indices.next()?, indices.next()?].map(corner))
    })
}

/// Works on each face, on all cores. The results are in the faces' order.
pub fn map<T: Send>(faces: &[Face], work: impl Fn(&Face) -> T + Sync) -> Vec<T> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    std::thread::scope(|scope| {
        let shares = faces.chunks(faces.len().div_ceil(cores).max(1));
        let work = &work;
        let workers: Vec<_> = shares
            .map(|share| scope.spawn(move || Vec::from_iter(share.iter().map(work))))
            .collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results
            .flat_map(|own| own.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
