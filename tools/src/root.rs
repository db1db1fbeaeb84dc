//! The asset root of a file, and the files that paths below it mean.

use std::path::{Component, Path, PathBuf};

use chrysalis_core::path::fold;
use chrysalis_core::{Diagnostic, Place};
use clap::Args;

use crate::report::{Failed, Reporter};

#[derive(Args, Clone)]
pub struct RootOption {
    /// The asset root [default: the nearest folder called `export` or `assets` at or above the
    /// file, else the file's folder]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
}

/// An absolute folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Root(pub PathBuf);

impl RootOption {
    /// The root of a file that exists, and the file's path below it.
    pub fn place(&self, file: &Path, reporter: &mut Reporter) -> Result<(Root, String), Failed> {
        // Only the folder is resolved, so that a link to a file stays where the user put it.
        let mut resolve = |folder: &Path| {
            let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
            folder.canonicalize().map_err(|error| {
                reporter.fail(folder, "unreadable", format!("cannot open the folder: {error}"))
            })
        };
        let folder = resolve(file.parent().unwrap_or(file))?;
        let is_root = |folder: &&Path| {
            folder.file_name().is_some_and(|name| {
                ["export", "assets"].iter().any(|root| name.eq_ignore_ascii_case(root))
            })
        };
        let root = match &self.root {
            Some(root) => resolve(root)?,
            None => folder.ancestors().find(is_root).unwrap_or(&folder).into(),
        };
        let Ok(below) = folder.strip_prefix(&root) else {
            let cause = format!("the file is not inside the asset root, {}", root.display());
            let error = Diagnostic::error("path-outside-root", Place::File, cause);
            reporter.print(file, &error.with_hint("give --root a folder that holds it"));
            return Err(Failed);
        };
        let parts = below.components().map(Component::as_os_str).chain(file.file_name());
        match parts.map(|part| part.to_str()).collect::<Option<Vec<_>>>() {
            Some(parts) => Ok((Root(root), parts.join("/"))),
            None => Err(reporter.fail(file, "unreadable", "its path is not valid Unicode")),
        }
    }
}

impl Root {
    /// The file that a clean path means, whatever its letter case. It is relative to the working
    /// folder where it can be, which keeps messages short.
    pub fn locate(&self, path: &str) -> Option<PathBuf> {
        let mut found = self.0.clone();
        for part in path.split('/') {
            found = Some(found.join(part)).filter(|exact| exact.exists()).or_else(|| {
                let (wanted, entries) = (fold(part), found.read_dir().ok()?.flatten());
                let matches =
                    entries.filter(|entry| fold(&entry.file_name().to_string_lossy()) == wanted);
                matches.map(|entry| entry.path()).min()
            })?;
        }
        let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
        Some(found.strip_prefix(here).unwrap_or(&found).into())
    }

    /// The names of the files in the folder where `path` would be.
    pub fn neighbours(&self, path: &str) -> Vec<String> {
        let folder =
            path.rsplit_once('/').map_or(Some(self.0.clone()), |(folder, _)| self.locate(folder));
        let entries =
            folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        names
    }
}
