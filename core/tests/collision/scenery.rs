//! Pieces of levels. Those with a direction run along X.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

pub type Triangles = Vec<[Vec3; 3]>;

/// A parallelogram of `cells` by `cells`, with two triangles in each.
pub fn sheet(corner: Vec3, u: Vec3, v: Vec3, cells: u16) -> Triangles {
    let at = |i: u16, j: u16| corner + (u * f32::from(i) + v * f32::from(j)) / f32::from(cells);
    let cell = |(i, j)| [at(i + 1, j), at(i, j + 1)].map(|side| [at(i, j), side, at(i + 1, j + 1)]);
    (0..cells * cells).map(|index| (index % cells, index / cells)).flat_map(cell).collect()
}

pub fn floor() -> Triangles {
    sheet(vec3(-50.0, 0.0, -50.0), Vec3::X * 100.0, Vec3::Z * 100.0, 1)
}

/// A wall with no thickness, between two places on the map.
pub fn wall(from: Vec2, to: Vec2) -> Triangles {
    sheet(vec3(from.x, 0.0, from.y), vec3(to.x - from.x, 0.0, to.y - from.y), Vec3::Y * 8.0, 3)
}

pub fn block(min: Vec3, max: Vec3) -> Triangles {
    let [x, y, z] = Vec3::AXES.map(|axis| axis * (max - min));
    let pair = |(u, v)| [sheet(min, u, v, 1), sheet(max, -u, -v, 1)].concat();
    [(x, y), (y, z), (z, x)].into_iter().flat_map(pair).collect()
}

/// A line in the XY plane, drawn out to `half_width` on both sides.
pub fn profile(points: &[Vec2], half_width: f32) -> Triangles {
    let strip = |ends: &[Vec2]| {
        let along = (ends[1] - ends[0]).extend(0.0);
        sheet(ends[0].extend(-half_width), along, Vec3::Z * 2.0 * half_width, 2)
    };
    points.windows(2).flat_map(strip).collect()
}

/// 20 long, from the origin.
pub fn ramp(degrees: f32) -> Triangles {
    let along = Vec2::from_angle(degrees.to_radians()).extend(0.0);
    sheet(Vec3::NEG_Z * 10.0, along * 20.0, Vec3::Z * 20.0, 20)
}

/// From the origin, with a landing of 30 at the top.
pub fn stairs(count: u8, rise: f32, tread: f32, half_width: f32) -> Triangles {
    let riser = |at: f32| [vec2(at * tread, at * rise), vec2(at * tread, (at + 1.0) * rise)];
    let mut points: Vec<_> = (0..count).map(f32::from).flat_map(riser).collect();
    points.push(points[points.len() - 1] + Vec2::X * 30.0);
    profile(&points, half_width)
}

pub fn placed(triangles: Triangles, by: Affine3A) -> Triangles {
    triangles.into_iter().map(|corners| corners.map(|at| by.transform_point3(at))).collect()
}
