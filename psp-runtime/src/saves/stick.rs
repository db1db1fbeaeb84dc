//! The memory stick, as a place for saves.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use chrysalis_gameplay::{Saves, Store};

use super::swap::{self, Files};
use crate::file::{self, File, FileError, Mode};

const FOLDER: &str = "saves";

pub struct Stick;

pub fn read_whole(path: &str, most: usize) -> Result<Vec<u8>, FileError> {
    let mut file = File::open(path)?;
    if file.len() > most as u64 {
        return Err(FileError::TooLong);
    }
    let mut bytes = vec![0; file.len() as usize];
    file.read_at(0, &mut bytes).map(|()| bytes)
}

impl Files for Stick {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        read_whole(path, Saves::MAX_BYTES)
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        // It usually exists. If it cannot be made, writing says why.
        _ = file::make_folder(FOLDER);
        file::write(path, Mode::Replace, bytes)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        file::rename(from, to)
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        file::remove(path)
    }
}

impl Store for Stick {
    fn read(&mut self, file: &str) -> Result<Option<Vec<u8>>, String> {
        swap::read(self, &self.path(file)).map_err(|why| format!("cannot read the save: {why}"))
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), String> {
        swap::write(self, &self.path(file), bytes)
            .map_err(|why| format!("cannot write the save: {why}"))
    }

    fn remove(&mut self, file: &str) -> Result<(), String> {
        swap::remove(self, &self.path(file)).map_err(|why| format!("cannot remove the save: {why}"))
    }

    fn path(&self, file: &str) -> String {
        format!("{FOLDER}/{file}")
    }
}
