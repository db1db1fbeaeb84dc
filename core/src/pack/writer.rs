//! Writes a pack from front to back, holding one entry at a time.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::header::MAX_INDEX_SIZE;
use super::index::Record;
use super::{ALIGNMENT, HEADER_SIZE, Header, Target, checksum};
use crate::path::{clean, fold};
use crate::{Diagnostic, Place};

/// The index comes first, so each entry is seen twice: [`add`](Self::add) measures it, and
/// [`write`](Self::write) asks for it again by a key of the caller's, such as where it was put.
pub struct Writer<K> {
    target: Target,
    /// By folded path.
    entries: BTreeMap<String, (String, Record, K)>,
    index_length: usize,
}

impl<K> Writer<K> {
    /// A pack with no entries.
    pub fn new(target: Target) -> Self {
        Self { target, entries: BTreeMap::new(), index_length: 0 }
    }

    /// Notes an entry. The order of the calls makes no difference to the pack.
    pub fn add(&mut self, path: &str, bytes: &[u8], key: K) -> Result<(), Diagnostic> {
        let refuse = |code, cause: String, hint| {
            Err(Diagnostic::error(code, Place::File, cause).with_hint(hint))
        };
        if !clean(path).is_ok_and(|cleaned| cleaned == path) {
            let hint = "rename it, without backslashes or colons";
            return refuse("bad-path", format!("no game could ask for the path `{path}`"), hint);
        }
        let folded = fold(path);
        if let Some((other, ..)) = self.entries.get(&folded) {
            return Err(duplicate_path(path, other));
        }
        let index_length = self.index_length + size_of::<Record>() + path.len();
        let (Ok(length), Ok(path_length), ..=MAX_INDEX_SIZE) =
            (bytes.len().try_into(), path.len().try_into(), index_length)
        else {
            let hint =
                "a pack takes entries under 4 GiB, paths under 64 KiB and an index of 16 MiB";
            return refuse("over-limit", "the pack has no room for this entry".into(), hint);
        };
        let record = Record { offset: 0, length, checksum: checksum(bytes), path_length };
        self.entries.insert(folded, (path.into(), record, key));
        self.index_length = index_length;
        Ok(())
    }

    /// Hands the pack to `out` piece by piece, and gives its length. `contents` has to give the
    /// bytes that were added with a key.
    pub fn write<B: AsRef<[u8]>, E>(
        self,
        mut contents: impl FnMut(K) -> Result<B, E>,
        mut out: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<u64, E> {
        let mut index = Vec::with_capacity(self.index_length);
        let mut paddings = Vec::with_capacity(self.entries.len());
        let mut end = (HEADER_SIZE + self.index_length) as u64;
        for (path, record, _) in self.entries.values() {
            let offset = end.next_multiple_of(ALIGNMENT as u64);
            index.extend_from_slice(bytemuck::bytes_of(&Record { offset, ..*record }));
            index.extend_from_slice(path.as_bytes());
            paddings.push((offset - end) as usize);
            end = offset + u64::from(record.length);
        }
        out(&Header::write(self.target, self.entries.len(), &index, end))?;
        out(&index)?;
        for ((.., key), padding) in self.entries.into_values().zip(paddings) {
            out(&[0; ALIGNMENT][..padding])?;
            out(contents(key)?.as_ref())?;
        }
        Ok(end)
    }
}

/// The error for two paths that [`fold`] alike.
pub fn duplicate_path(path: &str, other: &str) -> Diagnostic {
    let cause = format!("`{path}` and `{other}` are the same path to the engine");
    Diagnostic::error("duplicate-path", Place::File, cause)
        .with_hint("rename one of them: letter case does not count")
}
