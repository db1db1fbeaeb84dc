//! A document, and the files behind it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use chrysalis_core::{Diagnostic, path, text};

use crate::history::Change;
use crate::seen::{Seen, hash};
use crate::text::lines;
use crate::{Bases, Document, Draft, replace_file};

/// What another program has done to the files.
#[derive(Clone, Debug, PartialEq)]
pub enum Outside {
    /// Nothing.
    Unchanged,
    /// It changed the level, which had no unsaved edits and has been read again.
    Reloaded,
    /// It changed the file at this path, which also has edits here.
    Conflict(String),
}

/// A level that is open. Its errors are sentences that name the file.
pub struct Session {
    /// What is being edited.
    pub document: Document,
    pub(crate) root: PathBuf,
    destination: Option<String>,
    /// The level, once it has a file, and each open material file.
    on_disk: BTreeMap<String, Seen>,
}

impl Session {
    /// A level that has no file yet, for the assets below `root`.
    pub fn untitled(root: &Path, text: &str) -> Result<Self, Diagnostic> {
        let document = Document::read(text.as_bytes())?;
        Ok(Self { document, root: root.into(), destination: None, on_disk: BTreeMap::new() })
    }

    /// Gives an untitled level the path that its file is going to have.
    #[must_use]
    pub fn meant_for(self, path: &str) -> Self {
        Self { destination: Some(path::clean(path).unwrap_or_else(|_| path.into())), ..self }
    }

    /// The level at a path below `root`.
    pub fn open(root: &Path, path: &str) -> Result<Self, String> {
        let bytes = read(root, path)?;
        let document = Document::read(&bytes).map_err(|why| why.in_file(path).to_string())?;
        Ok(Self {
            document,
            root: root.into(),
            destination: Some(path.into()),
            on_disk: [(path.into(), Seen::new(bytes))].into(),
        })
    }

    /// Below the asset root. `None` until it has been saved.
    pub fn path(&self) -> Option<&str> {
        self.destination().filter(|path| self.on_disk.contains_key(*path))
    }

    /// Its [`path`](Self::path), or the one that it is [meant for](Self::meant_for).
    pub fn destination(&self) -> Option<&str> {
        self.destination.as_deref()
    }

    /// Brings a material file into the document, so that it is edited and saved with the level.
    pub fn open_material(&mut self, path: &str) -> Result<(), String> {
        if !self.document.materials().contains_key(path) {
            self.take_material(path, read(&self.root, path)?);
        }
        Ok(())
    }

    /// An open material file's text for a text box: each line ends in LF.
    pub fn material_lines(&self, path: &str) -> String {
        lines::shifted(self.document.materials().get(path).map_or("", |text| text), "", "", "\n")
    }

    /// Changes an open material file to a text box's lines, with the file's own line ends.
    pub fn set_material_lines(&mut self, path: &str, typed: &str) {
        let Some(seen) = self.on_disk.get(path) else { return };
        let line_end = lines::line_end(&text::decode(&seen.bytes));
        self.document.set_material(path, &lines::shifted(typed, "", "", line_end));
    }

    /// The first file in which saving to `path` would replace what another program has written.
    pub fn conflict_in_saving(&mut self, path: &str) -> Option<String> {
        if self.destination() == Some(path) {
            return match self.look_outside() {
                Ok(Outside::Conflict(path)) => Some(path),
                Ok(_) => None,
                // What cannot be read is somebody's work in progress.
                Err(_) => Some(path.into()),
            };
        }
        let has_changed = |path: &&String| {
            read(&self.root, path).is_ok_and(|bytes| self.on_disk[*path].is_outdated_by(&bytes))
        };
        self.edited_materials().find(has_changed).cloned()
    }

    /// Writes the material files that were edited, and then the level to `path`, which becomes its
    /// own. A file that would not change is not touched. Gives a warning if comments were lost.
    pub fn save(&mut self, path: &str) -> Result<Option<String>, String> {
        let path = path::clean(path).map_err(|why| why.in_file(path).to_string())?;
        for path in Vec::from_iter(self.edited_materials().cloned()) {
            let bytes = self.on_disk[&path].encode(&self.document.materials()[&path]);
            self.write(&path, &bytes)?;
            self.on_disk.insert(path, Seen::new(bytes));
            self.document.mark_unsaved();
        }
        let (text, warning) = match self.document.patched() {
            Some(text) => (text, None),
            None => {
                let backup = self.back_up(&path)?;
                let loss = "had to be written afresh, without its comments and unknown words";
                let warning = format!("{path} {loss}. The text that was opened is in {backup}.");
                (self.document.level().write(), Some(warning))
            }
        };
        let bytes = self.document.top.file.encode(&text);
        self.write(&path, &bytes)?;
        if let Some(old) = self.destination.replace(path.clone()) {
            self.on_disk.remove(&old);
        }
        self.on_disk.insert(path, Seen::new(bytes));
        self.document.mark_saved();
        Ok(warning)
    }

    /// Looks at the files. It takes in the changes that cost no edit, and reports a conflict
    /// until it has been [settled](Self::settle).
    pub fn look_outside(&mut self) -> Result<Outside, String> {
        let (mut outcome, mut failure) = (Outside::Unchanged, None);
        let materials = self.document.materials().keys();
        for path in Vec::from_iter(self.destination.iter().chain(materials).cloned()) {
            // Editors that save by renaming leave a moment with no file, and saving puts one back.
            let Ok(bytes) = read(&self.root, &path) else { continue };
            if self.on_disk.get(&path).is_some_and(|seen| !seen.is_outdated_by(&bytes)) {
                continue;
            }
            if self.is_edited(&path) {
                return Ok(Outside::Conflict(path));
            }
            if self.destination() == Some(&path) {
                failure = self.settle(&path, true).err();
                outcome = Outside::Reloaded;
            } else if self.document.has_steps_on(&path) {
                // Or else undoing one of those would drop the change unseen.
                self.settle(&path, true)?;
            } else {
                self.take_material(&path, bytes);
            }
        }
        failure.map_or(Ok(outcome), Err)
    }

    /// Ends a conflict: takes the file's text in a step that can be undone, or keeps the edits.
    pub fn settle(&mut self, path: &str, reload: bool) -> Result<(), String> {
        let bytes = read(&self.root, path)?;
        self.document.commit();
        if reload {
            if self.destination() == Some(path) {
                self.document.replace(&bytes).map_err(|why| why.in_file(path).to_string())?;
            } else {
                self.document.set_material(path, &text::decode(&bytes));
            }
            self.document.name_step("Reload");
            self.document.commit();
        }
        self.on_disk.insert(path.into(), Seen::new(bytes));
        self.document.mark_unsaved();
        if reload && self.path().is_some() && !self.on_disk.keys().any(|own| self.is_edited(own)) {
            self.document.mark_saved();
        }
        Ok(())
    }

    /// What the edits were made to, for [`Draft::unsaved`].
    pub fn bases(&self) -> Bases {
        let materials = self.edited_materials().map(|path| (path.clone(), self.on_disk[path].base));
        Bases {
            level: self.path().and_then(|path| self.on_disk[path].base),
            materials: materials.collect(),
        }
    }

    /// Takes up unsaved work, in a step that can be undone. The error lists all that went wrong,
    /// and the rest is recovered. A file that has changed since is then in conflict.
    pub fn recover(&mut self, draft: &Draft) -> Result<(), String> {
        let mut failures = Vec::new();
        self.document.name_step("Recover");
        if Some(hash(&draft.level)) != draft.bases.level {
            let seen = self.destination.as_ref().and_then(|path| self.on_disk.get_mut(path));
            match self.document.replace(&self.document.top.file.encode(&draft.level)) {
                Ok(()) => seen.into_iter().for_each(|seen| seen.base = draft.bases.level),
                Err(why) => failures.push(why.in_file("the recovered level").to_string()),
            }
        }
        for (path, text) in &draft.materials {
            match self.open_material(path) {
                Ok(()) => {}
                Err(why) if self.root.join(path).exists() => failures.push(why),
                Err(why) => {
                    failures.push(format!("{why}; saving makes it again"));
                    self.take_material(path, Vec::new());
                }
            }
            self.document.set_material(path, text);
            if let Some(seen) = self.on_disk.get_mut(path) {
                seen.base = draft.bases.materials.get(path).copied().flatten();
            }
        }
        self.document.commit();
        if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
    }

    /// With no step of undo.
    fn take_material(&mut self, path: &str, bytes: Vec<u8>) {
        self.document.apply(Change::Material(path.into(), text::decode(&bytes).into()));
        self.on_disk.insert(path.into(), Seen::new(bytes));
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        if read(&self.root, path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        replace_file(&self.root.join(path), bytes)
            .map_err(|why| format!("{path}: cannot save: {why}"))
    }

    /// Puts the level as it was opened beside `path`, and gives that file's path.
    fn back_up(&self, path: &str) -> Result<String, String> {
        let (bytes, mut number) = (self.document.top.file.to_bytes(), 1);
        loop {
            let backup = format!("{path}.{number}.bak");
            if !read(&self.root, &backup).is_ok_and(|old| old != bytes) {
                return self.write(&backup, &bytes).map(|()| backup);
            }
            number += 1;
        }
    }

    fn edited_materials(&self) -> impl Iterator<Item = &String> {
        self.document.materials().keys().filter(|path| self.is_edited(path))
    }

    fn is_edited(&self, path: &str) -> bool {
        match (self.document.materials().get(path), self.on_disk.get(path)) {
            (Some(text), Some(seen)) => **text != text::decode(&seen.bytes),
            (None, Some(seen)) => {
                self.document.is_modified() && self.document.to_bytes() != seen.bytes
            }
            (_, None) => self.document.is_modified(),
        }
    }
}

fn read(root: &Path, path: &str) -> Result<Vec<u8>, String> {
    std::fs::read(root.join(path)).map_err(|why| match why.kind() {
        ErrorKind::NotFound => format!("{path}: there is no such file"),
        _ => format!("{path}: cannot read the file: {why}"),
    })
}
