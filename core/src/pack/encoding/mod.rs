//! What each kind of asset becomes in a pack.

mod mesh;
mod skeleton;
mod stream;
mod texture;

use alloc::vec::Vec;

use super::{Block, Target};
use crate::level::LevelFile;
use crate::material::MaterialFile;
use crate::{Diagnostic, Parsed};

/// An asset that can be an entry of a pack.
pub trait Packed: Sized {
    /// The bytes of its entry, with warnings about what the platform loses.
    fn to_entry(&self, target: Target) -> Parsed<Vec<u8>>;

    /// Whether these bytes are in one of its binary encodings, which no file is.
    fn is_binary(bytes: &[u8]) -> bool;

    /// Reads an entry for any platform, or a file that was packed as it is.
    fn from_entry(entry: Block) -> Parsed<Self>;
}

fn parsed<T>(outcome: Result<T, Diagnostic>) -> Parsed<T> {
    outcome.map_or_else(Parsed::refused, |value| Parsed::new(value, Vec::new()))
}

// These languages gain words with each release, and text needs no new version for that.
macro_rules! as_text {
    ($($file:ident),*) => {$(
        impl Packed for $file {
            fn to_entry(&self, _: Target) -> Parsed<Vec<u8>> {
                parsed(Ok(self.write().into_bytes()))
            }

            fn is_binary(_: &[u8]) -> bool {
                false
            }

            fn from_entry(entry: Block) -> Parsed<Self> {
                Self::read(&entry)
            }
        }
    )*};
}

as_text!(LevelFile, MaterialFile);
