//! PKM files, in which Android's `etc1tool` keeps one level of ETC1 blocks.

use chrysalis_core::texture::PixelFormat;
use chrysalis_core::{Diagnostic, Place};

use super::take;
use crate::picture::encode::level_bytes;

pub const HEADER_SIZE: usize = 16;

pub struct Pkm<'a> {
    pub width: u32,
    pub height: u32,
    pub blocks: &'a [u8],
}

pub fn read(bytes: &[u8]) -> Result<Pkm<'_>, Diagnostic> {
    let header = take(bytes, 0, HEADER_SIZE as u64, "the PKM header")?;
    let refuse = |code, at, cause: String| Err(Diagnostic::error(code, Place::Byte(at), cause));
    let [kind, padded_width, padded_height, width, height] =
        [6, 8, 10, 12, 14].map(|at| u32::from(u16::from_be_bytes([header[at], header[at + 1]])));
    if !matches!(&header[..6], b"PKM 10" | b"PKM 20") {
        return refuse(
            "bad-picture",
            0,
            "a PKM file starts with `PKM 10`, and this does not".into(),
        );
    }
    if kind != 0 {
        return refuse(
            "unsupported-picture",
            6,
            format!("the blocks are of type {kind}, and only ETC1, type 0, is read"),
        );
    }
    if width == 0 || height == 0 {
        return refuse("zero-size", 12, format!("a picture of {width}x{height} has no pixels"));
    }
    if (padded_width, padded_height) != (width.next_multiple_of(4), height.next_multiple_of(4)) {
        return refuse(
            "bad-picture",
            8,
            format!(
                "{padded_width}x{padded_height} is not {width}x{height} rounded up to whole blocks"
            ),
        );
    }
    let count = level_bytes(PixelFormat::Etc1, (width, height));
    let blocks = take(bytes, HEADER_SIZE, count, &format!("{width}x{height} pixels"))?;
    Ok(Pkm { width, height, blocks })
}
