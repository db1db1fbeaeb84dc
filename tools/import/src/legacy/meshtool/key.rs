//! One file, scaled and shaded as the original does it.

use chrysalis_core::mesh::Vertex;
use glam::{DVec3, Vec3};

use crate::model::obj::Geometry;

pub struct Key<'a> {
    geometry: &'a Geometry,
    /// For each position, the area-weighted mean of its triangles in every submesh.
    normals: Vec<Vec3>,
    pub divisor: f64,
    pub center: Vec3,
    pub radius: f32,
}

impl<'a> Key<'a> {
    /// Without a `divisor`, it is the longest side of the box around the triangles.
    pub fn new(geometry: &'a Geometry, triangles: &[[usize; 3]], divisor: Option<f64>) -> Self {
        let mut sums = vec![DVec3::ZERO; geometry.positions.len()];
        // The original's box always reaches to y = 0 and z = 0, but not to x = 0.
        let (mut min, mut max) = (DVec3::X * f64::MAX, DVec3::X * f64::MIN);
        for &triangle in triangles {
            let area = geometry.area(triangle);
            for corner in triangle {
                sums[geometry.corners[corner].position as usize] += area;
                let position = geometry.position(corner).as_dvec3();
                (min, max) = (min.min(position), max.max(position));
            }
        }
        let divisor =
            divisor.or(Some((max - min).max_element()).filter(|&side| side > 0.0)).unwrap_or(1.0);
        Self {
            geometry,
            normals: sums.into_iter().map(|sum| sum.normalize_or_zero().as_vec3()).collect(),
            divisor,
            center: ((min + max) / 2.0 / divisor).as_vec3(),
            radius: (min.distance(max) / 2.0 / divisor) as f32,
        }
    }

    pub fn vertices(&self, triangles: &[[usize; 3]]) -> Vec<Vertex> {
        let vertex = |&corner: &usize| {
            Vertex::new((self.geometry.position(corner).as_dvec3() / self.divisor).as_vec3())
                .with_uv(self.geometry.uv(corner))
                .with_normal(self.normals[self.geometry.corners[corner].position as usize])
        };
        triangles.as_flattened().iter().map(vertex).collect()
    }
}
