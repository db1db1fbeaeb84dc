//! The light that a sky casts on a matt surface: its mean over a hemisphere, weighted by cosine.
//!
//! The sky is summed into patches, each of which keeps, for each channel, the sum of light times
//! direction. The dot product of that with a normal is exact for a patch that is wholly above the
//! surface's horizon, however small a sun is in it. Those on the horizon count for almost nothing.

use std::f32::consts::PI;

use glam::{DMat3, Mat3, Vec2, Vec3};

use super::{panorama, point};
use crate::picture::raster::Raster;

/// Of a face. The result is so smooth that more pixels add nothing.
pub const SIDE: u32 = 32;
/// Along each axis of a grid around the unit sphere. A patch is about 4 degrees across.
const CELLS: usize = 32;
/// A picture with fewer pixels along a quarter turn has each summed in parts.
const LEAST_SAMPLES: u32 = 64;

pub struct Sky {
    /// Each turns a normal into the red, green and blue that fall from that patch.
    patches: Vec<Mat3>,
}

impl Sky {
    /// From +X to -Z, each square.
    pub fn of_faces(faces: impl Iterator<Item = Raster>) -> Self {
        Self::summed(faces.enumerate().flat_map(|(face, raster)| {
            let parts = LEAST_SAMPLES.div_ceil(raster.width);
            let side = raster.width * parts;
            grid(side, side).map(move |(x, y, middle)| {
                let point = point(face, middle, side);
                let solid_angle = (2.0 / side as f32).powi(2) / point.length().powi(3);
                (point.normalize(), raster.light(x / parts, y / parts) * solid_angle)
            })
        }))
    }

    pub fn of_panorama(raster: &Raster) -> Self {
        let parts = (
            (4 * LEAST_SAMPLES).div_ceil(raster.width),
            (2 * LEAST_SAMPLES).div_ceil(raster.height),
        );
        let (width, height) = (raster.width * parts.0, raster.height * parts.1);
        let size = Vec2::new(width as f32, height as f32);
        Self::summed(grid(width, height).map(|(x, y, middle)| {
            let at = middle / size;
            let solid_angle = 2.0 * PI * PI / size.element_product() * (at.y * PI).sin();
            (panorama::direction(at), raster.light(x / parts.0, y / parts.1) * solid_angle)
        }))
    }

    /// From unit directions, and the light from each times its solid angle.
    fn summed(samples: impl Iterator<Item = (Vec3, Vec3)>) -> Self {
        let mut sums = vec![DMat3::ZERO; CELLS.pow(3)];
        samples.for_each(|(toward, light)| {
            let cell = |axis: f32| (((axis + 1.0) / 2.0 * CELLS as f32) as usize).min(CELLS - 1);
            let moment = Mat3::from_cols(light * toward.x, light * toward.y, light * toward.z);
            sums[(cell(toward.x) * CELLS + cell(toward.y)) * CELLS + cell(toward.z)] +=
                moment.as_dmat3();
        });
        Self {
            patches: sums.iter().filter(|&&sum| sum != DMat3::ZERO).map(DMat3::as_mat3).collect(),
        }
    }

    /// Scaled so that an even sky gives its own colour.
    pub fn irradiance(&self, face: usize, side: u32) -> Raster {
        Raster::from_fn((side, side), true, |x, y| {
            let normal = point(face, Vec2::new(x as f32, y as f32) + 0.5, side).normalize();
            let falling = self.patches.iter().map(|patch| (*patch * normal).max(Vec3::ZERO));
            (falling.sum::<Vec3>() / PI).extend(1.0)
        })
    }
}

/// The column, row and middle of each cell.
fn grid(width: u32, height: u32) -> impl Iterator<Item = (u32, u32, Vec2)> {
    (0..height)
        .flat_map(move |y| (0..width).map(move |x| (x, y, Vec2::new(x as f32, y as f32) + 0.5)))
}
