//! Textures made in code.

use alloc::format;
use alloc::vec::Vec;

use super::shape::{Shape, check_file_size};
use super::{HEADER_SIZE, PixelFormat, Texture};
use crate::{Diagnostic, Place};

impl Texture {
    /// A texture of one level, from four bytes a pixel.
    pub fn from_rgba8(
        width: u32,
        height: u32,
        rows_bottom_first: Vec<u8>,
    ) -> Result<Self, Diagnostic> {
        let shape = checked(PixelFormat::Rgba8, width, height, &[&rows_bottom_first])?;
        Ok(Self::from_plain(shape, 1, rows_bottom_first))
    }

    /// A texture from its encoded levels, largest first. The chain may stop early.
    ///
    /// Rows are plain and bottom first, DXT blocks are in standard order, and 16-bit pixels have
    /// red in the lowest bits. [`Texture::to_psp_order`] rearranges the result for the PSP.
    pub fn from_levels(
        format: PixelFormat,
        width: u32,
        height: u32,
        levels: &[impl AsRef<[u8]>],
    ) -> Result<Self, Diagnostic> {
        let levels: Vec<_> = levels.iter().map(AsRef::as_ref).collect();
        let shape = checked(format, width, height, &levels)?;
        Ok(Self::from_plain(shape, levels.len() as u32, levels.concat()))
    }

    /// As [`Texture::from_levels`], for a payload that is known to fit.
    pub(super) fn from_plain(shape: Shape, levels: u32, payload: Vec<u8>) -> Self {
        Self::from_stored(shape, [levels as u8 - 1, 0], payload, Some(shape.format.usual_origin()))
    }
}

fn checked(
    format: PixelFormat,
    width: u32,
    height: u32,
    levels: &[&[u8]],
) -> Result<Shape, Diagnostic> {
    let shape = Shape::new(format, width, height, Place::File)?;
    let (count, full) = (levels.len(), shape.full_chain());
    if !(1..=full as usize).contains(&count) {
        let message = format!("a texture of {width}x{height} has 1 to {full} levels, not {count}");
        return Err(Diagnostic::error("level-count", Place::File, message));
    }
    check_file_size(HEADER_SIZE as u64 + shape.chain_bytes(count as u32))?;
    for (level, bytes) in (0..).zip(levels) {
        let (needed, (width, height)) = (shape.level_bytes(level), shape.level_size(level));
        if bytes.len() as u64 != needed {
            let message = format!(
                "level {level} has {} bytes, but {width}x{height} pixels in {format} take {needed}",
                bytes.len()
            );
            return Err(Diagnostic::error("level-size", Place::File, message));
        }
    }
    Ok(shape)
}
