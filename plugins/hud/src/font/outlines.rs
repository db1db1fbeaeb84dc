//! Draws the glyphs of a font file, with `ab_glyph`.

use alloc::boxed::Box;
use alloc::string::String;

use ab_glyph::{Font, FontRef, GlyphId, OutlinedGlyph, PxScaleFactor};
use bevy::math::ops::round;
use bevy::math::{IVec2, UVec2};
use chrysalis_core::{Diagnostic, Place};

use super::FontFile;
use super::bitmap::Bitmap;

type Opened<'a> = Result<Box<dyn Outlines + 'a>, Diagnostic>;

/// A font's path. The parser is reached only through this, so a game that names no font is linked
/// without it.
#[derive(Clone, Debug)]
pub(crate) struct FontName {
    path: String,
    open: fn(&[u8]) -> Opened<'_>,
}

impl FontName {
    pub fn new(path: String) -> Self {
        Self { path, open }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub(super) fn open<'a>(&self, file: &'a FontFile) -> Opened<'a> {
        (self.open)(&file.0)
    }
}

/// Sizes are of the em, in pixels.
pub(super) trait Outlines {
    fn glyph_count(&self) -> usize;

    /// With the glyph's number. `None` if there is none, or it would not fit a sheet of this side.
    fn draw(&self, character: char, size: f32, side: u32) -> Option<(u16, Bitmap)>;

    /// In whole pixels.
    fn kerning(&self, pair: (u16, u16), size: f32) -> f32;
}

pub(super) fn open(bytes: &[u8]) -> Opened<'_> {
    match FontRef::try_from_slice(bytes) {
        Ok(font) => Ok(Box::new(font)),
        Err(_) => {
            let cause = "one of the font's tables `head`, `hhea` and `maxp` is missing or damaged";
            Err(Diagnostic::error("bad-font", Place::File, cause))
        }
    }
}

fn pixels_per_unit(font: &FontRef, size: f32) -> f32 {
    font.units_per_em().map_or(0.0, |em| size / em)
}

impl Outlines for FontRef<'_> {
    fn glyph_count(&self) -> usize {
        Font::glyph_count(self)
    }

    fn draw(&self, character: char, size: f32, side: u32) -> Option<(u16, Bitmap)> {
        let id = Some(self.glyph_id(character)).filter(|id| id.0 != 0)?;
        let scale = pixels_per_unit(self, size);
        let advance = round(self.h_advance_unscaled(id) * scale);
        let mut bitmap = Bitmap { advance, ..Bitmap::default() };
        if let Some(outline) = self.outline(id) {
            let factor = PxScaleFactor { horizontal: scale, vertical: scale };
            let glyph = OutlinedGlyph::new(id.with_scale(size), outline, factor);
            let bounds = glyph.px_bounds();
            bitmap.corner = IVec2::new(bounds.min.x as i32, bounds.min.y as i32);
            bitmap.size = UVec2::new(bounds.width() as u32, bounds.height() as u32);
            if bitmap.size.max_element() >= side {
                return None;
            }
            bitmap.coverage.reserve(bitmap.size.element_product() as usize);
            glyph.draw(|_, _, coverage| bitmap.coverage.push((coverage * 255.0 + 0.5) as u8));
        }
        Some((id.0, bitmap))
    }

    fn kerning(&self, (first, second): (u16, u16), size: f32) -> f32 {
        round(self.kern_unscaled(GlyphId(first), GlyphId(second)) * pixels_per_unit(self, size))
    }
}
