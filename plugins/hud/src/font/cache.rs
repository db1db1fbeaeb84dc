//! The glyphs that have been drawn. When there is no room for one more, all of them are dropped,
//! and those that still show are drawn again.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use chrysalis_asset::Problems;
use chrysalis_core::{Diagnostic, Place};
use chrysalis_render::Overlay;

use super::bitmap::{Bitmap, Margins};
use super::shelves::Shelves;

/// Glyphs without ink take no room on a sheet, so their number needs a limit too.
const MOST_GLYPHS: usize = 1792;
/// What a slow machine draws in a frame, in pixels of glyphs: about 2 ms on a PSP.
const BUDGET: u32 = 8000;
/// What a glyph costs besides its pixels, in the same measure.
const OVERHEAD: u32 = 180;

/// A glyph cannot be had now. Whatever needs it is to be tried again.
pub(crate) struct Postponed;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphName {
    pub font: u32,
    pub character: char,
    pub size: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub advance: f32,
    pub ink: Option<Ink>,
    /// Its number in a font file.
    pub(super) id: Option<u16>,
    pub(super) margins: Margins,
    /// There was no room for its ink.
    blank: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Ink {
    /// In pixels, from the start of the character on the baseline.
    pub corners: [Vec2; 2],
    pub uv: [Vec2; 2],
    pub sheet: u8,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Room {
    /// It may hold glyphs that no longer show.
    #[default]
    Used,
    Full,
    /// It has been emptied, and not all that shows is back, so emptying it again would not help.
    Refilling,
}

#[derive(Default)]
pub(crate) struct GlyphCache {
    glyphs: HashMap<GlyphName, Glyph>,
    shelves: Shelves,
    room: Room,
    budget: u32,
}

impl GlyphCache {
    pub fn begin_frame(&mut self, overlay: &Overlay) {
        self.budget = if overlay.slow { BUDGET } else { u32::MAX };
    }

    /// Empties it if it is full, or its sheets do not suit the screen, and says whether it has.
    pub fn make_room(&mut self, overlay: &mut Overlay) -> bool {
        let side = (overlay.size.min_element() * 2 / 3).next_power_of_two().clamp(256, 2048);
        let empty = self.room == Room::Full || side != self.side();
        if empty {
            self.glyphs.clear();
            overlay.sheets.clear();
            (self.shelves, self.room) = (Shelves::new(side), Room::Refilling);
        }
        empty
    }

    /// Follows an attempt at all that shows. Says whether there is no more to do in this frame.
    pub fn end_round(&mut self, complete: bool) -> bool {
        if complete {
            self.room = Room::Used;
        }
        self.room != Room::Full
    }

    /// Of a sheet, in pixels.
    pub(super) fn side(&self) -> u32 {
        self.shelves.side()
    }

    pub(super) fn largest_em(&self) -> u16 {
        (self.side() * 3 / 8) as u16
    }

    pub(super) fn get(&self, name: GlyphName) -> Option<Glyph> {
        self.glyphs.get(&name).filter(|glyph| !glyph.blank || self.room == Room::Refilling).copied()
    }

    pub(super) fn check_budget(&self) -> Result<(), Postponed> {
        if self.budget == 0 || self.room == Room::Full { Err(Postponed) } else { Ok(()) }
    }

    pub(super) fn add(
        &mut self,
        name: GlyphName,
        (id, bitmap): (Option<u16>, &Bitmap),
        overlay: &mut Overlay,
        problems: &mut Problems,
    ) -> Result<Glyph, Postponed> {
        let listed = self.glyphs.len() < MOST_GLYPHS;
        let inked = !bitmap.coverage.is_empty();
        let ink = if listed && inked { self.shelves.store(bitmap, overlay) } else { None };
        let blank = !listed || (inked && ink.is_none());
        let glyph = Glyph { advance: bitmap.advance, ink, id, margins: bitmap.margins, blank };
        if blank {
            if self.room != Room::Refilling {
                self.room = Room::Full;
                return Err(Postponed);
            }
            let cause = "more different glyphs show at once than there is room for; some are blank";
            let warning = Diagnostic::warning("over-limit", Place::File, cause);
            problems
                .report("the HUD", warning.with_hint("use fewer sizes of text, or smaller ones"));
        }
        if listed {
            self.budget = self.budget.saturating_sub(bitmap.size.element_product() + OVERHEAD);
            self.glyphs.insert(name, glyph);
        }
        Ok(glyph)
    }
}
