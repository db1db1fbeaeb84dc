//! Textures as the PSP holds them.

use alloc::vec::Vec;

use super::decode::map_pixels;
use super::packed::Packing;
use super::resize::resize;
use super::{Origin, PixelFormat, Shape, Texture, dxt, swizzle};

/// The longest side that the PSP can address.
const LONGEST_SIDE: u32 = 512;

impl Texture {
    /// The picture that the PSP will show.
    ///
    /// Each side becomes the nearest power of two up to 512, and each pixel 16 bits: 565 if all are
    /// opaque, 5551 if each is opaque or transparent, and otherwise 4444. Mip levels are kept. A
    /// 16-bit or DXT texture that already has such a size is returned as it is.
    #[must_use]
    pub fn for_psp(&self) -> Self {
        let (width, height) = (legal_side(self.width()), legal_side(self.height()));
        let small = self.format().is_dxt() || Packing::of(self.format(), self.origin).is_some();
        if small && (width, height) == self.level_size(0) {
            return self.clone();
        }
        let sources: Vec<_> = (0..self.levels()).map(|level| self.decode(level)).collect();
        let (format, packing) = sixteen_bits_for(&sources);
        let shape = Shape { format, width, height };
        let levels = match self.levels() {
            own if own > 1 && own == self.shape.full_chain() => shape.full_chain(),
            own => own.min(shape.full_chain()),
        };
        let mut payload = Vec::new();
        for level in 0..levels {
            let size = shape.level_size(level);
            let source = self.smallest_level_covering(size);
            let rgba = resize(&sources[source as usize], self.level_size(source), size);
            payload.extend(map_pixels(&rgba, |pixel| packing.pack(pixel)));
        }
        Self::from_plain(shape, levels, payload)
    }

    /// The same pixels, stored as the PSP wants them: DXT blocks in its order, and uncompressed
    /// formats swizzled. ETC1, which it does not have, is returned as it is.
    #[must_use]
    pub fn to_psp_order(&self) -> Self {
        let format = self.format();
        if format == PixelFormat::Etc1 {
            return self.clone();
        }
        let packings = Packing::of(format, self.origin).zip(Packing::of(format, Origin::Psp));
        let mut payload = Vec::with_capacity(self.payload.len());
        for level in 0..self.levels() {
            let mut bytes = self.plain(level).unwrap_or_default().into_owned();
            if let Some((from, to)) = packings {
                bytes = map_pixels(&bytes, |pixel| to.pack(from.unpack(pixel)));
            }
            if format.is_dxt() {
                let blocks = bytes.chunks_exact_mut(format.unit_size());
                blocks.for_each(|block| dxt::to_psp(format, block));
                payload.extend(bytes);
            } else {
                payload.extend_from_slice(&swizzle::to_tiles(&bytes, self.shape.row_bytes(level)));
            }
        }
        let flags = [self.levels() as u8 - 1, u8::from(!format.is_dxt())];
        Self::from_stored(self.shape, flags, payload, Some(Origin::Psp))
    }

    /// Levels may be painted by hand, so each new one comes from the nearest and not from the base.
    fn smallest_level_covering(&self, (width, height): (u32, u32)) -> u32 {
        let covers = |&level: &u32| {
            let own = self.level_size(level);
            own.0 >= width && own.1 >= height
        };
        (0..self.levels()).rfind(covers).unwrap_or(0)
    }
}

fn legal_side(side: u32) -> u32 {
    let above = side.next_power_of_two();
    let nearest = if 4 * side >= 3 * above { above } else { above / 2 };
    nearest.min(LONGEST_SIDE)
}

/// Judged before resizing, so that a cut-out keeps its hard edge and its fifth bit of colour.
fn sixteen_bits_for(levels: &[Vec<u8>]) -> (PixelFormat, Packing) {
    let alphas = || levels.iter().flat_map(|rgba| rgba.chunks_exact(4)).map(|pixel| pixel[3]);
    if alphas().all(|alpha| alpha == 255) {
        (PixelFormat::Rgb565, Packing::RGB565)
    } else if alphas().all(|alpha| alpha == 0 || alpha == 255) {
        (PixelFormat::Rgba5551, Packing::RGBA5551)
    } else {
        (PixelFormat::Rgba4444, Packing::RGBA4444)
    }
}
