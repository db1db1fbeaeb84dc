//! Draws the HUD, as rectangles in pixels. Their vertices are made only when it changes.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use bevy::math::Vec2;
use bytemuck::{Pod, Zeroable};
use chrysalis_asset::Library;
use chrysalis_core::pack::Block;
use chrysalis_core::psp::Treatment;
use chrysalis_core::texture::Texture;
use chrysalis_render::{Overlay, Paint, Sheet};

use super::screen;
use super::textures::{TextureId, Textures};
use crate::ge::command::{self, vertex};
use crate::ge::{Device, List, Primitives, Shared};

/// The vertices of one draw, few enough for any display list.
const BATCH: usize = 128;
/// The GE reads a texture fastest in tiles of this many bytes by this many rows.
const TILE: (usize, usize) = (16, 8);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner {
    /// In texels.
    uv: [f32; 2],
    color: [u8; 4],
    position: [f32; 3],
}

#[derive(Clone, Copy)]
enum Source {
    Solid,
    Sheet { index: usize, smooth: bool },
    Texture(TextureId),
}

/// A copy of a sheet, in tiles. A change makes a new one, since the GE may be reading the old.
struct GeSheet {
    texels: Shared,
    size: [u32; 2],
    revision: u64,
}

#[derive(Default)]
pub struct GeOverlay {
    revision: u64,
    corners: Vec<Corner>,
    runs: Vec<(Source, Range<usize>)>,
    sheets: Vec<GeSheet>,
    /// White, with each alpha.
    palette: Option<Shared>,
    /// Apart from those of materials, and never in video memory: each is drawn about once a frame.
    textures: Textures,
}

impl GeOverlay {
    pub fn follow(
        &mut self,
        overlay: &Overlay,
        library: &Library<Texture>,
        list: &mut List<impl Device>,
    ) {
        if core::mem::replace(&mut self.revision, overlay.revision) == overlay.revision {
            return;
        }
        self.follow_sheets(&overlay.sheets, list);
        self.corners.clear();
        self.runs.clear();
        for (paint, run) in overlay.quads.runs() {
            let (source, texels) = match *paint {
                Paint::Solid => (Source::Solid, Vec2::ZERO),
                Paint::Sheet { index, smooth } => {
                    let index = usize::from(index);
                    (
                        Source::Sheet { index, smooth },
                        Vec2::splat(overlay.sheets[index].side as f32),
                    )
                }
                Paint::Texture(ref key) => {
                    let files = core::slice::from_ref(key);
                    let found = self.textures.find(files, Treatment::Plain, library, list);
                    found.map_or((Source::Solid, Vec2::ZERO), |id| {
                        (Source::Texture(id), self.textures.size(id))
                    })
                }
            };
            self.runs.push((source, 2 * run.start..2 * run.end));
            for quad in &overlay.quads.all()[run] {
                self.corners.extend([0, 1].map(|end| Corner {
                    uv: (quad.uv[end] * texels).into(),
                    color: quad.color,
                    position: quad.corners[end].extend(0.0).into(),
                }));
            }
        }
        let shown = self.runs.iter().filter_map(|(source, _)| match source {
            Source::Texture(id) => Some(*id),
            _ => None,
        });
        self.textures.keep_only(shown, list);
    }

    fn follow_sheets(&mut self, sheets: &[Sheet], list: &mut List<impl Device>) {
        let kept = sheets.len().min(self.sheets.len());
        self.sheets.drain(kept..).for_each(|gone| list.retire(gone.texels));
        for (index, sheet) in sheets.iter().enumerate() {
            match self.sheets.get_mut(index) {
                Some(held) if held.revision == sheet.revision => {}
                Some(held) => {
                    let old = core::mem::replace(held, GeSheet::new(sheet, list));
                    list.retire(old.texels);
                }
                None => self.sheets.push(GeSheet::new(sheet, list)),
            }
        }
    }

    pub fn draw(&mut self, list: &mut List<impl Device>) {
        const SMOOTH: u32 = 1 << 8 | 1;
        if self.runs.is_empty() {
            return;
        }
        screen::begin_overlay(list);
        self.textures.unbind();
        for (source, run) in &self.runs {
            list.set(command::TEXTURE_ON, u32::from(!matches!(source, Source::Solid)));
            match *source {
                Source::Solid => {}
                Source::Sheet { index, smooth } => {
                    let palette = self.palette.get_or_insert_with(|| palette(list));
                    self.sheets[index].bind(list, palette);
                    self.textures.unbind();
                    list.set(command::TEXTURE_FILTER, if smooth { SMOOTH } else { 0 });
                }
                Source::Texture(id) => {
                    self.textures.bind(list, id, 0);
                    list.set(command::TEXTURE_FILTER, SMOOTH);
                }
            }
            let format =
                vertex::FLOAT_UV | vertex::COLOR | vertex::FLOAT_POSITION | vertex::IN_PIXELS;
            for corners in self.corners[run.clone()].chunks(BATCH) {
                list.draw_copy(Primitives::Rectangles, format, corners, &[]);
            }
        }
    }
}

fn palette(list: &mut List<impl Device>) -> Shared {
    let mut block = Block::zeroed(256 * 4);
    for (color, alpha) in block.as_chunks_mut().0.iter_mut().zip(0..=255) {
        *color = [255, 255, 255, alpha];
    }
    list.share(&Arc::new(block))
}

impl GeSheet {
    fn new(sheet: &Sheet, list: &mut List<impl Device>) -> Self {
        let (side, rows) =
            (sheet.side as usize, sheet.rows().next_power_of_two().max(TILE.1 as u32));
        let mut block = Block::zeroed(side * rows as usize);
        // Whole words, since the block is aligned and the sheet may not be.
        let pieces: &mut [[u32; TILE.0 / 4]] = bytemuck::cast_slice_mut(&mut block);
        for (y, row) in sheet.coverage.chunks_exact(side).enumerate() {
            let first = y / TILE.1 * (side / TILE.0 * TILE.1) + y % TILE.1;
            for (x, piece) in row.as_chunks::<{ TILE.0 }>().0.iter().enumerate() {
                pieces[first + x * TILE.1] = bytemuck::cast(*piece);
            }
        }
        let texels = list.share(&Arc::new(block));
        Self { texels, size: [sheet.side, rows], revision: sheet.revision }
    }

    fn bind(&self, list: &mut List<impl Device>, palette: &Shared) {
        const SWIZZLED: u32 = 1;
        const EIGHT_BIT_INDICES: u32 = 5;
        let (address, [width, height]) = (self.texels.address(), self.size);
        list.set(command::TEXTURE_MODE, SWIZZLED);
        list.set(command::TEXTURE_FORMAT, EIGHT_BIT_INDICES);
        list.set(command::TEXTURE_ADDRESS, address.low());
        list.set(command::TEXTURE_STRIDE, address.high() | width);
        list.set(command::TEXTURE_SIZE, height.ilog2() << 8 | width.ilog2());
        list.set_run(command::PALETTE_ADDRESS, [palette.address().low(), palette.address().high()]);
        list.send(command::LOAD_PALETTE, palette.size() as u32 / 32);
        list.send(command::FLUSH_TEXTURE_CACHE, 0);
    }
}
