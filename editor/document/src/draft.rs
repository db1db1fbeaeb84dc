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
}

impl Draft {
    /// What saving a tree would write.
    pub fn of(tree: &Tree) -> Self {
        let materials =
            tree.materials().iter().map(|(path, text)| (path.clone(), text.to_string()));
        Self { level: tree.write(), materials: materials.collect() }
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
