//! A document, and the files behind it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use chrysalis_core::{Diagnostic, path, text};
use twox_hash::XxHash32;

use crate::history::Change;
use crate::{Document, Draft, replace_file};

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
    root: PathBuf,
    path: Option<String>,
    /// What the level and each open material file held when they were last read or written.
    on_disk: BTreeMap<String, Vec<u8>>,
}

impl Session {
    /// A level that has no file yet, for the assets below `root`.
    pub fn untitled(root: &Path, text: &str) -> Result<Self, Diagnostic> {
        let document = Document::read(text.as_bytes())?;
        Ok(Self { document, root: root.into(), path: None, on_disk: BTreeMap::new() })
    }

    /// The level at a path below `root`.
    pub fn open(root: &Path, path: &str) -> Result<Self, String> {
        let bytes = read(root, path)?;
        let document = Document::read(&bytes).map_err(|why| why.in_file(path).to_string())?;
        Ok(Self {
            document,
            root: root.into(),
            path: Some(path.into()),
            on_disk: [(path.into(), bytes)].into(),
        })
    }

    /// Below the asset root. `None` until it has been saved.
    pub fn path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    /// Brings a material file into the document, so that it is edited and saved with the level.
    pub fn open_material(&mut self, path: &str) -> Result<(), String> {
        if !self.document.materials().contains_key(path) {
            let bytes = read(&self.root, path)?;
            self.document.apply(Change::Material(path.into(), text::decode(&bytes).into()));
            self.on_disk.insert(path.into(), bytes);
        }
        Ok(())
    }

    /// Writes the level to `path`, which becomes its own, and the material files that were edited.
    /// A file that would not change is not touched.
    pub fn save(&mut self, path: &str) -> Result<(), String> {
        let path = path::clean(path).map_err(|why| why.in_file(path).to_string())?;
        let mut files = vec![(path.clone(), self.document.to_bytes())];
        for (path, text) in
            self.document.materials().iter().filter(|(path, _)| self.is_edited(path))
        {
            let old = self.on_disk.get(path).and_then(|old| text::Document::parse(old).value);
            files.push((
                path.clone(),
                old.map_or_else(|| text.as_bytes().into(), |old| old.encode(text)),
            ));
        }
        for (path, bytes) in files {
            if read(&self.root, &path).ok().as_ref() != Some(&bytes) {
                replace_file(&self.root.join(&path), &bytes)
                    .map_err(|why| format!("{path}: cannot save: {why}"))?;
            }
            self.on_disk.insert(path, bytes);
        }
        if let Some(old) = self.path.replace(path.clone()).filter(|old| *old != path) {
            self.on_disk.remove(&old);
        }
        self.document.mark_saved();
        Ok(())
    }

    /// Looks at the files. It takes in the changes that cost no edit, and reports a conflict
    /// until it has been [settled](Self::settle).
    pub fn look_outside(&mut self) -> Result<Outside, String> {
        let mut outcome = Outside::Unchanged;
        for path in Vec::from_iter(self.on_disk.keys().cloned()) {
            // Editors that save by renaming leave a moment with no file, and saving puts one back.
            let Ok(bytes) = read(&self.root, &path) else { continue };
            if bytes == self.on_disk[&path] {
                continue;
            }
            if self.is_edited(&path) {
                return Ok(Outside::Conflict(path));
            }
            if self.path() == Some(&path) {
                self.settle(&path, true)?;
                outcome = Outside::Reloaded;
            } else {
                self.document.apply(Change::Material(path.clone(), text::decode(&bytes).into()));
                self.on_disk.insert(path, bytes);
            }
        }
        Ok(outcome)
    }

    /// Ends a conflict: takes the file's text in a step that can be undone, or keeps the edits.
    pub fn settle(&mut self, path: &str, reload: bool) -> Result<(), String> {
        let bytes = read(&self.root, path)?;
        self.document.commit();
        if !reload {
            self.document.mark_unsaved();
        } else if self.path() == Some(path) {
            self.document.replace(&bytes).map_err(|why| why.in_file(path).to_string())?;
            self.document.name_step("Reload");
            match self.document.materials().keys().any(|path| self.is_edited(path)) {
                true => self.document.mark_unsaved(),
                false => self.document.mark_saved(),
            }
        } else {
            self.document.set_material(path, &text::decode(&bytes));
        }
        self.document.commit();
        self.on_disk.insert(path.into(), bytes);
        Ok(())
    }

    /// Where in `folder` the unsaved work on this level is kept. It is never the level's own file.
    pub fn recovery_file(&self, folder: &Path) -> PathBuf {
        let file = self.root.join(self.path().unwrap_or("untitled"));
        let hash = XxHash32::oneshot(0, file.as_os_str().as_encoded_bytes());
        folder.join(format!(
            "{}-{hash:08x}.json",
            file.file_stem().unwrap_or_default().to_string_lossy()
        ))
    }

    /// Takes up unsaved work, in a step that can be undone.
    pub fn recover(&mut self, draft: &Draft) -> Result<(), String> {
        let bytes = self.document.top.file.encode(&draft.level);
        self.document
            .replace(&bytes)
            .map_err(|why| why.in_file("the recovered level").to_string())?;
        self.document.name_step("Recover");
        for (path, text) in &draft.materials {
            self.open_material(path)?;
            self.document.set_material(path, text);
        }
        self.document.commit();
        Ok(())
    }

    fn is_edited(&self, path: &str) -> bool {
        match (self.document.materials().get(path), self.on_disk.get(path)) {
            (Some(text), Some(bytes)) => **text != text::decode(bytes),
            (None, Some(bytes)) => {
                self.document.is_modified() && self.document.to_bytes() != *bytes
            }
            (_, None) => true,
        }
    }
}

fn read(root: &Path, path: &str) -> Result<Vec<u8>, String> {
    std::fs::read(root.join(path)).map_err(|why| match why.kind() {
        ErrorKind::NotFound => format!("{path}: there is no such file"),
        _ => format!("{path}: cannot read the file: {why}"),
    })
}
