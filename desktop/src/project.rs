//! A game's settings.

use std::io::ErrorKind;
use std::path::Path;

use chrysalis_asset::ron_file;
use chrysalis_core::{Diagnostic, Place};
use serde::Deserialize;

/// What `chrysalis.ron` holds. Paths start at its folder.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Project {
    /// Of the window, and in the PSP's menu.
    pub title: Option<String>,
    /// A PNG for the PSP's menu.
    pub icon: Option<String>,
    /// The asset root.
    pub assets: String,
    /// The extensions of files to pack as they are, besides the engine's own.
    pub also_pack: Vec<String>,
    /// Whether cooking bakes each level's light into vertex colours.
    pub bake: bool,
    /// The most triangles that baking adds to a level, in place of the platform's usual number.
    pub bake_triangles: Option<u32>,
}

impl Default for Project {
    fn default() -> Self {
        Self {
            title: None,
            icon: None,
            assets: "assets".into(),
            also_pack: Vec::new(),
            bake: false,
            bake_triangles: None,
        }
    }
}

impl Project {
    /// It is beside `Cargo.toml`.
    pub const FILE: &str = "chrysalis.ron";

    /// The settings in a folder, or the defaults if it has none.
    pub fn open(folder: &Path) -> Result<Self, Diagnostic> {
        match std::fs::read(folder.join(Self::FILE)) {
            Ok(bytes) => Self::read(bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(Diagnostic::error(
                "unreadable",
                Place::File,
                format!("cannot read the file: {error}"),
            )),
        }
    }

    fn read(bytes: impl AsRef<[u8]>) -> Result<Self, Diagnostic> {
        ron_file::read(bytes.as_ref(), "bad-settings").map_err(|why| {
            why.with_hint("it is RON, as in `(title: \"My Game\", icon: \"icon.png\")`")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_is_optional() {
        assert_eq!(Project::read("()"), Ok(Project::default()));
        assert_eq!(Project::read("(title: \"Café\",)").unwrap().title.as_deref(), Some("Café"));
    }

    #[test]
    fn a_mistyped_setting_is_refused_at_its_line() {
        let error = Project::read("(\n  titel: \"é\"\n)").unwrap_err();
        assert!(
            matches!(error.place, Place::Text { line: 2, .. }) && error.message.contains("titel")
        );
    }
}
