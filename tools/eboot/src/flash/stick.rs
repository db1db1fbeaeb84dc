//! Finds the way around a memory stick.

use std::path::{Path, PathBuf};

use super::name::fold;
use crate::Error;

/// The entry of a folder that FAT would find by this name. Sticks can be mounted so that case matters.
pub fn child(folder: &Path, name: &str) -> PathBuf {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let alike =
        entries.filter(|entry| entry.to_str().is_some_and(|entry| fold(entry) == fold(name)));
    let best = alike.min_by_key(|entry| (entry != name, entry.clone()));
    folder.join(best.unwrap_or(name.into()))
}

/// The stick's `PSP/GAME`, which need not exist yet.
pub fn games(stick: &Path, force: bool) -> Result<PathBuf, Error> {
    // Not even by force: it would be a stick that is not mounted.
    stick.read_dir().map_err(Error::reading(stick))?;
    let psp = child(stick, "PSP");
    let games = child(&psp, "GAME");
    // A folder that is merely called `psp` is common on other disks.
    let marks =
        [&games, &child(&psp, "SAVEDATA"), &child(&psp, "SYSTEM"), &child(stick, "MEMSTICK.IND")];
    if force || marks.iter().any(|mark| mark.exists()) {
        return Ok(games);
    }
    Err(Error::new(
        stick,
        "not-a-stick",
        "this is not the top folder of a memory stick: it has no PSP/GAME",
    )
    .with_hint("name the folder at which the stick is mounted, or use this one with `--force`"))
}
