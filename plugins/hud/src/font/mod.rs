//! Glyphs, from the built-in font or from a file.

mod bitmap;
mod builtin;
mod cache;
mod file;
mod outlines;
mod shelves;

use alloc::boxed::Box;
use alloc::format;

use chrysalis_asset::{Key, Library, Problems, Status};
use chrysalis_core::{Diagnostic, Place};
use chrysalis_render::Overlay;

use self::cache::GlyphName;
pub(crate) use self::cache::{Glyph, GlyphCache, Ink, Postponed};
pub use self::file::FontFile;
pub(crate) use self::outlines::FontName;
use self::outlines::Outlines;

/// A font while one text is set in it. The built-in one stands in for whatever a file lacks.
pub(crate) struct Typeface<'a> {
    /// With a number that no other font has, nor another version of this one.
    file: Option<(Box<dyn Outlines + 'a>, u32)>,
    /// The em, in pixels.
    size: u16,
    cache: &'a mut GlyphCache,
    overlay: &'a mut Overlay,
    problems: &'a mut Problems,
}

impl<'a> Typeface<'a> {
    /// `None` while the file is on its way.
    pub fn open(
        font: Option<(&FontName, &Key<FontFile>)>,
        library: &'a Library<FontFile>,
        (cache, overlay): (&'a mut GlyphCache, &'a mut Overlay),
        problems: &'a mut Problems,
    ) -> Option<Self> {
        if font.is_some_and(|(_, key)| library.status(key) == Status::Loading) {
            return None;
        }
        let file = font.and_then(|(name, key)| {
            let opened = name.open(library.get(key)?);
            let path = library.path(key).unwrap_or(name.path());
            let outlines = opened.map_err(|why| problems.report(path, why)).ok()?;
            Some((outlines, library.revision_of(key) as u32))
        });
        Some(Self { file, size: 1, cache, overlay, problems })
    }

    /// Takes an em in whole pixels. Gives how much the glyphs have to be enlarged to reach it.
    pub fn set_size(&mut self, size: f32) -> f32 {
        self.size = (size as u16).clamp(1, self.cache.largest_em());
        size / f32::from(self.size)
    }

    pub fn glyph(&mut self, character: char) -> Result<Glyph, Postponed> {
        let font = self.file.as_ref().map_or(0, |&(_, number)| number);
        let name = GlyphName { font, character, size: self.size };
        if let Some(glyph) = self.cache.get(name) {
            return Ok(glyph);
        }
        self.cache.check_budget()?;
        let (size, side) = (f32::from(self.size), self.cache.side());
        let own = self.file.as_ref().and_then(|(file, _)| file.draw(character, size, side));
        let (id, bitmap) = match (own, builtin::shown_for(character)) {
            (Some((id, bitmap)), _) => (Some(id), bitmap),
            (None, shown) if shown == character => (None, builtin::draw(character, size)),
            (None, shown) => return self.glyph(shown),
        };
        self.cache.add(name, (id, &bitmap), self.overlay, self.problems)
    }

    /// What to add to the advance between two glyphs, in whole pixels.
    pub fn kerning(&self, first: &Glyph, second: &Glyph) -> f32 {
        let size = f32::from(self.size);
        match (&self.file, first.id.zip(second.id)) {
            (Some((file, _)), Some(pair)) => file.kerning(pair, size),
            _ => builtin::kerning(&first.margins, &second.margins, size),
        }
    }

    pub fn report_cut(&mut self, most: usize) {
        let cause = format!("a text or a menu has over {most} characters; the rest are left out");
        let warning = Diagnostic::warning("over-limit", Place::File, cause);
        self.problems.report("the HUD", warning.with_hint("split it between entities"));
    }
}
