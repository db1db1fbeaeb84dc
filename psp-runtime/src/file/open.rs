//! Reading and writing.

use super::{FileError, FullPath, Mode};
use crate::firmware::io::{self, Descriptor};
use crate::firmware::start::program_path;

/// A file that is open for reading.
pub struct File {
    path: FullPath,
    descriptor: Descriptor,
    length: u64,
}

impl File {
    /// Opens a file of less than 2 GiB. The path starts at the game's folder, or with a device.
    pub fn open(path: &str) -> Result<Self, FileError> {
        let path = FullPath::beside(program_path(), path)?;
        let mut descriptor = Descriptor::open(path.as_c_str(), Mode::Read)?;
        let length = descriptor.seek_end()?.into();
        Ok(Self { path, descriptor, length })
    }

    /// Its size in bytes.
    #[expect(clippy::len_without_is_empty, reason = "it is not a collection")]
    pub fn len(&self) -> u64 {
        self.length
    }

    /// Fills all of `bytes`.
    pub fn read_at(&mut self, offset: u64, bytes: &mut [u8]) -> Result<(), FileError> {
        if offset.saturating_add(bytes.len() as u64) > self.length {
            return Err(FileError::CutShort);
        }
        self.fill(offset as u32, bytes).or_else(|_| {
            // Files on the memory stick do not stay open while the console sleeps.
            self.descriptor.reopen(self.path.as_c_str(), Mode::Read)?;
            self.fill(offset as u32, bytes)
        })
    }

    fn fill(&mut self, offset: u32, mut bytes: &mut [u8]) -> Result<(), FileError> {
        self.descriptor.seek(offset)?;
        while !bytes.is_empty() {
            match self.descriptor.read(bytes)? {
                0 => return Err(FileError::CutShort),
                count => bytes = &mut bytes[count..],
            }
        }
        Ok(())
    }
}

/// Writes to a file and closes it, so that the bytes outlast a loss of power.
pub fn write(path: &str, mode: Mode, mut bytes: &[u8]) -> Result<(), FileError> {
    let mut descriptor =
        Descriptor::open(FullPath::beside(program_path(), path)?.as_c_str(), mode)?;
    while !bytes.is_empty() {
        match descriptor.write(bytes)? {
            0 => return Err(FileError::FULL),
            count => bytes = &bytes[count..],
        }
    }
    Ok(())
}

pub fn remove(path: &str) -> Result<(), FileError> {
    io::remove(FullPath::beside(program_path(), path)?.as_c_str())
}

/// Within one folder. It fails if `to` exists.
pub fn rename(from: &str, to: &str) -> Result<(), FileError> {
    let [from, to] = [from, to].map(|path| FullPath::beside(program_path(), path));
    io::rename(from?.as_c_str(), to?.as_c_str())
}

pub fn make_folder(path: &str) -> Result<(), FileError> {
    io::make_folder(FullPath::beside(program_path(), path)?.as_c_str())
}
