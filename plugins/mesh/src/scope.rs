//! The places where a model's materials are looked for.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use chrysalis_asset::{Key, Library, Status};
use chrysalis_core::material::{MaterialFile, fallback_files};
use chrysalis_core::text::{MAX_DIAGNOSTICS, closest};
use chrysalis_core::{Diagnostic, Place};
use chrysalis_material::{MaterialKey, Materials};

/// The outcome of looking a name up.
pub(crate) enum Search {
    Found(MaterialKey),
    /// A file that could hold it is on its way.
    Waiting,
    /// A file that could hold it was refused, and that has been reported.
    Unreadable,
    Missing,
}

/// The files to search, in order. A fallback is read only once a search gets as far as it.
pub(crate) struct Scope(Vec<(String, Option<Key<MaterialFile>>)>);

impl Scope {
    pub(crate) fn new(
        listed: &[String],
        mesh: Option<&str>,
        files: &mut Library<MaterialFile>,
    ) -> Self {
        let listed = listed.iter().map(|path| (path.clone(), Some(files.load(path))));
        Self(listed.chain(fallback_files(mesh).map(|path| (path, None))).collect())
    }

    pub(crate) fn search(
        &mut self,
        name: &str,
        materials: &Materials,
        files: &mut Library<MaterialFile>,
    ) -> Search {
        if name.is_empty() {
            return Search::Found(materials.plain());
        }
        if let Some(key) = materials.coded(name) {
            return Search::Found(key);
        }
        let mut outcome = Search::Missing;
        for (path, file) in &mut self.0 {
            let file = file.get_or_insert_with(|| files.load_if_present(path));
            match files.status(file) {
                Status::Loading => return Search::Waiting,
                Status::Broken => outcome = Search::Unreadable,
                Status::Missing => {}
                Status::Ready => {
                    if let Some(key) = materials.in_file(file, name) {
                        return Search::Found(key);
                    }
                }
            }
        }
        outcome
    }

    pub(crate) fn explain_missing(
        &self,
        name: &str,
        materials: &Materials,
        problems: usize,
    ) -> Diagnostic {
        // A suggestion reads every name, and nobody reads the thousandth.
        let names = materials
            .names()
            .filter(|&known| known != name)
            .take_while(|_| problems < MAX_DIAGNOSTICS);
        let hint = match closest(name, names) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => {
                let paths: Vec<&str> = self.0.iter().map(|(path, _)| path.as_str()).collect();
                format!("it was looked for in {}", paths.join(", "))
            }
        };
        let cause = format!("there is no material \"{name}\"");
        Diagnostic::error("missing-material", Place::File, cause).with_hint(hint)
    }
}
