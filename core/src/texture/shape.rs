//! The sizes of mip levels.

use alloc::format;

use super::{MAX_FILE_SIZE, MAX_SIDE, PixelFormat};
use crate::{Diagnostic, Place};

/// A format and a legal size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub format: PixelFormat,
    pub width: u32,
    pub height: u32,
}

impl Shape {
    pub fn new(
        format: PixelFormat,
        width: u32,
        height: u32,
        place: Place,
    ) -> Result<Self, Diagnostic> {
        if width == 0 || height == 0 {
            let message = format!("a texture of {width}x{height} has no pixels");
            return Err(Diagnostic::error("zero-size", place, message));
        }
        if width.max(height) > MAX_SIDE {
            let message = format!("{width}x{height} is past the limit of {MAX_SIDE} pixels a side");
            return Err(Diagnostic::error("over-limit", place, message).with_hint("scale it down"));
        }
        Ok(Self { format, width, height })
    }

    /// The number of levels down to 1x1, with the base.
    pub fn full_chain(self) -> u32 {
        self.width.max(self.height).ilog2() + 1
    }

    pub fn level_size(self, level: u32) -> (u32, u32) {
        (self.width.unbounded_shr(level).max(1), self.height.unbounded_shr(level).max(1))
    }

    /// The columns and rows of a level, in blocks if it is compressed and otherwise in pixels.
    pub fn grid(self, level: u32) -> (usize, usize) {
        let side = if self.format.is_compressed() { 4 } else { 1 };
        let (width, height) = self.level_size(level);
        (width.div_ceil(side) as usize, height.div_ceil(side) as usize)
    }

    pub fn row_bytes(self, level: u32) -> usize {
        self.grid(level).0 * self.format.unit_size()
    }

    /// In 64 bits, because a legal shape can describe more than a 32-bit machine can address.
    pub fn level_bytes(self, level: u32) -> u64 {
        self.row_bytes(level) as u64 * self.grid(level).1 as u64
    }

    /// The bytes in the first `levels` levels.
    pub fn chain_bytes(self, levels: u32) -> u64 {
        (0..levels).map(|level| self.level_bytes(level)).sum()
    }
}

pub(super) fn check_file_size(size: u64) -> Result<(), Diagnostic> {
    if size <= MAX_FILE_SIZE as u64 {
        return Ok(());
    }
    let message = format!("the texture is larger than the limit of {MAX_FILE_SIZE} bytes");
    Err(Diagnostic::error("over-limit", Place::File, message).with_hint("scale it down"))
}
