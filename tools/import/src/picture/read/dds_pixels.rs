//! The ways in which a DDS file holds its pixels.

use chrysalis_core::texture::PixelFormat;
use glam::Vec4;

use super::finite;
use crate::picture::encode::level_bytes;
use crate::picture::raster::Raster;

const HAS_ALPHA: u32 = 0x1;
const ALPHA_ONLY: u32 = 0x2;
const RGB: u32 = 0x40;
const LUMINANCE: u32 = 0x2_0000;

#[derive(Clone, Copy)]
pub enum Layout {
    Blocks(PixelFormat),
    Pixels(Pixels),
}

#[derive(Clone, Copy)]
pub enum Pixels {
    /// The bytes of a pixel, and the bits of red, green, blue and alpha in them.
    Masked(usize, [u32; 4]),
    /// RGBA in linear light, as floats of 16 bits.
    Halves,
    /// RGBA in linear light.
    Floats,
}

/// An error is the name of the format that is not read.
impl Layout {
    pub fn of_four_cc(code: [u8; 4]) -> Result<Self, String> {
        Ok(match &code {
            b"DXT1" => Self::Blocks(PixelFormat::Dxt1),
            b"DXT2" | b"DXT3" => Self::Blocks(PixelFormat::Dxt3),
            b"DXT4" | b"DXT5" => Self::Blocks(PixelFormat::Dxt5),
            b"ETC " | b"ETC1" => Self::Blocks(PixelFormat::Etc1),
            [113, 0, 0, 0] => Self::Pixels(Pixels::Halves),
            [116, 0, 0, 0] => Self::Pixels(Pixels::Floats),
            [number, 0, 0, 0] => return Err(format!("Direct3D format {number}")),
            _ => return Err(format!("the format `{}`", code.escape_ascii())),
        })
    }

    pub fn of_dxgi(format: u32) -> Result<Self, String> {
        let masked = |bytes, masks| Self::Pixels(Pixels::Masked(bytes, masks));
        Ok(match format {
            2 => Self::Pixels(Pixels::Floats),
            10 => Self::Pixels(Pixels::Halves),
            24 => masked(4, [0x3ff, 0xf_fc00, 0x3ff0_0000, 0xc000_0000]),
            27..=29 => masked(4, [0xff, 0xff00, 0xff_0000, 0xff00_0000]),
            61 => masked(1, [0xff, 0xff, 0xff, 0]),
            65 => masked(1, [0, 0, 0, 0xff]),
            70..=72 => Self::Blocks(PixelFormat::Dxt1),
            73..=75 => Self::Blocks(PixelFormat::Dxt3),
            76..=78 => Self::Blocks(PixelFormat::Dxt5),
            85 => masked(2, [0xf800, 0x7e0, 0x1f, 0]),
            86 => masked(2, [0x7c00, 0x3e0, 0x1f, 0x8000]),
            87 | 90 | 91 => masked(4, [0xff_0000, 0xff00, 0xff, 0xff00_0000]),
            88 | 92 | 93 => masked(4, [0xff_0000, 0xff00, 0xff, 0]),
            115 => masked(2, [0xf00, 0xf0, 0xf, 0xf000]),
            79..=81 => return Err("BC4".into()),
            82..=84 => return Err("BC5".into()),
            94..=96 => return Err("BC6H".into()),
            97..=99 => return Err("BC7".into()),
            _ => return Err(format!("DXGI format {format}")),
        })
    }

    pub fn of_masks(flags: u32, bits: u32, [r, g, b, a]: [u32; 4]) -> Result<Self, String> {
        if flags & (RGB | LUMINANCE | ALPHA_ONLY) == 0 {
            return Err("a format that is neither RGB, grey nor alpha".into());
        }
        if !matches!(bits, 8 | 16 | 24 | 32) {
            return Err(format!("{bits} bits a pixel"));
        }
        let a = if flags & (HAS_ALPHA | ALPHA_ONLY) != 0 { a } else { 0 };
        let fit = |masks: [u32; 4]| masks.iter().all(|mask| mask.unbounded_shr(bits) == 0);
        let masks = match flags & LUMINANCE {
            0 => [r, g, b, a],
            _ if fit([r, r, r, a]) => [r, r, r, a],
            // Pillow writes bytes of grey and alpha with masks that are meant for 32 bits.
            _ => [0xff, 0xff, 0xff, if a == 0 { 0 } else { 0xff00 }],
        };
        if !fit(masks) {
            return Err(format!("{bits} bits a pixel with the masks {masks:x?}"));
        }
        Ok(Self::Pixels(Pixels::Masked(bits as usize / 8, masks)))
    }

    pub fn level_bytes(self, size: (u32, u32)) -> u64 {
        match self {
            Self::Blocks(format) => level_bytes(format, size),
            Self::Pixels(pixels) => u64::from(size.0) * u64::from(size.1) * pixels.bytes() as u64,
        }
    }
}

impl Pixels {
    fn bytes(self) -> usize {
        match self {
            Self::Masked(bytes, _) => bytes,
            Self::Halves => 8,
            Self::Floats => 16,
        }
    }

    pub fn raster(self, data: &[u8], size: (u32, u32)) -> Raster {
        let pixels = data.chunks_exact(self.bytes());
        let light = |channel: fn(&[u8], usize) -> f32| {
            let pixel = |pixel| finite(Vec4::from([0, 1, 2, 3].map(|at| channel(pixel, at))));
            Raster::from_floats(size, pixels.clone().map(pixel).collect(), true)
        };
        match self {
            Self::Masked(_, masks) => {
                Raster::from_bytes(size, pixels.flat_map(|pixel| unmask(pixel, masks)).collect())
            }
            Self::Halves => light(|pixel, at| half(u16::from_le_bytes(pixel.as_chunks().0[at]))),
            Self::Floats => light(|pixel, at| f32::from_le_bytes(pixel.as_chunks().0[at])),
        }
    }
}

fn unmask(pixel: &[u8], masks: [u32; 4]) -> [u8; 4] {
    let word = pixel.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    let mut rgba = [0, 0, 0, 255];
    for (channel, mask) in rgba.iter_mut().zip(masks).filter(|(_, mask)| *mask != 0) {
        *channel = ((u64::from(word & mask) * 255 + u64::from(mask / 2)) / u64::from(mask)) as u8;
    }
    rgba
}

/// Infinity and NaN come out as numbers just past the largest.
fn half(bits: u16) -> f32 {
    // The exponent's bias is 15 rather than 127.
    let magnitude = f32::from_bits(u32::from(bits & 0x7fff) << 13) * 2f32.powi(127 - 15);
    if bits & 0x8000 == 0 { magnitude } else { -magnitude }
}
