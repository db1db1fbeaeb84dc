//! Copies a package to a memory stick.
//!
//! The new game is written and verified in a staging folder, together with copies of the old game's
//! saves. Only then do two renames swap the folders, so until that moment the old game is untouched.

mod copy;
mod name;
mod stick;
mod swap;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use crate::{EBOOT, Error, read_title};
use copy::Disk;
use swap::Swap;

/// A copy of a package to `PSP/GAME/<name>/` on a stick.
#[derive(Clone, Debug)]
pub struct Flash {
    /// A folder with an `EBOOT.PBP` in it. Only that and `game.pack` are copied.
    pub package: PathBuf,
    /// Where the stick is mounted.
    pub stick: PathBuf,
    /// The name of the game's folder. Without one, it is made from the game's title.
    pub name: Option<String>,
    /// Go on if the folder is no memory stick, or if another game has that name.
    pub force: bool,
}

/// What [`Flash::run`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flashed {
    /// The game's folder on the stick.
    pub folder: PathBuf,
    /// The game's title.
    pub title: String,
    /// How many files of the package were written and read back.
    pub files: usize,
    /// Their size.
    pub bytes: u64,
    /// How many files of the old game's folder were kept, since the package has none of their names.
    pub kept: usize,
}

impl Flash {
    /// Copies and verifies, calling `progress` with the bytes done and the bytes in all.
    /// On failure the old game is left whole.
    pub fn run(&self, mut progress: impl FnMut(u64, u64)) -> Result<Flashed, Error> {
        self.run_on(&mut copy::RealDisk, &mut progress)
    }

    fn run_on(
        &self,
        disk: &mut dyn Disk,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Flashed, Error> {
        let eboot = package_eboot(&self.package)?;
        let title = read_title(&eboot)?;
        let name = self.name.clone().unwrap_or_else(|| name::from_title(&title));
        name::check(&name).map_err(|cause| {
            Error::new(&name, "bad-name", cause)
                .with_hint("give the game's folder another `--name`")
        })?;
        let new = copy::game_files(&self.package)?;

        let games = stick::games(&self.stick, self.force)?;
        let swap = Swap::begin(&games, &name)?;
        let kept = self.kept(&swap.game, &title, &new)?;
        copy::copy(new.iter().chain(&kept), &swap.stage()?, disk, progress)?;
        swap.finish(disk)?;

        let files =
            |entries: &[copy::Entry]| entries.iter().filter_map(|entry| entry.bytes).count();
        let bytes = new.iter().filter_map(|entry| entry.bytes).sum();
        Ok(Flashed {
            folder: swap.game.clone(),
            title,
            files: files(&new),
            bytes,
            kept: files(&kept),
        })
    }

    /// What has to be carried over from the game's present folder.
    fn kept(
        &self,
        game: &Path,
        title: &str,
        new: &[copy::Entry],
    ) -> Result<Vec<copy::Entry>, Error> {
        let Ok(present) = game.symlink_metadata() else { return Ok(Vec::new()) };
        let other_name = "give this game another `--name`";
        if !present.is_dir() {
            return Err(
                Error::new(game, "name-taken", "this is not a folder").with_hint(other_name)
            );
        }
        // Without an EBOOT the folder holds only what a game left behind.
        let eboot = stick::child(game, EBOOT);
        if !self.force && eboot.exists() {
            let cause = match read_title(&eboot) {
                Ok(old) if old == title => None,
                Ok(old) => Some(format!("this folder holds \"{old}\", not \"{title}\"")),
                Err(_) => Some("this folder holds a game whose title cannot be read".into()),
            };
            if let Some(cause) = cause {
                return Err(Error::new(game, "name-taken", cause)
                    .with_hint(format!("{other_name}, or replace that one with `--force`")));
            }
        }
        copy::not_replaced(copy::list(game)?, new)
    }
}

/// Whether a folder has an `EBOOT.PBP` in it.
pub fn is_package(folder: &Path) -> bool {
    stick::child(folder, EBOOT).is_file()
}

fn package_eboot(package: &Path) -> Result<PathBuf, Error> {
    is_package(package).then(|| stick::child(package, EBOOT)).ok_or_else(|| {
        Error::new(package, "not-a-package", format!("this is not a folder with an {EBOOT} in it"))
            .with_hint("make one with `chrysalis package --target psp --out DIR`")
    })
}
