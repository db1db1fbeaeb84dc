//! Basic shapes, centred on the origin, with normals and texture coordinates.

use alloc::vec::Vec;
use core::f32::consts::{PI, TAU};

use bevy::math::{Vec2, Vec3, ops};
use chrysalis_core::mesh::{Submesh, Topology, Vertex};

/// A rectangle in the XY plane that faces +Z.
pub fn rectangle(material: &str, size: Vec2) -> Submesh {
    faces(material, &[[Vec3::X, Vec3::Y]], size.extend(0.0))
}

/// A box. Each face shows the whole texture.
pub fn cuboid(material: &str, size: Vec3) -> Submesh {
    let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
    faces(material, &[[x, y], [-z, y], [-x, y], [z, y], [x, -z], [x, z]], size)
}

/// A sphere of `segments` around its equator, from 3 to 1024, and half as many from pole to pole.
pub fn sphere(material: &str, radius: f32, segments: u32) -> Submesh {
    let segments = segments.clamp(3, 1024);
    let rings = (segments / 2).max(2);
    let mut vertices = Vec::new();
    let mut indices = Vec::new();
    for ring in 0..=rings {
        for segment in 0..=segments {
            let uv = Vec2::new(segment as f32 / segments as f32, ring as f32 / rings as f32);
            let (width, depth) = ops::sin_cos(uv.y * PI);
            let (sin, cos) = ops::sin_cos(uv.x * TAU);
            let normal = Vec3::new(width * sin, -depth, width * cos);
            vertices.push(Vertex::new(normal * radius).with_normal(normal).with_uv(uv));
            if ring < rings && segment < segments {
                let below = ring * (segments + 1) + segment;
                let above = below + segments + 1;
                if ring > 0 {
                    indices.extend([below, below + 1, above + 1]);
                }
                if ring < rings - 1 {
                    indices.extend([below, above + 1, above]);
                }
            }
        }
    }
    Submesh::new(material, Topology::Triangles, vertices).with_indices(indices)
}

/// Faces of a box, each given by the directions in which u and v grow.
fn faces(material: &str, axes: &[[Vec3; 2]], size: Vec3) -> Submesh {
    let mut vertices = Vec::new();
    let mut indices = Vec::new();
    for &[right, up] in axes {
        let first = vertices.len() as u32;
        let normal = right.cross(up);
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        vertices.extend([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|uv| {
            let position = (right * (uv.x - 0.5) + up * (uv.y - 0.5) + normal * 0.5) * size;
            Vertex::new(position).with_normal(normal).with_uv(uv)
        }));
    }
    Submesh::new(material, Topology::Triangles, vertices).with_indices(indices)
}
