//! Names from a source, made fit for our files.

use std::collections::HashSet;

use chrysalis_core::path::fold;
use chrysalis_core::text::normalized;

/// A mesh file has 255 bytes for a name, and a path has several.
const LONGEST: usize = 80;

/// Hands out each name once.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    clashes: usize,
}

impl Names {
    /// For a material, a bone or a clip.
    pub fn of(&mut self, wanted: &str, fallback: &str) -> String {
        self.unique(&wanted.replace(char::is_control, " "), fallback, str::to_owned)
    }

    /// For a file, on any file system.
    pub fn of_file(&mut self, wanted: &str, fallback: &str) -> String {
        let plain = wanted.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
        let device = matches!(
            fold(&plain).trim_end_matches(|last: char| last.is_ascii_digit()),
            "con" | "prn" | "aux" | "nul" | "com" | "lpt"
        );
        self.unique(
            &if device { plain + "_" } else { plain.trim_matches('_').into() },
            fallback,
            fold,
        )
    }

    fn unique(&mut self, wanted: &str, fallback: &str, key: fn(&str) -> String) -> String {
        let wanted = normalized(wanted.trim());
        let stem = if wanted.is_empty() {
            fallback
        } else {
            &wanted[..wanted.floor_char_boundary(LONGEST)]
        };
        let mut name = stem.to_owned();
        while !self.taken.insert(key(&name)) {
            self.clashes += 1;
            name = format!("{stem}_{}", self.clashes + 1);
        }
        name
    }
}
