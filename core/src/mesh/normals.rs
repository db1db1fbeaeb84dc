//! Normals for files that have none.

use glam::Vec3;
use hashbrown::HashMap;

use super::Vertex;

/// If every normal is zero, gives each vertex the area-weighted mean of the triangles that touch
/// its position. Going by position keeps texture seams from showing as creases.
pub(super) fn fill_if_missing(vertices: &mut [Vertex], indices: &[u32]) {
    if vertices.iter().any(|vertex| vertex.normal != [0.0; 3]) {
        return;
    }
    // Adding zero turns -0 into +0.
    let key = |position: [f32; 3]| position.map(|value| (value + 0.0).to_bits());
    let mut sums = HashMap::<[u32; 3], Vec3>::with_capacity(vertices.len());
    for triangle in indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| vertices[index as usize].position);
        let [a, b, c] = corners.map(Vec3::from);
        let area = (b - a).cross(c - a);
        if area.is_finite() {
            for corner in corners {
                *sums.entry(key(corner)).or_default() += area;
            }
        }
    }
    for vertex in vertices {
        let sum = sums.get(&key(vertex.position)).copied().unwrap_or_default();
        // Scaled first, because the squared length underflows for very small triangles.
        vertex.normal = (sum / sum.abs().max_element()).normalize_or(Vec3::Z).into();
    }
}
