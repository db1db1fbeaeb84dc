//! Finds the sources, and names their outputs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use chrysalis_core::path::{clean, fold};
use chrysalis_core::{Diagnostic, Place};

use super::record::Record;
use super::store::Claims;
use super::task::{Group, Kind, Planned, Task};
use super::{Import, real};
use crate::model::obj;
use crate::original;
use crate::picture::{self, Cube};
use crate::settings::Settings;
use crate::source::Finding;

struct Planner<'a> {
    import: &'a Import,
    change: &'a dyn Fn(&mut Settings),
    tasks: Vec<Task>,
    /// The files and folders that have been dealt with.
    seen: HashSet<PathBuf>,
    /// Of the main outputs, so that the first of two sources gets one, whichever is faster.
    claims: Claims,
}

pub fn plan(import: &Import, sources: &[PathBuf], change: &dyn Fn(&mut Settings)) -> Vec<Task> {
    let mut planner = Planner {
        import,
        change,
        tasks: Vec::new(),
        seen: HashSet::new(),
        claims: Claims::default(),
    };
    for source in sources {
        if source.is_dir() {
            let before = (planner.tasks.len(), planner.seen.contains(&real(source)));
            planner.folder(source, Path::new(""));
            if before == (planner.tasks.len(), false) {
                planner.refuse(
                    source,
                    Diagnostic::error(
                        "nothing-to-import",
                        Place::File,
                        "the folder holds no models, images or sounds",
                    ),
                );
            }
        } else if !source.exists() {
            planner.refuse(
                source,
                Diagnostic::error("missing-file", Place::File, "there is no such file or folder"),
            );
        } else if Kind::of(source).is_none() {
            let error = Diagnostic::error(
                "unknown-kind",
                Place::File,
                "this kind of file cannot be imported",
            );
            planner.refuse(source, error.with_hint(Kind::hint(source)));
        } else if Kind::of(source) == Some(Kind::Original) {
            original::with_all_it_names(source)
                .into_iter()
                .for_each(|(file, folder)| planner.file(&file, &folder));
        } else {
            planner.file(source, Path::new(""));
        }
    }
    planner.tasks
}

impl Planner<'_> {
    fn refuse(&mut self, source: &Path, diagnostic: Diagnostic) {
        self.tasks.push(Task {
            source: source.into(),
            planned: Err(Finding { file: source.into(), diagnostic }),
        });
    }

    /// `below` is where its outputs go, from the asset root.
    fn folder(&mut self, folder: &Path, below: &Path) {
        // The asset root may lie inside a source folder, and a link can lead back up.
        let is_output = real(folder) == real(&self.import.out);
        if !self.seen.insert(real(folder)) || (is_output && below != Path::new("")) {
            return;
        }
        let mut entries = match folder.read_dir() {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).collect::<Vec<_>>(),
            Err(error) => {
                return self.refuse(
                    folder,
                    Diagnostic::error(
                        "unreadable",
                        Place::File,
                        format!("cannot list the folder: {error}"),
                    ),
                );
            }
        };
        entries.sort();
        for entry in entries {
            let name = entry.file_name().unwrap_or_default();
            match Kind::of(&entry) {
                _ if name.to_string_lossy().starts_with('.') => {}
                _ if entry.is_dir() => self.folder(&entry, &below.join(name)),
                // They are already where they would go.
                Some(Kind::Original | Kind::Sound)
                    if real(folder) == real(&self.import.out.join(below)) => {}
                Some(Kind::Original) => {
                    self.file(&entry, &original::folder_below_root(&entry).unwrap_or(below.into()))
                }
                Some(_) => self.file(&entry, below),
                None => {}
            }
        }
    }

    fn file(&mut self, file: &Path, below: &Path) {
        if self.seen.insert(real(file)) {
            let planned = self.planned(file, below);
            self.tasks.push(Task { source: file.into(), planned });
        }
    }

    fn planned(&mut self, file: &Path, below: &Path) -> Result<Planned, Finding> {
        let kind = Kind::of(file).expect("only files of a known kind come here");
        let extension = fold(&file.extension().unwrap_or_default().to_string_lossy());
        let named = |stem: &str| {
            let parts = below
                .iter()
                .map(|part| part.to_str())
                .chain([Some(stem)])
                .collect::<Option<Vec<_>>>();
            let name = parts.map(|parts| parts.join("/")).filter(|name| {
                clean(&format!("{name}.x")).is_ok_and(|own| own == format!("{name}.x"))
            });
            let why = Diagnostic::error(
                "bad-path",
                Place::File,
                "no game could ask for a file of this name",
            );
            name.ok_or_else(|| Finding {
                file: file.into(),
                diagnostic: why.with_hint("rename it, without backslashes or colons"),
            })
        };
        let load = |name: String| {
            let path = self.import.out.join(format!("{name}.{extension}.ron"));
            let record = Record::open(&path)
                .map_err(|diagnostic| Finding { file: path.clone(), diagnostic })?;
            let mut settings = record.settings.clone();
            (self.change)(&mut settings);
            match settings.fault() {
                Some(cause) => Err(Finding {
                    file: path,
                    diagnostic: Diagnostic::error("bad-settings", Place::File, cause),
                }),
                None => Ok(Planned {
                    kind,
                    extension: extension.clone(),
                    name,
                    group: Group::Alone,
                    settings,
                    record,
                    record_file: path,
                    replaces: None,
                }),
            }
        };

        // Several files are one source if the settings under their shared name say so.
        let shared = match kind {
            Kind::Model if extension == "obj" => obj::series_name(file),
            Kind::Image => picture::cube_faces(file).map(|(name, _)| name),
            _ => None,
        };
        let together = shared.map(|name| load(named(&name)?)).transpose()?;
        let group = |settings: &Settings| match kind {
            Kind::Model => settings.morph_length.and_then(|_| obj::series(file)).map(Group::Series),
            _ => picture::cube_faces(file)
                .filter(|_| settings.textures.cube == Cube::Faces)
                .map(|(_, faces)| Group::Faces(faces.into())),
        };
        let planned = match (together.as_ref().and_then(|own| group(&own.settings)), together) {
            (Some(group), Some(together)) => Planned { group, ..together },
            (_, together) => {
                let first = together.filter(|own| self.seen.insert(own.record_file.clone()));
                let replaces =
                    first.filter(|own| group(&own.record.settings).is_some()).map(Box::new);
                let stem = file.file_stem().and_then(|stem| stem.to_str()).unwrap_or("\\");
                Planned { replaces, ..load(named(stem)?)? }
            }
        };
        if let Group::Series(files) | Group::Faces(files) = &planned.group {
            self.seen.extend(files.iter().map(|file| real(file)));
        }

        let main = format!(
            "{}.{}",
            planned.name,
            match kind {
                Kind::Model => "mesh",
                Kind::Image => "tex",
                Kind::Sound | Kind::Original => &extension,
            }
        );
        self.claims.take([&main].into_iter(), file)?;
        Ok(planned)
    }
}
