//! Textures in the form that the GE samples.

mod layout;
mod mips;
mod nearest;
mod palette;
mod quantize;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use layout::Layout;
pub use layout::{TexelFormat, TextureLevel};
use mips::Chain;

use crate::Diagnostic;
use crate::pack::Block;
use crate::texture::Texture;
use crate::texture::psp::LONGEST_SIDE;

/// Red, green, blue and alpha.
type Color = [u8; 4];

/// A swizzled texture of a legal size with its mip levels, in one block that is used in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CookedTexture {
    block: Arc<Block>,
    layout: Layout,
}

impl CookedTexture {
    /// Cooks a texture, with a palette if that is no larger and does not show. One that is already
    /// cooked shares its block.
    pub fn new(texture: &Texture) -> Self {
        texture.cooked().cloned().unwrap_or_else(|| {
            let chain = Chain::new(texture);
            match palette::choose(&chain) {
                Some(chosen) => Self::from_texels(
                    chain.layout(chosen.format),
                    chosen.colors.as_flattened(),
                    |level, at| chosen.indices[level][at].into(),
                ),
                None => Self::in_sixteen_bits(&chain),
            }
        })
    }

    /// As [`new`](Self::new), but with no search for a palette, which would take seconds on a PSP.
    pub fn quickly(texture: &Texture) -> Self {
        texture.cooked().cloned().unwrap_or_else(|| Self::in_sixteen_bits(&Chain::new(texture)))
    }

    /// Whether a pack's entry claims to be a cooked texture.
    pub fn is_cooked(entry: &[u8]) -> bool {
        layout::TAG.marks(entry)
    }

    /// Checks a pack's entry, and uses it where it lies.
    pub fn read(block: Arc<Block>) -> Result<Self, Diagnostic> {
        Ok(Self { layout: Layout::read(&block)?, block })
    }

    /// The bytes of its entry in a pack.
    pub fn block(&self) -> &Arc<Block> {
        &self.block
    }

    /// How the texels of every level are encoded.
    pub fn format(&self) -> TexelFormat {
        self.layout.format
    }

    /// From 1 to 8 levels, largest first.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = TextureLevel> + Clone + use<> {
        self.layout.levels()
    }

    /// Where the 16 or 256 RGBA entries of the palette are in the block.
    pub fn palette(&self) -> Option<Range<usize>> {
        Some(self.layout.palette()).filter(|bytes| !bytes.is_empty())
    }

    /// A level as the GE expands it: RGBA, bottom row first. Empty if there is no such level.
    pub fn decode(&self, level: u32) -> Vec<u8> {
        let Some(level) = self.levels().nth(level as usize) else { return Vec::new() };
        let (palette, _) = self.block[self.layout.palette()].as_chunks();
        let packing = self.format().packing();
        let mut colors = Vec::<Color>::with_capacity((level.width * level.height) as usize);
        for y in 0..level.height {
            let texels = (0..level.width).map(|x| self.texel(&level, x, y));
            colors.extend(texels.map(|texel| match packing {
                Some(packing) => packing.unpack(texel.to_le_bytes()),
                None => palette[usize::from(texel)],
            }));
        }
        colors.into_flattened()
    }

    /// The texture followed by its mirror image, along u, v or both: repeating that is the
    /// `mirror` addressing that the GE lacks. It starts from level 1 if a side would pass 512.
    #[must_use]
    pub fn mirrored(&self, axes: [bool; 2]) -> Self {
        let Layout { format, width, height, count } = self.layout;
        let [u, v] = axes.map(u32::from);
        let skipped = u32::from((width << u).max(height << v) > LONGEST_SIDE);
        let half = self.layout.level(skipped);
        let layout = Layout {
            format,
            width: half.width << u,
            height: half.height << v,
            count: (count - skipped).max(1),
        };
        // With no level 1 to start from, every second texel of the base stands in for it.
        let step = u32::from(count == skipped);
        let sources: Vec<_> = self.levels().skip((skipped - step) as usize).collect();
        let reflect = |at: u32, side: u32| {
            let side = (side >> step).max(1);
            at.min(2 * side - 1 - at) << step
        };
        Self::from_texels(layout, &self.block[self.layout.palette()], |level, at| {
            let (source, width) = (&sources[level], (layout.width >> level).max(1));
            let (x, y) = (at as u32 & (width - 1), at as u32 >> width.ilog2());
            self.texel(source, reflect(x, source.width), reflect(y, source.height))
        })
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.layout.width, self.layout.height)
    }

    fn in_sixteen_bits(chain: &Chain) -> Self {
        let (format, packing) = TexelFormat::sixteen_bits_for(chain.alpha);
        Self::from_texels(chain.layout(format), &[], |level, at| {
            u16::from_le_bytes(packing.pack(chain.level(level)[at]))
        })
    }

    /// `texel` is given a level, and a texel's number in its plain rows.
    fn from_texels(layout: Layout, palette: &[u8], texel: impl Fn(usize, usize) -> u16) -> Self {
        let mut block = layout.blank();
        let bytes = &mut *block;
        bytes[layout.palette()][..palette.len()].copy_from_slice(palette);
        for (number, level) in layout.levels().enumerate() {
            for y in 0..level.height {
                for x in 0..level.width {
                    let (at, shift) = layout.locate(&level, x, y);
                    let value = texel(number, (y * level.width + x) as usize) << shift;
                    match layout.format.bits() {
                        16 => bytes[at..][..2].copy_from_slice(&value.to_le_bytes()),
                        _ => bytes[at] |= value as u8,
                    }
                }
            }
        }
        Self { block: Arc::new(block), layout }
    }

    fn texel(&self, level: &TextureLevel, x: u32, y: u32) -> u16 {
        let (at, shift) = self.layout.locate(level, x, y);
        match self.format().bits() {
            16 => u16::from_le_bytes([self.block[at], self.block[at + 1]]),
            bits => u16::from(self.block[at] >> shift) & ((1 << bits) - 1),
        }
    }
}
