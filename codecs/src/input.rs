//! A file's bytes by their offsets.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use chrysalis_core::{Diagnostic, Place};

/// Few reads of the source, which may be slow to ask.
const BUFFER: usize = 1 << 16;

pub struct Input<R> {
    file: BufReader<R>,
    at: u64,
    length: u64,
}

pub fn byte(offset: u64) -> Place {
    Place::Byte(offset.try_into().unwrap_or(usize::MAX))
}

impl<R: Read + Seek> Input<R> {
    pub fn new(mut file: R) -> Result<Self, Diagnostic> {
        let length = file.seek(SeekFrom::End(0)).map_err(unreadable)?;
        file.rewind().map_err(unreadable)?;
        Ok(Self { file: BufReader::with_capacity(BUFFER, file), at: 0, length })
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    /// Fills `bytes`, which are `part` of the file.
    pub fn read_at(&mut self, offset: u64, bytes: &mut [u8], part: &str) -> Result<(), Diagnostic> {
        let end = offset + bytes.len() as u64;
        if end > self.length {
            return Err(self.cut_short(part));
        }
        self.file.seek_relative(offset as i64 - self.at as i64).map_err(unreadable)?;
        self.at = end;
        self.file.read_exact(bytes).map_err(unreadable)
    }

    pub fn array<const N: usize>(
        &mut self,
        offset: u64,
        part: &str,
    ) -> Result<[u8; N], Diagnostic> {
        let mut bytes = [0; N];
        self.read_at(offset, &mut bytes, part).map(|()| bytes)
    }

    pub fn cut_short(&self, part: &str) -> Diagnostic {
        Diagnostic::error("cut-short", byte(self.length), format!("the file ends within {part}"))
            .with_hint("copy it or export it again")
    }
}

/// A source such as a pack can say for itself what is wrong.
fn unreadable(error: io::Error) -> Diagnostic {
    error.downcast().unwrap_or_else(|error| {
        Diagnostic::error("unreadable", Place::File, format!("cannot read the file: {error}"))
    })
}
