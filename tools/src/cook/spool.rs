//! Holds entries on disk, in the order in which they are done, until the pack can be written.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use chrysalis_core::pack::{Target, Writer};
use chrysalis_core::{Diagnostic, Place};

pub struct Spool {
    file: File,
    /// Each entry's key is its offset and length in the file.
    writer: Writer<(u64, usize)>,
}

impl Spool {
    pub fn new(target: Target) -> Result<Self, Diagnostic> {
        Ok(Self { file: tempfile::tempfile().map_err(unwritable)?, writer: Writer::new(target) })
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let offset = self.file.stream_position().map_err(unwritable)?;
        self.file.write_all(bytes).map_err(unwritable)?;
        self.writer.add(path, bytes, (offset, bytes.len()))
    }

    /// Writes the pack, and gives its length.
    pub fn write(mut self, out: &mut dyn Write) -> io::Result<u64> {
        let contents = |(offset, length)| {
            let mut bytes = vec![0; length];
            self.file.seek(SeekFrom::Start(offset))?;
            self.file.read_exact(&mut bytes).map(|()| bytes)
        };
        self.writer.write(contents, |bytes| out.write_all(bytes))
    }
}

fn unwritable(error: io::Error) -> Diagnostic {
    let folder = std::env::temp_dir();
    let cause = format!("cannot write a temporary file in {}: {error}", folder.display());
    Diagnostic::error("unwritable", Place::File, cause)
        .with_hint("make room there, or name another folder in TMPDIR (on Windows, TMP)")
}
