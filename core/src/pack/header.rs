//! The first bytes of a pack.

use alloc::format;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use bytemuck::{Pod, Zeroable, bytes_of, pod_read_unaligned};

use super::{checksum, fault, verify};
use crate::{Diagnostic, Place};

/// The version of the format that this release writes.
pub const VERSION: u32 = 1;
/// The bytes that [`Header::read`] needs.
pub const HEADER_SIZE: usize = size_of::<Fields>();

const MAGIC: [u8; 8] = *b"\x89CHRPACK";
/// About 300,000 entries. A reader allocates this much on the header's word.
pub(super) const MAX_INDEX_SIZE: usize = 1 << 24;

const _: () = assert!(cfg!(target_endian = "little"), "packs are read with plain copies");

/// The platform that a pack is cooked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The PlayStation Portable.
    Psp = 1,
    /// Linux, Windows and macOS.
    Desktop = 2,
    /// Android.
    Android = 3,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Psp => "psp",
            Self::Desktop => "desktop",
            Self::Android => "android",
        })
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Fields {
    magic: [u8; 8],
    version: u32,
    target: u32,
    length: u64,
    entries: u32,
    index_length: u32,
    index_checksum: u32,
    /// Of the fields above.
    checksum: u32,
}

macro_rules! offset {
    ($field:ident) => {
        core::mem::offset_of!(Fields, $field) as u64
    };
}

/// What a pack says about itself.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    target: Target,
    fields: Fields,
}

impl Header {
    /// Reads the start of a file that is `file_length` long. Bytes after the header are ignored.
    pub fn read(bytes: &[u8], file_length: u64) -> Result<Self, Diagnostic> {
        if bytes.iter().zip(MAGIC).any(|(&byte, expected)| byte != expected) {
            return Err(Diagnostic::error("not-a-pack", Place::Byte(0), "this is not a pack")
                .with_hint("`chrysalis cook` makes one"));
        }
        let Some(bytes) = bytes.get(..HEADER_SIZE) else {
            let cause = format!("the pack ends inside its header, after {} bytes", bytes.len());
            return Err(fault("cut-short", bytes.len() as u64, &cause));
        };
        let fields @ Fields { version, length, .. } = pod_read_unaligned(bytes);
        // Before the checksum, which a later version may compute in another way.
        if version > VERSION {
            let cause = format!("the pack is version {version}, and this engine reads {VERSION}");
            return Err(fault("newer-version", offset!(version), &cause)
                .with_hint("update the engine, or cook the pack with this release"));
        }
        let summed = &bytes[..offset!(checksum) as usize];
        verify("the header", 0, summed, summed.len(), fields.checksum)?;
        let damaged =
            |at, detail| fault("bad-header", at, &format!("the pack is damaged: {detail}"));
        if version != VERSION {
            return Err(damaged(offset!(version), "there is no such version"));
        }
        let mut targets = [Target::Psp, Target::Desktop, Target::Android].into_iter();
        let target = (targets.find(|&target| target as u32 == fields.target))
            .ok_or_else(|| damaged(offset!(target), "there is no such target"))?;
        let index_end = HEADER_SIZE as u64 + u64::from(fields.index_length);
        if fields.index_length as usize > MAX_INDEX_SIZE || index_end > length {
            return Err(damaged(offset!(index_length), "its index is too long"));
        }
        match file_length.cmp(&length) {
            Ordering::Less => {
                let cause = format!("the pack ends after {file_length} of its {length} bytes");
                Err(fault("cut-short", file_length, &cause))
            }
            Ordering::Greater => {
                let cause = format!("{} bytes follow the end of the pack", file_length - length);
                Err(fault("trailing-bytes", length, &cause))
            }
            Ordering::Equal => Ok(Self { target, fields }),
        }
    }

    /// The platform that the pack is cooked for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Refuses a pack that is cooked for any platform but this one.
    pub fn require_target(&self, wanted: Target) -> Result<(), Diagnostic> {
        if self.target == wanted {
            return Ok(());
        }
        let cause = format!("the pack is cooked for {}, not for {wanted}", self.target);
        Err(fault("wrong-target", offset!(target), &cause)
            .with_hint(format!("cook it with `--target {wanted}`")))
    }

    /// The version of the format.
    pub fn version(&self) -> u32 {
        self.fields.version
    }

    /// The bytes in the whole pack.
    pub fn length(&self) -> u64 {
        self.fields.length
    }

    /// The bytes in the index, which follows the header.
    pub fn index_length(&self) -> usize {
        self.fields.index_length as usize
    }

    pub(super) fn entries(&self) -> usize {
        self.fields.entries as usize
    }

    pub(super) fn verify_index(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let at = HEADER_SIZE as u64;
        verify("the index", at, bytes, self.index_length(), self.fields.index_checksum)
    }

    pub(super) fn write(target: Target, entries: usize, index: &[u8], length: u64) -> Vec<u8> {
        let mut fields = Fields {
            magic: MAGIC,
            version: VERSION,
            target: target as u32,
            length,
            entries: entries as u32,
            index_length: index.len() as u32,
            index_checksum: checksum(index),
            checksum: 0,
        };
        fields.checksum = checksum(&bytes_of(&fields)[..offset!(checksum) as usize]);
        bytes_of(&fields).into()
    }
}
