//! Finds and reads the MTL files that an OBJ file names.

use std::path::{Path, PathBuf};

use chrysalis_core::path::fold;
use chrysalis_core::{Diagnostic, Severity, text};
use hashbrown::{HashMap, HashSet};

use super::geometry::Named;
use super::mtl::{self, Definition};
use crate::source::Source;

pub struct Library {
    pub file: PathBuf,
    /// Its folder as the OBJ file spells it, with the last slash, or nothing.
    pub folder: String,
    definitions: Vec<Definition>,
}

#[derive(Default)]
pub struct Libraries {
    all: Vec<Library>,
    /// The library and the place in it of the first material of each name.
    exact: HashMap<String, (usize, usize)>,
    /// The same by [`loose`] name.
    loose: HashMap<String, (usize, usize)>,
    /// Whether one was reported as missing or unreadable, which explains any material that is not defined.
    pub failed: bool,
}

impl Libraries {
    pub fn read(source: &mut Source, obj: &Path, statements: &[Named]) -> Self {
        let mut libraries = Self::default();
        let mut seen = HashSet::new();
        let mut missing = Vec::new();
        for statement in
            statements.iter().filter(|own| !own.name.is_empty() && seen.insert(&own.name))
        {
            if !libraries.add(source, &statement.name) {
                let names =
                    split(&statement.name).into_iter().filter(|name| !libraries.add(source, name));
                missing.extend(names.map(|name| (name, &statement.place)));
            }
        }
        // A pair of files that was renamed still has the old name inside.
        let namesake = format!("{}.mtl", super::stem(obj));
        let replaced = libraries.all.is_empty() && libraries.add(source, &namesake);
        source.incomplete |= libraries.all.is_empty();
        for (name, place) in missing {
            let outcome = if replaced { format!(", so {namesake} is used") } else { String::new() };
            let cause = format!("the material library \"{name}\" was not found{outcome}");
            source.report(obj, Diagnostic::warning("missing-file", place.clone(), cause));
            source.incomplete = true;
            libraries.failed |= !replaced;
        }
        libraries
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<(&Library, &Definition)> {
        let &(library, place) = self.exact.get(name).or_else(|| self.loose.get(&loose(name)))?;
        Some((&self.all[library], &self.all[library].definitions[place]))
    }

    /// Whether there is such a file.
    fn add(&mut self, source: &mut Source, reference: &str) -> bool {
        let Some(file) = try_find(source, reference) else { return false };
        if self.all.iter().any(|library| library.file == file) {
            return true;
        }
        let definitions = source.read(&file).and_then(|bytes| mtl::parse(&text::decode(&bytes)));
        let definitions = definitions.unwrap_or_else(|mut why| {
            why.severity = Severity::Warning;
            source.report(&file, why);
            self.failed = true;
            Vec::new()
        });
        for (place, definition) in definitions.iter().enumerate() {
            self.exact.entry(definition.name.clone()).or_insert((self.all.len(), place));
            self.loose.entry(loose(&definition.name)).or_insert((self.all.len(), place));
        }
        let folder = reference.trim_end_matches(|c| c != '/' && c != '\\').into();
        self.all.push(Library { file, folder, definitions });
        true
    }
}

/// [`Source::find`] for a guess, whose failure does not mean that a file is missing.
pub fn try_find(source: &mut Source, reference: &str) -> Option<PathBuf> {
    let incomplete = source.incomplete;
    let found = source.find(reference);
    source.incomplete = incomplete;
    found
}

/// Exporters differ, even between their two files, on letter case and on what stands for a space.
fn loose(name: &str) -> String {
    fold(&name.split_whitespace().collect::<Vec<_>>().join("_"))
}

/// The names in a `mtllib` statement. Spaces both part names and occur in them, so a name ends at
/// its extension. Without that to go by, each word is a name.
fn split(statement: &str) -> Vec<String> {
    if statement.contains('"') {
        return statement
            .split('"')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(String::from)
            .collect();
    }
    let words: Vec<_> = statement.split_whitespace().collect();
    let is_last = |word: &&str| word.to_ascii_lowercase().ends_with(".mtl");
    let any = words.iter().any(is_last);
    let names = words.split_inclusive(|word| !any || is_last(word)).map(|name| name.join(" "));
    names.map(|name| name.replace("\\ ", " ")).take_while(|name| !name.starts_with('#')).collect()
}
