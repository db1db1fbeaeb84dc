//! Unsaved work in a file of its own.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{Tree, replace_file};

/// The texts of a level and of its open material files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The level's.
    pub level: String,
    /// By path.
    pub materials: BTreeMap<String, String>,
    #[serde(default)]
    pub(crate) bases: Bases,
}

/// The hashes of the texts that edits were made to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bases {
    /// `None` if the level had no file.
    pub(crate) level: Option<u32>,
    /// Only of the material files that have edits.
    pub(crate) materials: BTreeMap<String, Option<u32>>,
}

impl Draft {
    /// What saving a tree would write.
    pub fn of(tree: &Tree) -> Self {
        let materials =
            tree.materials().iter().map(|(path, text)| (path.clone(), text.to_string()));
        Self { level: tree.write(), materials: materials.collect(), bases: Bases::default() }
    }

    /// What a crash would lose: it leaves out the material files that were only looked at.
    pub fn unsaved(tree: &Tree, bases: Bases) -> Self {
        let mut draft = Self::of(tree);
        draft.materials.retain(|path, _| bases.materials.contains_key(path));
        Self { bases, ..draft }
    }

    /// `None` if the file is not there, or is no draft.
    pub fn read(file: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(file).ok()?).ok()
    }

    /// Atomically.
    pub fn write(&self, file: &Path) -> io::Result<()> {
        replace_file(file, &serde_json::to_vec(self)?)
    }
}
