//! Where each entry of a pack is.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::hash::Hasher;

use bytemuck::{Pod, Zeroable, pod_read_unaligned};

use super::{ALIGNMENT, HEADER_SIZE, Header, compare, fault, verify};
use crate::Diagnostic;
use crate::path::fold;

/// What the index stores for an entry, before the bytes of its path.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Record {
    pub offset: u64,
    pub length: u32,
    pub checksum: u32,
    pub path_length: u16,
}

/// The place of one file in a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// From the start of the pack, and a multiple of [`ALIGNMENT`].
    pub offset: u64,
    /// In bytes.
    pub length: usize,
    checksum: u32,
    padding: u8,
}

impl Entry {
    /// Checks the bytes that were read from its place.
    pub fn verify(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        verify("the entry", self.offset, bytes, self.length, self.checksum)
    }

    /// Like [`verify`](Self::verify), holding only one of its parts at a time.
    pub fn verify_parts(
        &self,
        parts: impl Iterator<Item = Result<Vec<u8>, Diagnostic>>,
    ) -> Result<(), Diagnostic> {
        let mut hasher = twox_hash::XxHash32::with_seed(0);
        for part in parts {
            hasher.write(&part?);
        }
        let found = (hasher.total_len() as usize, hasher.finish_32());
        compare("the entry", self.offset, found, (self.length, self.checksum))
    }

    /// The number of zeros that align it. No checksum covers them, since no game reads them.
    pub fn padding(&self) -> usize {
        self.padding.into()
    }

    /// Checks the [`padding`](Self::padding) bytes that come before it.
    pub fn verify_padding(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let Some(at) = bytes.iter().position(|&byte| byte != 0) else { return Ok(()) };
        let cause = "the pack is damaged: the padding before the entry is not zero";
        Err(fault("bad-padding", self.offset - u64::from(self.padding) + at as u64, cause))
    }
}

#[derive(Clone, Debug)]
struct Named {
    folded: Box<str>,
    path: Box<str>,
    entry: Entry,
}

/// The entries of a pack, by path.
#[derive(Clone, Debug, Default)]
pub struct Index(Vec<Named>);

impl Index {
    /// Reads the [`Header::index_length`] bytes that follow the header.
    ///
    /// The entries have to fill the pack exactly, so none is longer than the file.
    pub fn read(header: &Header, bytes: &[u8]) -> Result<Self, Diagnostic> {
        header.verify_index(bytes)?;
        let most = header.entries().min(bytes.len() / size_of::<Record>());
        let (mut all, mut rest) = (Vec::<Named>::with_capacity(most), bytes);
        let mut end = (HEADER_SIZE + bytes.len()) as u64;
        let damaged = |rest: &[u8], detail| {
            let at = (HEADER_SIZE + bytes.len() - rest.len()) as u64;
            fault("bad-index", at, &format!("the pack is damaged: {detail}"))
        };
        while !rest.is_empty() {
            let (Record { offset, length, checksum, .. }, path, after) =
                split_record(rest).ok_or_else(|| damaged(rest, "an entry has no whole path"))?;
            let folded = fold(path).into_boxed_str();
            if all.last().is_some_and(|last| last.folded >= folded) {
                return Err(damaged(rest, "its paths are out of order"));
            }
            let in_place = Some(offset) == end.checked_next_multiple_of(ALIGNMENT as u64);
            if !in_place || header.length().checked_sub(offset) < Some(length.into()) {
                return Err(damaged(rest, "an entry is out of place"));
            }
            let padding = (offset - end) as u8;
            let entry = Entry { offset, length: length as usize, checksum, padding };
            all.push(Named { folded, path: path.into(), entry });
            (rest, end) = (after, offset + u64::from(length));
        }
        if all.len() != header.entries() || end != header.length() {
            return Err(damaged(rest, "its index does not agree with its header"));
        }
        Ok(Self(all))
    }

    /// The entry that a clean path means, whatever its letter case.
    pub fn find(&self, path: &str) -> Option<Entry> {
        let folded = fold(path);
        let found = self.0.binary_search_by(|named| (*named.folded).cmp(&folded));
        found.ok().map(|at| self.0[at].entry)
    }

    /// Each entry with its path as it was spelled, in the order in which they are stored.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&str, Entry)> {
        self.0.iter().map(|named| (&*named.path, named.entry))
    }
}

fn split_record(bytes: &[u8]) -> Option<(Record, &str, &[u8])> {
    let (record, rest) = bytes.split_at_checked(size_of::<Record>())?;
    let record: Record = pod_read_unaligned(record);
    let (path, rest) = rest.split_at_checked(record.path_length.into())?;
    Some((record, str::from_utf8(path).ok().filter(|path| !path.is_empty())?, rest))
}
