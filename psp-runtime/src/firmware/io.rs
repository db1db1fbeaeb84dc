//! File descriptors.

use core::ffi::CStr;

use psp::sys::{self, IoOpenFlags, IoWhence, SceUid};

use crate::file::{FileError, Mode};

const CLOSED: SceUid = SceUid(-1);

/// An open file, which is closed when it is dropped.
pub struct Descriptor(SceUid);

fn checked(result: i32) -> Result<u32, FileError> {
    u32::try_from(result).map_err(|_| FileError::Firmware(result as u32))
}

impl Descriptor {
    pub fn open(path: &CStr, mode: Mode) -> Result<Self, FileError> {
        let flags = match mode {
            Mode::Read => IoOpenFlags::RD_ONLY,
            Mode::Replace => IoOpenFlags::WR_ONLY | IoOpenFlags::CREAT | IoOpenFlags::TRUNC,
            Mode::Append => IoOpenFlags::WR_ONLY | IoOpenFlags::CREAT | IoOpenFlags::APPEND,
        };
        // SAFETY: the path ends in a NUL.
        let id = unsafe { sys::sceIoOpen(path.as_ptr().cast(), flags, 0o777) };
        checked(id.0).map(|_| Self(id))
    }

    /// Closes it first, since the firmware may give the same number out again.
    pub fn reopen(&mut self, path: &CStr, mode: Mode) -> Result<(), FileError> {
        *self = Self(CLOSED);
        *self = Self::open(path, mode)?;
        Ok(())
    }

    pub fn seek(&mut self, offset: u32) -> Result<u32, FileError> {
        // SAFETY: it takes plain numbers.
        checked(unsafe { sys::sceIoLseek32(self.0, offset as i32, IoWhence::Set) })
    }

    /// Gives the file's length.
    pub fn seek_end(&mut self) -> Result<u32, FileError> {
        // SAFETY: it takes plain numbers.
        checked(unsafe { sys::sceIoLseek32(self.0, 0, IoWhence::End) })
    }

    pub fn read(&mut self, bytes: &mut [u8]) -> Result<usize, FileError> {
        // SAFETY: it writes no more than the slice holds, and has finished when it returns.
        let count =
            unsafe { sys::sceIoRead(self.0, bytes.as_mut_ptr().cast(), bytes.len() as u32) };
        checked(count).map(|count| count as usize)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<usize, FileError> {
        // SAFETY: it reads no more than the slice holds.
        let count = unsafe { sys::sceIoWrite(self.0, bytes.as_ptr().cast(), bytes.len()) };
        checked(count).map(|count| count as usize)
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        if self.0 != CLOSED {
            // SAFETY: nothing else has this descriptor.
            unsafe { sys::sceIoClose(self.0) };
        }
    }
}

pub fn remove(path: &CStr) -> Result<(), FileError> {
    // SAFETY: the path ends in a NUL.
    checked(unsafe { sys::sceIoRemove(path.as_ptr().cast()) }).map(drop)
}

/// It fails if `to` exists.
pub fn rename(from: &CStr, to: &CStr) -> Result<(), FileError> {
    // SAFETY: both paths end in a NUL.
    checked(unsafe { sys::sceIoRename(from.as_ptr().cast(), to.as_ptr().cast()) }).map(drop)
}

pub fn make_folder(path: &CStr) -> Result<(), FileError> {
    // SAFETY: the path ends in a NUL.
    checked(unsafe { sys::sceIoMkdir(path.as_ptr().cast(), 0o777) }).map(drop)
}

/// Writes to stdout, which an emulator or a debugger shows.
pub fn print(text: &str) {
    // SAFETY: it reads no more than the text holds.
    unsafe { sys::sceIoWrite(sys::sceKernelStdout(), text.as_ptr().cast(), text.len()) };
}
