//! Pixels of 16 bits.

use core::array;

use super::{Origin, PixelFormat};

/// Where red, green, blue and alpha are in a pixel.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    bits: [u32; 4],
    shifts: [u32; 4],
}

impl Packing {
    pub const RGB565: Self = Self::red_lowest([5, 6, 5, 0]);
    pub const RGBA4444: Self = Self::red_lowest([4, 4, 4, 4]);
    pub const RGBA5551: Self = Self::red_lowest([5, 5, 5, 1]);
    /// The end points of DXT blocks, on every platform.
    pub const DXT: Self = Self::RGB565.red_highest();

    /// `None` for a format that is not 16-bit.
    pub fn of(format: PixelFormat, origin: Origin) -> Option<Self> {
        let packing = match format {
            PixelFormat::Rgb565 => Self::RGB565,
            PixelFormat::Rgba4444 => Self::RGBA4444,
            PixelFormat::Rgba5551 => Self::RGBA5551,
            _ => return None,
        };
        Some(if origin == Origin::Android { packing.red_highest() } else { packing })
    }

    const fn red_lowest(bits @ [r, g, b, _]: [u32; 4]) -> Self {
        Self { bits, shifts: [0, r, r + g, r + g + b] }
    }

    const fn red_highest(self) -> Self {
        let [_, g, b, a] = self.bits;
        Self { shifts: [g + b + a, b + a, a, 0], ..self }
    }

    pub fn unpack(self, pixel: [u8; 2]) -> [u8; 4] {
        let pixel = u32::from(u16::from_le_bytes(pixel));
        array::from_fn(|channel| {
            let bits = self.bits[channel];
            widen((pixel >> self.shifts[channel]) & ((1 << bits) - 1), bits)
        })
    }

    /// Rounds each channel to the nearest step.
    pub fn pack(self, rgba: [u8; 4]) -> [u8; 2] {
        let fields = (0..4).map(|channel| {
            let largest = (1 << self.bits[channel]) - 1;
            ((u32::from(rgba[channel]) * largest + 127) / 255) << self.shifts[channel]
        });
        (fields.sum::<u32>() as u16).to_le_bytes()
    }
}

/// Fills a byte by repeating the bits, as graphics hardware does. A missing channel is full.
fn widen(value: u32, bits: u32) -> u8 {
    match bits {
        0 => 255,
        1 => (value * 255) as u8,
        _ => (value << (8 - bits) | value >> (2 * bits - 8)) as u8,
    }
}
