//! One level of a picture, as pixels.

use std::sync::Arc;

use glam::{Vec3, Vec4};

/// Colours are weighted by alpha, so that hidden ones do not bleed into visible ones. This is added
/// to the weight, so that a wholly transparent area still keeps its colour.
const LEAST_WEIGHT: f32 = 1.0 / 16384.0;

/// RGBA with straight alpha, at least 1x1. A clone shares the pixels.
#[derive(Clone)]
pub struct Raster {
    pub width: u32,
    pub height: u32,
    samples: Arc<Samples>,
    /// Whether colours are amounts of light, as in HDR, rather than display-encoded.
    linear: bool,
    flipped: bool,
    /// Whether alpha reads as 1, whatever the samples hold.
    opaque: bool,
}

enum Samples {
    /// Most pictures are bytes, and would take four times the memory as floats.
    Bytes(Vec<u8>),
    Floats(Vec<Vec4>),
}

impl Raster {
    pub fn from_bytes(size: (u32, u32), rgba: Vec<u8>) -> Self {
        Self::new(size, Samples::Bytes(rgba), false)
    }

    pub fn from_floats(size: (u32, u32), pixels: Vec<Vec4>, linear: bool) -> Self {
        Self::new(size, Samples::Floats(pixels), linear)
    }

    pub fn from_fn(
        size @ (width, height): (u32, u32),
        linear: bool,
        pixel: impl Fn(u32, u32) -> Vec4,
    ) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self::from_floats(size, pixels, linear)
    }

    fn new((width, height): (u32, u32), samples: Samples, linear: bool) -> Self {
        Self { width, height, samples: Arc::new(samples), linear, flipped: false, opaque: false }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    pub fn is_linear(&self) -> bool {
        self.linear
    }

    /// Whether it is display-encoded in finer steps than a byte has.
    pub fn is_deep(&self) -> bool {
        !self.linear && matches!(*self.samples, Samples::Floats(_))
    }

    /// With its rows in the opposite order.
    pub fn flipped(self) -> Self {
        Self { flipped: !self.flipped, ..self }
    }

    pub fn without_alpha(self) -> Self {
        Self { opaque: true, ..self }
    }

    /// Every column and row, row by row.
    pub fn places(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// A pixel in the raster's own encoding.
    #[inline]
    pub fn get(&self, x: u32, y: u32) -> Vec4 {
        let row = if self.flipped { self.height - 1 - y } else { y };
        let at = row as usize * self.width as usize + x as usize;
        let pixel = match &*self.samples {
            Samples::Bytes(rgba) => {
                let [r, g, b, a] = rgba.as_chunks::<4>().0[at];
                Vec4::new(r.into(), g.into(), b.into(), a.into()) / 255.0
            }
            Samples::Floats(pixels) => pixels[at],
        };
        if self.opaque { pixel.with_w(1.0) } else { pixel }
    }

    /// A pixel in sRGB, whose curve goes on past 1.
    #[inline]
    pub fn display(&self, x: u32, y: u32) -> Vec4 {
        let encode = |light: f32| {
            if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
        };
        let pixel = self.get(x, y);
        if self.linear { pixel.truncate().map(encode).extend(pixel.w) } else { pixel }
    }

    /// A pixel in sRGB, clamped and rounded.
    #[inline]
    pub fn bytes(&self, x: u32, y: u32) -> [u8; 4] {
        let pixel = self.display(x, y) * 255.0 + 0.5;
        [pixel.x as u8, pixel.y as u8, pixel.z as u8, pixel.w as u8]
    }

    #[inline]
    pub fn alpha(&self, x: u32, y: u32) -> u8 {
        (self.get(x, y).w * 255.0 + 0.5) as u8
    }

    /// A pixel's colour in linear light.
    pub fn light(&self, x: u32, y: u32) -> Vec3 {
        let decode = |value: f32| {
            if value <= 0.040_45 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
        };
        let color = self.get(x, y).truncate();
        if self.linear { color } else { color.map(decode) }
    }

    /// A pixel in a form that can be averaged, and then given to [`unweighted`].
    #[inline]
    pub fn weighted(&self, x: u32, y: u32) -> Vec4 {
        let pixel = self.get(x, y);
        pixel.with_w(1.0) * (pixel.w + LEAST_WEIGHT)
    }

    /// Each new pixel is the mean of the area that it covers, so odd sizes neither shift nor lose a row.
    pub fn shrunk(&self, size: (u32, u32)) -> Self {
        if size == self.size() {
            return self.clone();
        }
        let (columns, rows) = (shares(self.width, size.0), shares(self.height, size.1));
        Self::from_fn(size, self.linear, |column, row| {
            let mut sum = Vec4::ZERO;
            for &(y, down) in &rows[row as usize] {
                let across = columns[column as usize].iter();
                sum += across.map(|&(x, share)| self.weighted(x, y) * share).sum::<Vec4>() * down;
            }
            unweighted(sum)
        })
    }
}

/// The pixel that a mean of [weighted](Raster::weighted) ones stands for.
pub fn unweighted(mean: Vec4) -> Vec4 {
    (mean / mean.w).with_w((mean.w - LEAST_WEIGHT).clamp(0.0, 1.0))
}

/// For each of `to` pixels along an axis, which of `from` pixels it covers and the share of each.
fn shares(from: u32, to: u32) -> Vec<Vec<(u32, f32)>> {
    let (from, to) = (u64::from(from), u64::from(to));
    let covered = |target: u64| {
        let (start, end) = (target * from, (target + 1) * from);
        let overlap = |at: u64| end.min((at + 1) * to) - start.max(at * to);
        (start / to..end.div_ceil(to))
            .map(|at| (at as u32, overlap(at) as f32 / from as f32))
            .collect()
    };
    (0..to).map(covered).collect()
}
