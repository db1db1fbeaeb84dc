//! Where everything is in a cooked texture: a header, the palette, then the levels.
//!
//! The header gives only a format, a size and a count. Every offset follows from those, so a
//! damaged one cannot point the GE outside the block.

use core::ops::Range;

use crate::Diagnostic;
use crate::pack::{ALIGNMENT, Block, Tag};
use crate::texture::packed::Packing;
use crate::texture::psp::{Alpha, LONGEST_SIDE};
use crate::texture::swizzle::{TILE_HEIGHT, TILE_WIDTH, tiled_offset};

pub(super) const TAG: Tag = Tag::new(b"PTX", 1, "cooked texture");
/// The GE has this many texture addresses.
pub(super) const MAX_LEVELS: u32 = 8;
/// After the tag: the format, the base-2 logarithms of the sides, and the number of levels.
const FIELDS: Range<usize> = Tag::SIZE..Tag::SIZE + 4;
const HEADER_SIZE: usize = ALIGNMENT;

/// How a texel is stored. The numbers are the GE's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TexelFormat {
    /// Opaque, with red in the lowest bits.
    Rgb565 = 0,
    /// Opaque or transparent.
    Rgba5551 = 1,
    /// With 16 steps of alpha.
    Rgba4444 = 2,
    /// One of 16 colours. Of two texels, the first is in the low half of the byte.
    Indexed4 = 4,
    /// One of 256 colours.
    Indexed8 = 5,
}

impl TexelFormat {
    const ALL: [Self; 5] =
        [Self::Rgb565, Self::Rgba5551, Self::Rgba4444, Self::Indexed4, Self::Indexed8];

    /// The size of a texel.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Indexed4 => 4,
            Self::Indexed8 => 8,
            _ => 16,
        }
    }

    pub(super) fn sixteen_bits_for(alpha: Alpha) -> (Self, Packing) {
        match alpha {
            Alpha::Opaque => (Self::Rgb565, Packing::RGB565),
            Alpha::CutOut => (Self::Rgba5551, Packing::RGBA5551),
            Alpha::Soft => (Self::Rgba4444, Packing::RGBA4444),
        }
    }

    /// `None` for a format with a palette.
    pub(super) fn packing(self) -> Option<Packing> {
        [Packing::RGB565, Packing::RGBA5551, Packing::RGBA4444].get(self as usize).copied()
    }

    pub(super) fn palette_entries(self) -> usize {
        if self.bits() < 16 { 1 << self.bits() } else { 0 }
    }
}

/// One mip level of a [`CookedTexture`](super::CookedTexture).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextureLevel {
    /// A power of two up to 512.
    pub width: u32,
    /// A power of two up to 512.
    pub height: u32,
    /// The texels in a stored row: the width, or a whole tile if that is more.
    pub stride: u32,
    /// Where its tiles are in the block. The start is a multiple of 64.
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub format: TexelFormat,
    pub width: u32,
    pub height: u32,
    /// The number of levels.
    pub count: u32,
}

impl Layout {
    pub fn read(entry: &[u8]) -> Result<Self, Diagnostic> {
        TAG.check(entry)?;
        let header = entry.get(..HEADER_SIZE).ok_or_else(|| TAG.cut_short(entry.len()))?;
        let field = |number: usize| u32::from(header[FIELDS.start + number]);
        let damaged = |number: usize, detail| TAG.damaged(FIELDS.start + number, detail);
        let format = (TexelFormat::ALL.into_iter().find(|&format| format as u32 == field(0)))
            .ok_or_else(|| damaged(0, "there is no such texel format"))?;
        let side = |number| {
            (1u32.checked_shl(field(number)).filter(|&side| side <= LONGEST_SIDE))
                .ok_or_else(|| damaged(number, "a side is longer than 512"))
        };
        let (width, height, count) = (side(1)?, side(2)?, field(3));
        if !(1..=MAX_LEVELS.min(width.max(height).ilog2() + 1)).contains(&count) {
            return Err(damaged(3, "its number of levels does not suit its size"));
        }
        if let Some(at) = (FIELDS.end..HEADER_SIZE).find(|&at| header[at] != 0) {
            return Err(TAG.damaged(at, "its header's padding is not zero"));
        }
        let layout = Self { format, width, height, count };
        TAG.check_end(entry.len(), layout.size()).map(|()| layout)
    }

    /// A whole entry in which only the header is filled in.
    pub fn blank(self) -> Block {
        let mut block = Block::zeroed(self.size());
        let fields = [self.format as u32, self.width.ilog2(), self.height.ilog2(), self.count];
        block[..Tag::SIZE].copy_from_slice(&TAG.bytes);
        block[FIELDS].copy_from_slice(&fields.map(|field| field as u8));
        block
    }

    /// The bytes in the whole entry.
    pub fn size(self) -> usize {
        self.level(self.count - 1).bytes.end
    }

    /// Empty if there is none.
    pub fn palette(self) -> Range<usize> {
        HEADER_SIZE..HEADER_SIZE + 4 * self.format.palette_entries()
    }

    pub fn levels(self) -> impl ExactSizeIterator<Item = TextureLevel> + Clone {
        (0..self.count).map(move |level| self.level(level))
    }

    /// Palettes and tiles are multiples of the alignment, so nothing lies between them.
    pub fn level(self, level: u32) -> TextureLevel {
        let bits = self.format.bits();
        let stride = |level: u32| (self.width >> level).max(TILE_WIDTH as u32 * 8 / bits);
        let rows = |level: u32| (self.height >> level).max(TILE_HEIGHT as u32);
        let size = |level| (stride(level) * rows(level) * bits / 8) as usize;
        let start = self.palette().end + (0..level).map(size).sum::<usize>();
        TextureLevel {
            width: (self.width >> level).max(1),
            height: (self.height >> level).max(1),
            stride: stride(level),
            bytes: start..start + size(level),
        }
    }

    /// The byte of the entry, and the bit in it, at which a texel starts.
    pub fn locate(self, level: &TextureLevel, x: u32, y: u32) -> (usize, u32) {
        let (bit, row_bytes) = (x * self.format.bits(), level.stride * self.format.bits() / 8);
        let tiled = tiled_offset(bit as usize / 8, y as usize, row_bytes as usize);
        (level.bytes.start + tiled, bit % 8)
    }
}
