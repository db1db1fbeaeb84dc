//! Finds the files to cook.

use std::path::{Path, PathBuf};

use chrysalis_core::pack::duplicate_path;
use chrysalis_core::path::fold;

use crate::report::{Failed, Reporter};

/// The wanted files in a folder and below it, each with its path from there, in the pack's order.
/// Hidden files and folders are left out.
pub fn files_below_where(
    root: &Path,
    wanted: impl Fn(&Path) -> bool,
    reporter: &mut Reporter,
) -> Result<Vec<(String, PathBuf)>, Failed> {
    let mut found = Vec::new();
    let mut outcome = search(root, &mut Vec::new(), &mut found, reporter);
    let mut files = Vec::new();
    for file in found.into_iter().filter(|file| wanted(file)) {
        let parts = file.strip_prefix(root).unwrap_or(&file).iter().map(|part| part.to_str());
        match parts.collect::<Option<Vec<_>>>() {
            Some(parts) => files.push((parts.join("/"), file)),
            None => {
                outcome = Err(reporter.fail(&file, "unreadable", "its path is not valid Unicode"))
            }
        }
    }
    files.sort_by_cached_key(|(path, _)| (fold(path), path.clone()));
    for [(other, _), (path, file)] in files.array_windows() {
        if fold(path) == fold(other) {
            outcome = Err(reporter.refuse(file, &duplicate_path(path, other)));
        }
    }
    outcome.map(|()| files)
}

/// `above` holds the folders that lead here, since a link can lead back to one of them.
fn search(
    folder: &Path,
    above: &mut Vec<PathBuf>,
    found: &mut Vec<PathBuf>,
    reporter: &mut Reporter,
) -> Result<(), Failed> {
    let list = || Ok((folder.canonicalize()?, folder.read_dir()?.collect::<Result<Vec<_>, _>>()?));
    let (real, entries) = list().map_err(|error: std::io::Error| {
        reporter.fail(folder, "unreadable", format!("cannot list the folder: {error}"))
    })?;
    if above.contains(&real) {
        return Ok(());
    }
    above.push(real);
    let mut outcome = Ok(());
    let shown =
        entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    for path in shown.map(|entry| entry.path()) {
        if path.is_dir() {
            outcome = outcome.and(search(&path, above, found, reporter));
        } else {
            found.push(path);
        }
    }
    above.pop();
    outcome
}
