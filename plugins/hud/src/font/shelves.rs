//! Packs glyphs onto the overlay's sheets, in rows of about the same height.

use alloc::vec::Vec;

use bevy::prelude::*;
use chrysalis_render::{Overlay, Sheet};

use super::bitmap::Bitmap;
use super::cache::Ink;

const MOST_SHEETS: usize = 4;

struct Shelf {
    sheet: usize,
    /// Of the next glyph.
    corner: UVec2,
    height: u32,
}

#[derive(Default)]
pub(super) struct Shelves {
    side: u32,
    shelves: Vec<Shelf>,
}

impl Shelves {
    pub fn new(side: u32) -> Self {
        Self { side, shelves: Vec::new() }
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    /// `None` if there is no room.
    pub fn store(&mut self, bitmap: &Bitmap, overlay: &mut Overlay) -> Option<Ink> {
        // With an empty pixel to the right and below, so that filtering takes in no neighbour.
        let (size, side) = (bitmap.size + 1, self.side);
        let suits = |shelf: &Shelf| {
            (size.y..=size.y * 3 / 2 + 4).contains(&shelf.height) && shelf.corner.x + size.x <= side
        };
        let index = self.shelves.iter().position(suits);
        let index = index.or_else(|| self.open(size, &mut overlay.sheets))?;
        let shelf = &mut self.shelves[index];
        let (corner, sheet) = (shelf.corner, &mut overlay.sheets[shelf.sheet]);
        shelf.corner.x += size.x;
        for (y, row) in (corner.y..).zip(bitmap.coverage.chunks_exact(bitmap.size.x as usize)) {
            sheet.coverage[(y * side + corner.x) as usize..][..row.len()].copy_from_slice(row);
        }
        overlay.revision += 1;
        sheet.revision = overlay.revision;
        Some(Ink {
            corners: [bitmap.corner, bitmap.corner + bitmap.size.as_ivec2()].map(|at| at.as_vec2()),
            uv: [corner, corner + bitmap.size].map(|at| at.as_vec2() / side as f32),
            sheet: shelf.sheet as u8,
        })
    }

    fn open(&mut self, size: UVec2, sheets: &mut Vec<Sheet>) -> Option<usize> {
        let (height, side) = (size.y.next_multiple_of(4), self.side);
        if size.x.max(height) > side {
            return None;
        }
        let roomy = sheets.iter().position(|sheet| sheet.rows() + height <= side);
        let sheet = roomy.unwrap_or(sheets.len());
        if sheet == MOST_SHEETS {
            return None;
        } else if sheet == sheets.len() {
            let coverage = Vec::with_capacity((side * side) as usize);
            sheets.push(Sheet { side, coverage, revision: 0 });
        }
        let top = sheets[sheet].rows();
        sheets[sheet].coverage.resize(((top + height) * side) as usize, 0);
        self.shelves.push(Shelf { sheet, corner: UVec2::new(0, top), height });
        Some(self.shelves.len() - 1)
    }
}
