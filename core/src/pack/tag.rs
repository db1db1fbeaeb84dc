//! How a binary entry starts.

use alloc::format;

use crate::{Diagnostic, Place};

/// No file of the engine starts like this: 0x89 is neither a chunk's tag nor a pixel format, text
/// has no NUL, and as a position the four bytes are a NaN.
const LEAD: [u8; 4] = [0x89, 0, 0xFF, 0xFF];

/// The lead, three letters that name an encoding, and the encoding's version.
#[derive(Clone, Copy)]
pub(crate) struct Tag {
    pub bytes: [u8; Self::SIZE],
    /// What the entry holds, for messages.
    pub noun: &'static str,
}

impl Tag {
    pub const SIZE: usize = 8;

    pub const fn new(&[x, y, z]: &[u8; 3], version: u8, noun: &'static str) -> Self {
        let [a, b, c, d] = LEAD;
        Self { bytes: [a, b, c, d, x, y, z, version], noun }
    }

    /// Whether an entry is in this encoding, of any version.
    pub fn marks(self, entry: &[u8]) -> bool {
        entry.starts_with(&self.bytes[..Self::SIZE - 1])
    }

    /// Checks that an entry is in this version of this encoding.
    pub fn check(self, entry: &[u8]) -> Result<(), Diagnostic> {
        let (noun, ours) = (self.noun, self.bytes[Self::SIZE - 1]);
        match entry.get(Self::SIZE - 1) {
            None => Err(self.cut_short(entry.len())),
            Some(_) if !self.marks(entry) => Err(self.damaged(0, "its tag is wrong")),
            Some(&version) if version > ours => {
                let cause =
                    format!("the {noun} is version {version}, and this engine reads {ours}");
                Err(Diagnostic::error("newer-version", Place::Byte(Self::SIZE - 1), cause)
                    .with_hint("update the engine, or cook the pack with this release"))
            }
            Some(&version) if version < ours => {
                Err(self.damaged(Self::SIZE - 1, "there is no such version"))
            }
            Some(_) => Ok(()),
        }
    }

    pub fn damaged(self, at: usize, detail: &str) -> Diagnostic {
        self.fault("bad-entry", at, &format!("is damaged: {detail}"))
    }

    pub fn cut_short(self, length: usize) -> Diagnostic {
        self.fault("cut-short", length, &format!("ends early, after {length} bytes"))
    }

    /// Checks that an entry of `length` bytes ends where its contents do.
    pub fn check_end(self, length: usize, end: usize) -> Result<(), Diagnostic> {
        match length.checked_sub(end) {
            None => Err(self.cut_short(length)),
            Some(0) => Ok(()),
            Some(extra) => {
                Err(self.fault("trailing-bytes", end, &format!("is followed by {extra} bytes")))
            }
        }
    }

    fn fault(self, code: &'static str, at: usize, predicate: &str) -> Diagnostic {
        Diagnostic::error(code, Place::Byte(at), format!("the {} {predicate}", self.noun))
            .with_hint("cook the pack again")
    }
}
