//! Files in the game's folder. Nothing here uses the heap.

mod error;
#[cfg(target_os = "psp")]
mod open;
mod path;

pub use error::FileError;
#[cfg(target_os = "psp")]
pub use open::{File, make_folder, remove, rename, write};
#[cfg(target_os = "psp")]
pub use path::FullPath;

/// What a file is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Read,
    /// Writing, after making it or emptying it.
    Replace,
    /// Writing at its end, after making it if need be.
    Append,
}
