//! What is drawn over the finished picture: rectangles of whole pixels, which the HUD lays out.

use alloc::vec::Vec;
use core::ops::Range;

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use chrysalis_asset::Key;
use chrysalis_core::texture::Texture;

use crate::Look;

/// The backend says how large the screen is, and draws the quads in order, blended by their alpha.
#[derive(Resource)]
pub struct Overlay {
    /// In pixels.
    pub size: UVec2,
    /// The part of the window that those cover, from (0, 0) at its top left to (1, 1).
    pub area: Rect,
    /// Whether drawing new glyphs has to be spread over frames.
    pub slow: bool,
    /// Whether the game has ever had anything to put on it.
    pub used: bool,
    /// From back to front. All are within the screen.
    pub quads: Quads,
    /// The glyphs.
    pub sheets: Vec<Sheet>,
    /// Rises when the quads, a sheet or one of the textures changes.
    pub revision: u64,
}

impl Default for Overlay {
    fn default() -> Self {
        Self {
            size: Look::PSP_SIZE,
            area: Rect { min: Vec2::ZERO, max: Vec2::ONE },
            slow: false,
            used: false,
            quads: default(),
            sheets: Vec::new(),
            revision: 0,
        }
    }
}

impl Overlay {
    /// From a point of the window, measured as [`area`](Self::area) is.
    pub fn pixel_at(&self, point: Vec2) -> Vec2 {
        (point - self.area.min) / self.area.size() * self.size.as_vec2()
    }
}

/// A white square whose alpha is the shapes of glyphs.
pub struct Sheet {
    /// A power of two, in pixels.
    pub side: u32,
    /// The rows that are in use, from v = 0 on.
    pub coverage: Vec<u8>,
    /// The overlay's revision when it last changed.
    pub revision: u64,
}

impl Sheet {
    /// How many are in use.
    pub fn rows(&self) -> u32 {
        self.coverage.len() as u32 / self.side
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The top left and the bottom right, in pixels.
    pub corners: [Vec2; 2],
    /// At those, from 0 to 1.
    pub uv: [Vec2; 2],
    /// Display-encoded. It multiplies the paint.
    pub color: [u8; 4],
}

/// What a quad is filled with.
#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    /// White.
    Solid,
    /// One of the sheets.
    Sheet {
        /// Which.
        index: u8,
        /// Whether it is enlarged, and so needs filtering.
        smooth: bool,
    },
    /// A texture that is loaded.
    Texture(Key<Texture>),
}

/// Quads in order, in runs of one paint.
#[derive(Default)]
pub struct Quads {
    all: Vec<Quad>,
    /// Each with the index of its first quad.
    runs: Vec<(Paint, usize)>,
}

impl Quads {
    /// Keeps its memory.
    pub fn clear(&mut self) {
        self.all.clear();
        self.runs.clear();
    }

    /// Keeps its memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.all.clone_from(&other.all);
        self.runs.clone_from(&other.runs);
    }

    /// Adds one in front.
    #[inline]
    pub fn push(&mut self, paint: &Paint, quad: Quad) {
        if self.runs.last().is_none_or(|(last, _)| last != paint) {
            self.runs.push((paint.clone(), self.all.len()));
        }
        self.all.push(quad);
    }

    /// From back to front.
    pub fn all(&self) -> &[Quad] {
        &self.all
    }

    /// Each paint, with its part of [`all`](Self::all).
    pub fn runs(&self) -> impl Iterator<Item = (&Paint, Range<usize>)> {
        let ends = self.runs.iter().skip(1).map(|&(_, start)| start).chain([self.all.len()]);
        self.runs.iter().zip(ends).map(|((paint, start), end)| (paint, *start..end))
    }
}
