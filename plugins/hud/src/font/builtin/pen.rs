//! Draws strokes with a round pen: a pixel's coverage follows from its distance to the nearest.

use alloc::vec::Vec;

use bevy::math::{IVec2, Vec2};
use chrysalis_core::float::sqrt;

use super::path::Stroke;
use crate::font::bitmap::Bitmap;

/// A dot of the pen's own width would look smaller than its lines.
const DOT: f32 = 1.25;

/// A short straight piece of a stroke.
pub(super) struct Dash {
    pub from: Vec2,
    pub to: Vec2,
    radius: f32,
}

impl Dash {
    /// The pixels that it may touch. The second corner is outside.
    fn bounds(&self) -> [IVec2; 2] {
        // A cast rounds down only above zero, and `floor` is a call on the PSP.
        const SHIFT: i32 = 4096;
        let down = |point: Vec2| (point + SHIFT as f32).as_ivec2() - SHIFT;
        let reach = self.radius - 0.01;
        [down(self.from.min(self.to) - reach), down(self.from.max(self.to) + reach) + 1]
    }
}

/// Cuts strokes into pieces that stray from them by about a tenth of a pixel at most.
pub(super) fn dashes(strokes: &[Stroke], radius: f32) -> Vec<Dash> {
    let mut dashes = Vec::with_capacity(4 * strokes.len());
    for &[a, b, c, d] in strokes {
        let (straight, span) = (a == b, (d - a).abs());
        let count = match straight {
            // Short pieces of a slanted line have few pixels in their bounds.
            true => 1 + 3 * u32::from(span.x > 0.0 && span.y > 0.0),
            false => 2 + (0.8 * sqrt(span.x + span.y)) as u32,
        };
        let radius = if straight && a == d { radius * DOT } else { radius };
        let mut from = a;
        for index in 1..=count {
            let t = index as f32 / count as f32;
            let s = 1.0 - t;
            let to = match straight {
                true => a * s + d * t,
                false => (a * s + b * (3.0 * t)) * (s * s) + (c * (3.0 * s) + d * t) * (t * t),
            };
            dashes.push(Dash { from, to, radius });
            from = to;
        }
    }
    dashes
}

/// Gives the bitmap its corner, size and coverage.
pub(super) fn draw(dashes: &[Dash], bitmap: &mut Bitmap) {
    let all = dashes.iter().map(Dash::bounds);
    let [corner, end] = all.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
    (bitmap.corner, bitmap.size) = (corner, (end - corner).as_uvec2());
    bitmap.coverage.resize(bitmap.size.element_product() as usize, 0);
    for dash in dashes {
        let ([low, high], along) = (dash.bounds(), dash.to - dash.from);
        let per_length = along / (along.length_squared() + 1e-6);
        let (outer, inner) = (dash.radius + 0.5, dash.radius - 0.5);
        let (outside, inside) = (outer * outer, inner * inner.abs());
        for y in low.y..high.y {
            let start = (y - corner.y) as usize * bitmap.size.x as usize;
            let row = &mut bitmap.coverage[start + (low.x - corner.x) as usize..];
            let mut offset = IVec2::new(low.x, y).as_vec2() + 0.5 - dash.from;
            for pixel in &mut row[..(high.x - low.x) as usize] {
                if *pixel < 255 {
                    let nearest = along * offset.dot(per_length).clamp(0.0, 1.0);
                    let square = (offset - nearest).length_squared();
                    if square <= inside {
                        *pixel = 255;
                    } else if square < outside {
                        *pixel = (*pixel).max(((outer - sqrt(square)) * 255.0) as u8);
                    }
                }
                offset.x += 1.0;
            }
        }
    }
}
