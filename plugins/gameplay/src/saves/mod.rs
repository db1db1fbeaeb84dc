//! Small files that outlast the game.

#[cfg(feature = "backend")]
mod folder;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use bevy::prelude::Resource;
use chrysalis_asset::ron_file;
use chrysalis_core::{Diagnostic, Place};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Keeps values by name, as RON.
///
/// `main!` has them kept in the platform's usual place. In any other app they are only in memory,
/// until the resource is replaced.
#[derive(Resource)]
pub struct Saves(Box<dyn Store>);

/// A place for saves. An error is its cause, in words.
pub trait Store: Send + Sync + 'static {
    /// The bytes of a file, or `None` if there is none. It may refuse more than [`Saves::MAX_BYTES`].
    fn read(&mut self, file: &str) -> Result<Option<Vec<u8>>, String>;

    /// Replaces a file, so that whatever happens it has either all the old bytes or all the new.
    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), String>;

    /// Removes a file, if there is one.
    fn remove(&mut self, file: &str) -> Result<(), String>;

    /// Where a file is, for messages.
    fn path(&self, file: &str) -> String {
        file.into()
    }
}

/// Why a save could not be read or written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SaveError {
    /// Its path.
    pub file: String,
    /// The place and the cause.
    pub diagnostic: Box<Diagnostic>,
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.in_file(&self.file).fmt(f)
    }
}

impl core::error::Error for SaveError {}

impl Default for Saves {
    fn default() -> Self {
        Self::new(BTreeMap::new())
    }
}

impl Saves {
    /// The largest save.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Saves that are kept in a place of the game's own.
    pub fn new(store: impl Store) -> Self {
        Self(Box::new(store))
    }

    /// Replaces a save, whole or not at all. A name is up to 32 of `a` to `z`, digits, `-` and `_`.
    pub fn save(&mut self, name: &str, value: &impl Serialize) -> Result<(), SaveError> {
        let file = self.file(name)?;
        let text = ron_file::write(value, "bad-save").map_err(|why| self.error(&file, why))?;
        if text.len() > Self::MAX_BYTES {
            let cause = format!(
                "the save would be {} bytes, and the most is {}",
                text.len(),
                Self::MAX_BYTES
            );
            return Err(self.failure(&file, "over-limit", cause));
        }
        self.0
            .write(&file, text.as_bytes())
            .map_err(|cause| self.failure(&file, "unwritable", cause))
    }

    /// Reads a save, or gives `None` if there is none. One that is not a `T` is copied to
    /// `NAME.damaged.ron`, so that the next [`save`](Self::save) does not destroy it.
    pub fn load<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, SaveError> {
        let file = self.file(name)?;
        let read = self.0.read(&file).map_err(|cause| self.failure(&file, "unreadable", cause))?;
        let Some(bytes) = read else { return Ok(None) };
        ron_file::read(&bytes, "bad-save").map(Some).map_err(|why| {
            let copy = format!("{name}.damaged.ron");
            let why = match self.0.write(&copy, &bytes) {
                Ok(()) => why.with_hint(format!("a copy is kept as {copy}")),
                Err(_) => why,
            };
            self.error(&file, why)
        })
    }

    /// Removes a save, if there is one.
    pub fn remove(&mut self, name: &str) -> Result<(), SaveError> {
        let file = self.file(name)?;
        self.0.remove(&file).map_err(|cause| self.failure(&file, "unwritable", cause))
    }

    /// Names are those that mean one file on every file system.
    fn file(&self, name: &str) -> Result<String, SaveError> {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
        if (1..=32).contains(&name.len()) && name.chars().all(is_plain) {
            return Ok(format!("{name}.ron"));
        }
        let cause = "the name of a save is up to 32 of `a` to `z`, digits, `-` and `_`";
        let diagnostic = Diagnostic::error("bad-name", Place::File, cause).into();
        Err(SaveError { file: name.into(), diagnostic })
    }

    fn failure(&self, file: &str, code: &'static str, cause: String) -> SaveError {
        self.error(file, Diagnostic::error(code, Place::File, cause))
    }

    fn error(&self, file: &str, why: Diagnostic) -> SaveError {
        SaveError { file: self.0.path(file), diagnostic: why.into() }
    }
}

impl Store for BTreeMap<String, Vec<u8>> {
    fn read(&mut self, file: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.get(file).cloned())
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), String> {
        self.insert(file.into(), bytes.into());
        Ok(())
    }

    fn remove(&mut self, file: &str) -> Result<(), String> {
        BTreeMap::remove(self, file);
        Ok(())
    }
}
