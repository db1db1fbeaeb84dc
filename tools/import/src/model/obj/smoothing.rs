//! Normals for the corners that have none, by their smoothing groups.

use glam::{DVec3, Vec3};
use hashbrown::HashMap;

use super::geometry::Geometry;

/// Outside any group a corner gets its face's normal. Inside, it gets the area-weighted mean of the
/// group's faces at its position, whatever their materials and UVs, so that seams do not show.
///
/// Which corners share a normal depends on the faces alone, not on where their vertices are.
pub fn fill_normals(geometry: &mut Geometry) {
    let mut sums = Vec::<DVec3>::new();
    let mut shared = HashMap::<(u32, u32), usize>::new();
    let mut filled = Vec::new();
    for run in &geometry.runs {
        for face in run.faces.clone() {
            let mut bare = geometry
                .face(face)
                .filter(|&corner| geometry.normal(corner) == Vec3::ZERO)
                .peekable();
            if bare.peek().is_none() {
                continue;
            }
            let (area, group) = (geometry.face_area(face), run.state.smoothing);
            if group == 0 {
                filled.extend(bare.map(|corner| (corner as u32, sums.len() as u32)));
                sums.push(area);
                continue;
            }
            for corner in bare {
                let sum = *shared.entry((geometry.corners[corner].position, group)).or_insert_with(
                    || {
                        sums.push(DVec3::ZERO);
                        sums.len() - 1
                    },
                );
                sums[sum] += area;
                filled.push((corner as u32, sum as u32));
            }
        }
    }
    for (corner, sum) in filled {
        geometry.corners[corner as usize].normal = geometry.normals.len() as u32 + sum;
    }
    geometry.normals.extend(sums.into_iter().map(|sum| sum.normalize_or_zero().as_vec3()));
}
