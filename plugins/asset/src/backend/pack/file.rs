//! A pack on disk.

use alloc::format;
use alloc::vec::Vec;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use chrysalis_core::pack::{Entry, HEADER_SIZE, Header, Index, Target};
use chrysalis_core::{Diagnostic, Place};

/// An open pack, whose entries are read on demand.
pub struct PackFile {
    /// Kept open, so that cooking a new pack in its place does not disturb a running game.
    file: Mutex<File>,
    header: Header,
    index: Index,
}

impl PackFile {
    /// Reads the header and the index. With a `target`, a pack for any other is refused.
    pub fn open(path: &Path, target: Option<Target>) -> Result<Self, Diagnostic> {
        // Opening a pipe would wait for ever.
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(Diagnostic::error("unreadable", Place::File, "this is not a plain file"));
        }
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        let header = Header::read(&read_at(&file, 0, HEADER_SIZE)?, length)?;
        target.map_or(Ok(()), |target| header.require_target(target))?;
        let index = read_at(&file, HEADER_SIZE as u64, header.index_length())?;
        Ok(Self { index: Index::read(&header, &index)?, header, file: Mutex::new(file) })
    }

    /// What the pack says about itself.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Its entries.
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The bytes of an entry, if they match its checksum.
    pub fn read(&self, entry: Entry) -> Result<Vec<u8>, Diagnostic> {
        let bytes = self.read_at(entry.offset, entry.length)?;
        entry.verify(&bytes).map(|()| bytes)
    }

    /// Checks an entry against its checksum, without holding it.
    pub(super) fn verify(&self, entry: Entry) -> Result<(), Diagnostic> {
        const PART: usize = 1 << 16;
        let starts = (0..entry.length).step_by(PART);
        entry.verify_parts(
            starts.map(|at| self.read_at(entry.offset + at as u64, PART.min(entry.length - at))),
        )
    }

    /// Fills all of `bytes`.
    pub(super) fn read_into(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(bytes))
    }

    /// Checks the zeros before an entry.
    pub fn verify_padding(&self, entry: Entry) -> Result<(), Diagnostic> {
        entry.verify_padding(&self.read_at(entry.offset - entry.padding() as u64, entry.padding())?)
    }

    fn read_at(&self, offset: u64, length: usize) -> Result<Vec<u8>, Diagnostic> {
        read_at(&self.file.lock().unwrap_or_else(PoisonError::into_inner), offset, length)
    }
}

/// Fewer bytes if the file ends first.
fn read_at(mut file: &File, offset: u64, length: usize) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::with_capacity(length);
    file.seek(SeekFrom::Start(offset)).map_err(unreadable)?;
    file.take(length as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn unreadable(error: io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::NotFound => {
            Diagnostic::error("missing-file", Place::File, "there is no such pack")
                .with_hint("`chrysalis cook` makes one")
        }
        _ => Diagnostic::error("unreadable", Place::File, format!("cannot read the pack: {error}")),
    }
}
