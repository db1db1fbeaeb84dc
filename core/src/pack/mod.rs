//! The pack: all of a game's assets in one file, cooked for one platform.
//!
//! It can be larger than memory, so a reader takes the [`Header`], then the [`Index`], then single
//! entries. `docs/packs.md` gives the layout.

mod block;
mod encoding;
mod header;
mod index;
mod tag;
mod writer;

use alloc::format;

pub use block::{ALIGNMENT, Block};
pub use encoding::Packed;
pub use header::{HEADER_SIZE, Header, Target, VERSION};
pub use index::{Entry, Index};
pub(crate) use tag::Tag;
pub use writer::{Writer, duplicate_path};

use crate::{Diagnostic, Place};

/// The extension of a pack's name, without the dot.
pub const EXTENSION: &str = "pack";
/// The name of the pack that a game looks for beside its program.
pub const GAME_PACK: &str = "game.pack";

/// XXH32 needs only 32-bit multiplications, and no table to crowd the PSP's small cache.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    twox_hash::XxHash32::oneshot(0, bytes)
}

fn fault(code: &'static str, at: u64, cause: &str) -> Diagnostic {
    let place = Place::Byte(at.try_into().unwrap_or(usize::MAX));
    Diagnostic::error(code, place, cause).with_hint("copy the pack again, or cook it again")
}

/// Checks `bytes`, read from the offset `at`, against what the pack says about them.
fn verify(part: &str, at: u64, bytes: &[u8], length: usize, sum: u32) -> Result<(), Diagnostic> {
    compare(part, at, (bytes.len(), checksum(bytes)), (length, sum))
}

/// Each pair is a length and a checksum.
fn compare(
    part: &str,
    at: u64,
    found: (usize, u32),
    stated: (usize, u32),
) -> Result<(), Diagnostic> {
    if found.0 < stated.0 {
        let cause = format!("the pack ends after {} of the {} bytes of {part}", found.0, stated.0);
        return Err(fault("cut-short", at + found.0 as u64, &cause));
    }
    if found != stated {
        let cause = format!("the pack is damaged: {part} does not match its checksum");
        return Err(fault("bad-checksum", at, &cause));
    }
    Ok(())
}
