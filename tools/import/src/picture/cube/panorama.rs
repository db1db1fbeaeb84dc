//! Equirectangular panoramas: the top row is +Y, the middle is -Z, and +X is to its right.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec4};

use super::point;
use crate::picture::raster::{Raster, unweighted};

/// Where a pixel of a face is sampled. The grid is turned, so that it has four rows and four columns.
const SAMPLES: [Vec2; 4] = [
    Vec2::new(0.375, 0.125),
    Vec2::new(0.875, 0.375),
    Vec2::new(0.625, 0.875),
    Vec2::new(0.125, 0.625),
];

/// From +X to -Z, each made when it is asked for.
pub fn faces(panorama: &Raster, side: u32) -> impl Iterator<Item = Raster> {
    // With more pixels than samples, a star or the sun could fall between them.
    let panorama = panorama.shrunk((panorama.width.min(8 * side), panorama.height.min(4 * side)));
    (0..6).map(move |face| {
        Raster::from_fn((side, side), panorama.is_linear(), |x, y| {
            let corner = Vec2::new(x as f32, y as f32);
            let samples =
                SAMPLES.iter().map(|offset| sample(&panorama, point(face, corner + offset, side)));
            unweighted(samples.sum::<Vec4>() / SAMPLES.len() as f32)
        })
    })
}

/// The direction of a place that is given from 0 to 1, from the top left.
pub fn direction(at: Vec2) -> Vec3 {
    let ((right, ahead), (outward, up)) = (((at.x - 0.5) * TAU).sin_cos(), (at.y * PI).sin_cos());
    Vec3::new(right * outward, up, -ahead * outward)
}

/// Blends the four nearest pixels, across the seam too.
fn sample(panorama: &Raster, toward: Vec3) -> Vec4 {
    let outward = Vec2::new(toward.x, toward.z).length();
    let place = Vec2::new(toward.x.atan2(-toward.z) / TAU + 0.5, outward.atan2(toward.y) / PI);
    let at = place * Vec2::new(panorama.width as f32, panorama.height as f32) - 0.5;
    let (first, blend) = (at.floor().as_ivec2(), at - at.floor());
    let column = |x: i32| x.rem_euclid(panorama.width as i32) as u32;
    let (left, right) = (column(first.x), column(first.x + 1));
    let row = |y: i32| {
        let y = y.clamp(0, panorama.height as i32 - 1) as u32;
        panorama.weighted(left, y).lerp(panorama.weighted(right, y), blend.x)
    };
    row(first.y).lerp(row(first.y + 1), blend.y)
}
