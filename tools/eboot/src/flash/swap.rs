//! Replaces a game's folder in two renames, and recovers from a run that was cut off.

use std::fs;
use std::path::{Path, PathBuf};

use super::copy::Disk;
use super::stick::child;
use crate::Error;

/// Dropping it clears the staging folder away, and puts the old game back unless the new one is in place.
pub struct Swap {
    pub game: PathBuf,
    /// In `PSP/GAME`, so that a rename reaches the game. It holds the two below.
    staging: PathBuf,
    new: PathBuf,
    old: PathBuf,
}

impl Swap {
    pub fn begin(games: &Path, name: &str) -> Result<Self, Error> {
        let staging = child(games, &format!(".{name}.flashing"));
        let (new, old) = (staging.join("new"), staging.join("old"));
        let swap = Self { game: child(games, name), staging, new, old };
        swap.recover()?;
        Ok(swap)
    }

    /// Makes the empty folder that will become the game's.
    pub fn stage(&self) -> Result<PathBuf, Error> {
        fs::create_dir_all(&self.new).map_err(Error::writing(&self.new))?;
        Ok(self.new.clone())
    }

    pub fn finish(&self, disk: &mut dyn Disk) -> Result<(), Error> {
        if self.game.exists() {
            disk.rename(&self.game, &self.old).map_err(Error::writing(&self.game))?;
        }
        disk.rename(&self.new, &self.game).map_err(Error::writing(&self.game))?;
        // The renames have to be on the stick before the old game is removed from it.
        self.flush();
        Ok(())
    }

    fn recover(&self) -> Result<(), Error> {
        if self.staging.symlink_metadata().is_err() {
            return Ok(());
        }
        // Both are there only between the two renames.
        if self.old.exists() && self.new.exists() {
            fs::rename(&self.old, &self.game).map_err(|error| {
                let cause = format!("this is the old game, and it cannot be moved back: {error}");
                Error::new(&self.old, "unwritable", cause)
                    .with_hint(format!("move it to {}", self.game.display()))
            })?;
        }
        fs::remove_dir_all(&self.staging).map_err(Error::writing(&self.staging))?;
        self.flush();
        Ok(())
    }

    /// Not every system can flush a folder.
    fn flush(&self) {
        for folder in self.staging.ancestors().take(2) {
            _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
        }
    }
}

impl Drop for Swap {
    fn drop(&mut self) {
        // If this fails, the next run tries again and reports it.
        _ = self.recover();
    }
}
