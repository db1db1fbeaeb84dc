//! The file in which one editor keeps its unsaved work on one level.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use twox_hash::XxHash32;

use crate::{Draft, Session};

/// A place for a draft. No other editor takes it until this is dropped, or the process ends.
pub struct Recovery {
    file: PathBuf,
    level: Option<String>,
    /// A file beside the draft, since each write replaces the draft itself.
    lock: File,
}

impl Recovery {
    /// A place in `folder` that has no draft yet.
    pub fn vacant(folder: &Path, session: &Session) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (prefix, mut number) = (prefix(session), 0);
        loop {
            let place = Self::take(folder.join(format!("{prefix}{number}.json")), session)?;
            if let Some(place) = place.filter(|place| !place.file.exists()) {
                return Ok(place);
            }
            number += 1;
        }
    }

    /// The newest draft of this level that no running editor has, and its place.
    pub fn abandoned(folder: &Path, session: &Session) -> Option<(Self, Draft)> {
        let prefix = prefix(session);
        let mut entries = Vec::from_iter(folder.read_dir().ok()?.flatten().filter(|entry| {
            let name = entry.file_name();
            name.to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(".json"))
        }));
        entries.sort_by_cached_key(|entry| entry.metadata().and_then(|it| it.modified()).ok());
        entries.iter().rev().find_map(|entry| {
            let place = Self::take(entry.path(), session).ok()??;
            Draft::read(&place.file).map(|draft| (place, draft))
        })
    }

    /// Where the draft goes. It is never the level's own file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Whether the level still has the path that the place was taken for.
    pub fn is_for(&self, session: &Session) -> bool {
        self.level.as_deref() == session.destination()
    }

    fn take(file: PathBuf, session: &Session) -> io::Result<Option<Self>> {
        let lock = file.with_extension("lock");
        let lock = File::options().write(true).create(true).truncate(false).open(lock)?;
        // Where there are no locks, a draft that may be shared is better than none.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Self { file, level: session.destination().map(Into::into), lock }))
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is starting shares the handle.
        _ = self.lock.unlock();
    }
}

fn prefix(session: &Session) -> String {
    let level = session.root.join(session.destination().unwrap_or("untitled"));
    let hash = XxHash32::oneshot(0, level.as_os_str().as_encoded_bytes());
    format!("{}-{hash:08x}-", level.file_stem().unwrap_or_default().to_string_lossy())
}
