//! DXT blocks: decoding, and the two orders of their fields.

use core::array;

use super::PixelFormat;
use super::packed::Packing;

/// The RGBA pixels of a block, row by row.
pub(super) type Pixels = [[u8; 4]; 16];

/// Puts the fields of a standard block in the PSP's order.
pub(super) fn to_psp(format: PixelFormat, block: &mut [u8]) {
    block.rotate_right(8);
    block[..8].rotate_left(4);
    if format == PixelFormat::Dxt5 {
        block[8..].rotate_left(2);
    }
}

/// Puts the fields of a PSP block in the standard order.
pub(super) fn to_standard(format: PixelFormat, block: &mut [u8]) {
    if format == PixelFormat::Dxt5 {
        block[8..].rotate_right(2);
    }
    block[..8].rotate_right(4);
    block.rotate_left(8);
}

/// The colour half of a standard block.
pub(super) struct Colors {
    pub ends: [u16; 2],
    indices: u32,
}

impl Colors {
    pub fn of(block: &[u8]) -> Self {
        let half = &block[block.len() - 8..];
        Self {
            ends: [0, 2].map(|at| u16::from_le_bytes([half[at], half[at + 1]])),
            indices: u32::from_le_bytes(array::from_fn(|at| half[4 + at])),
        }
    }

    pub fn index(&self, pixel: usize) -> usize {
        (self.indices >> (2 * pixel)) as usize & 3
    }

    fn palette(&self, format: PixelFormat) -> [[u8; 4]; 4] {
        let [a, b] = self.ends.map(|end| Packing::DXT.unpack(end.to_le_bytes()));
        let between = |step, steps| array::from_fn(|at| mix(a[at], b[at], step, steps));
        if format == PixelFormat::Dxt1 && self.ends[0] <= self.ends[1] {
            [a, b, between(1, 2), [0; 4]]
        } else {
            [a, b, between(1, 3), between(2, 3)]
        }
    }
}

/// Decodes a block that is in standard order.
pub(super) fn decode(format: PixelFormat, block: &[u8]) -> Pixels {
    let colors = Colors::of(block);
    let palette = colors.palette(format);
    let mut pixels: Pixels = array::from_fn(|at| palette[colors.index(at)]);
    let alpha = u64::from_le_bytes(array::from_fn(|at| block[at]));
    if format == PixelFormat::Dxt3 {
        for (at, pixel) in pixels.iter_mut().enumerate() {
            pixel[3] = ((alpha >> (4 * at)) as u8 & 15) * 17;
        }
    } else if format == PixelFormat::Dxt5 {
        let palette = alpha_palette(block[0], block[1]);
        for (at, pixel) in pixels.iter_mut().enumerate() {
            pixel[3] = palette[(alpha >> (16 + 3 * at)) as usize & 7];
        }
    }
    pixels
}

fn alpha_palette(a: u8, b: u8) -> [u8; 8] {
    array::from_fn(|index| match index as u16 {
        0 => a,
        1 => b,
        index if a > b => mix(a, b, index - 1, 7),
        6 => 0,
        7 => 255,
        index => mix(a, b, index - 1, 5),
    })
}

/// The value `step` of `steps` along the way from `a` to `b`, rounded down.
fn mix(a: u8, b: u8, step: u16, steps: u16) -> u8 {
    ((u16::from(a) * (steps - step) + u16::from(b) * step) / steps) as u8
}
