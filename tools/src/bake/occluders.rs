//! The triangles that cast baked shadows.

use bevy::math::{Vec2, Vec3, vec3};
use chrysalis_core::collision::{Bvh, Ray};

use super::cutout::Casting;
use super::face::{self, Origin};
use super::scene::Scene;

/// Hits this close, as a share of a face's size, are one: at an edge, both triangles are met.
const SAME_HIT: f32 = 1e-3;

struct Occluder<'a> {
    model: usize,
    casting: &'a Casting,
    /// For each corner, its texture coordinates and its alpha.
    corners: [Vec3; 3],
    middle: Vec3,
    /// At right angles to it, on the side of its normals.
    outward: Vec3,
}

pub struct Occluders<'a> {
    bvh: Bvh,
    all: Vec<Occluder<'a>>,
}

impl<'a> Occluders<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let (mut all, mut triangles) = (Vec::new(), Vec::new());
        for (model, own) in scene.models.iter().enumerate().filter(|(_, own)| own.casts) {
            for (submesh, &finish) in own.mesh.submeshes.iter().zip(&own.finishes) {
                let casting = &scene.finishes[finish].casting;
                let placed = face::triangles(submesh, own.transform);
                for placed in placed.take_while(|_| !matches!(casting, Casting::Nothing)) {
                    let positions = placed.map(|corner| corner.position);
                    let corners =
                        placed.map(|it| vec3(it.vertex.uv[0], it.vertex.uv[1], it.color.w));
                    let middle = positions.iter().sum::<Vec3>() / 3.0;
                    let across = (positions[1] - positions[0]).cross(positions[2] - positions[0]);
                    let outward =
                        across * across.dot(placed.iter().map(|it| it.normal).sum()).signum();
                    all.push(Occluder { model, casting, corners, middle, outward });
                    triangles.push(positions);
                }
            }
        }
        Self { bvh: Bvh::new(triangles), all }
    }

    /// A point in each.
    pub fn middles(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.all.iter().map(|occluder| occluder.middle)
    }

    /// Whether one is between a point of a face and a light, which is at `distance` that way.
    /// `normal` is the one that the point is lit by, or zero.
    pub fn hide(
        &self,
        point: Vec3,
        on: &Origin,
        normal: Vec3,
        (toward, distance): (Vec3, f32),
    ) -> bool {
        let side = on.normal.dot(toward);
        let start = point + on.normal * on.clearance.copysign(side);
        // A facet of a rounded solid can be turned from a light that its normals still face. The
        // ray then starts inside, and if its way out counted, the edge of the light would show
        // every facet. Only that one hit is spared.
        let is_inside = on.bulges && side * on.normal.dot(normal) < 0.0;
        let mut way_out = None;
        // A light may lie in a wall's plane.
        let ray = Ray::new(start, toward, distance * (1.0 - 1e-4) - 2.0 * on.clearance);
        self.bvh.any(&ray, |hit| {
            let Occluder { model, casting, corners: [a, b, c], outward, .. } =
                self.all[hit.triangle];
            let stops = casting.stops(|| {
                let mixed = a * hit.weights.x + b * hit.weights.y + c * hit.weights.z;
                (Vec2::new(mixed.x, mixed.y), mixed.z)
            });
            let leaves = is_inside
                && model == on.model
                && hit.distance < 2.0 * on.size
                && outward.dot(toward) > 0.0;
            let mut is_another =
                || (*way_out.get_or_insert(hit.distance) - hit.distance).abs() > SAME_HIT * on.size;
            stops && (!leaves || is_another())
        })
    }
}
