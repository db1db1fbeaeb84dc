//! A list of the files, which a thread keeps up to date.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use chrysalis_core::material::MaterialFile;

use super::Kind;
use crate::tasks::Waker;

const INTERVAL: Duration = Duration::from_millis(400);
/// A link can lead back to a folder above, and a root can be a whole disk.
const MAX_DEPTH: usize = 12;
const MAX_VISITS: usize = 100_000;

/// Differs when a file has been written.
pub type Stamp = (Option<SystemTime>, u64);

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub path: String,
    pub kind: Kind,
    pub stamp: Stamp,
}

pub struct Catalog {
    /// Rises when any file comes, goes or changes.
    pub revision: u64,
    root: PathBuf,
    /// By path.
    entries: Vec<Entry>,
    news: Arc<Mutex<Option<Vec<Entry>>>>,
    materials: HashMap<String, (Stamp, Option<MaterialFile>)>,
}

impl Catalog {
    pub fn watch(root: &Path, waker: Waker) -> Self {
        let (entries, news) = (list(root), Arc::new(Mutex::new(None)));
        let (mut last, folder, slot) = (entries.clone(), root.to_owned(), Arc::downgrade(&news));
        std::thread::spawn(move || {
            let mut pause = INTERVAL;
            loop {
                std::thread::sleep(pause);
                let Some(slot) = slot.upgrade() else { return };
                let started = Instant::now();
                let now = list(&folder);
                // At most a fiftieth of a core, however many files there are.
                pause = INTERVAL.max(started.elapsed() * 50);
                if now != last {
                    last.clone_from(&now);
                    _ = slot.lock().map(|mut slot| *slot = Some(now));
                    waker.wake();
                }
            }
        });
        Self { revision: 0, root: root.into(), entries, news, materials: HashMap::new() }
    }

    /// Says whether anything has changed.
    pub fn refresh(&mut self) -> bool {
        let Some(entries) = self.news.lock().ok().and_then(|mut news| news.take()) else {
            return false;
        };
        (self.entries, self.revision) = (entries, self.revision + 1);
        true
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn get(&self, path: &str) -> Option<&Entry> {
        self.entries
            .binary_search_by(|entry| entry.path.as_str().cmp(path))
            .ok()
            .map(|at| &self.entries[at])
    }

    pub fn paths(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(move |entry| entry.kind == kind).map(|entry| entry.path.as_str())
    }

    /// Each material file that can be read, as it is on disk.
    pub fn material_files(&mut self) -> impl Iterator<Item = (&str, &MaterialFile)> {
        let files = || self.entries.iter().filter(|entry| entry.kind == Kind::Material);
        for Entry { path, stamp, .. } in files() {
            if self.materials.get(path).is_none_or(|(known, _)| known != stamp) {
                let bytes = std::fs::read(self.root.join(path)).ok();
                self.materials.insert(
                    path.clone(),
                    (*stamp, bytes.and_then(|bytes| MaterialFile::read(&bytes).value)),
                );
            }
        }
        files().filter_map(|entry| {
            Some((entry.path.as_str(), self.materials.get(&entry.path)?.1.as_ref()?))
        })
    }

    pub fn files_with_material(&mut self, name: &str) -> Vec<String> {
        let holds =
            |file: &MaterialFile| file.materials.iter().any(|material| material.name == name);
        self.material_files().filter(|(_, file)| holds(file)).map(|(path, _)| path.into()).collect()
    }
}

fn list(root: &Path) -> Vec<Entry> {
    let (mut entries, mut folders, mut visits) =
        (Vec::new(), vec![(String::new(), 0)], 0..MAX_VISITS);
    while let Some((folder, depth)) = folders.pop() {
        let inside = root.join(&folder).read_dir().into_iter().flatten().flatten();
        for (entry, _) in inside.zip(&mut visits) {
            let Some(name) =
                entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))
            else {
                continue;
            };
            let Ok(about) = entry.path().metadata() else { continue };
            let path = folder.clone() + &name;
            if about.is_dir() && depth < MAX_DEPTH {
                folders.push((path + "/", depth + 1));
            } else if let Some(kind) = Kind::of(&name) {
                entries.push(Entry { path, kind, stamp: (about.modified().ok(), about.len()) });
            }
        }
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    entries
}
