//! Imports one source, unless nothing has changed.

use std::path::{Path, PathBuf};

use chrysalis_core::Diagnostic;
use chrysalis_core::path::fold;

use super::record::{Record, folder_name, folder_of, hash_of, input_name, recipe};
use super::store::{Claims, refusal};
use super::{Import, Report, Status};
use crate::emit::{Files, emit};
use crate::model::obj;
use crate::settings::Settings;
use crate::source::{Finding, Source};
use crate::{model, original, picture, sound};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Model,
    Image,
    Sound,
    /// A file of ChrisslyEngine's, or of ours.
    Original,
}

impl Kind {
    const EXTENSIONS: [(Self, &[&str]); 4] = [
        (Self::Model, &model::EXTENSIONS),
        (Self::Image, &picture::EXTENSIONS),
        (Self::Sound, &chrysalis_codecs::EXTENSIONS),
        (Self::Original, &original::EXTENSIONS),
    ];

    pub fn of(file: &Path) -> Option<Self> {
        let extension = fold(file.extension()?.to_str()?);
        Self::EXTENSIONS
            .into_iter()
            .find(|(_, own)| own.contains(&&*extension))
            .map(|(kind, _)| kind)
    }

    /// For a file of no kind.
    pub fn hint(file: &Path) -> String {
        if file.extension().is_some_and(|own| own.eq_ignore_ascii_case("blend")) {
            return "export it with the Blender add-on, or as glTF".into();
        }
        let all: Vec<_> = Self::EXTENSIONS
            .iter()
            .flat_map(|(_, own)| *own)
            .map(|own| format!(".{own}"))
            .collect();
        format!("it takes {}", all.join(", "))
    }
}

/// The files that make one source.
#[derive(Debug)]
pub(super) enum Group {
    Alone,
    Series(Vec<PathBuf>),
    Faces(Vec<PathBuf>),
}

#[derive(Debug)]
pub(super) struct Planned {
    pub kind: Kind,
    /// In lower case.
    pub extension: String,
    /// The main output's path from the asset root, without its extension.
    pub name: String,
    pub group: Group,
    pub settings: Settings,
    pub record: Record,
    pub record_file: PathBuf,
    /// The group that it was imported as before, and no longer is.
    pub replaces: Option<Box<Planned>>,
}

/// One source that is to be imported.
#[derive(Debug)]
pub struct Task {
    pub(super) source: PathBuf,
    pub(super) planned: Result<Planned, Finding>,
}

impl Task {
    pub(super) fn run(self, import: &Import, claims: &Claims) -> Report {
        let planned = match self.planned {
            Ok(planned) => planned,
            Err(finding) => return Report::failed(self.source, finding),
        };
        let mut source = Source::new(&self.source);
        if !import.force && planned.is_up_to_date(&source, import) {
            let files = planned.record.outputs.into_keys().collect();
            return Report {
                source: self.source,
                status: Status::Unchanged,
                files,
                findings: Vec::new(),
            };
        }
        let (status, files) = match planned.import(&mut source, import, claims) {
            Ok(files) => (Status::Imported, files),
            Err(finding) => {
                source.findings.push(finding);
                (Status::Failed, Vec::new())
            }
        };
        Report { source: self.source, status, files, findings: source.findings }
    }
}

impl Planned {
    fn import(
        &self,
        source: &mut Source,
        import: &Import,
        claims: &Claims,
    ) -> Result<Vec<String>, Finding> {
        if !import.force && self.was_made_from_another(source, import) {
            let cause = format!(
                "\"{}\" was imported from another file of this name, in {}",
                self.name,
                import.out.join(&self.record.folder).display()
            );
            return Err(refusal(
                source.path(),
                "duplicate-path",
                cause,
                "rename it, or import with --force to replace that one",
            ));
        }
        let files = self
            .convert(source)
            .map_err(|diagnostic| Finding { file: source.path().into(), diagnostic })?;
        claims.take(files.iter().map(|(path, _)| path), source.path())?;
        self.store(files, import, source)
    }

    /// A source may move, or change. One that has done both cannot be told from another.
    fn was_made_from_another(&self, source: &Source, import: &Import) -> bool {
        let Record { folder, inputs, .. } = &self.record;
        !folder.is_empty()
            && *folder != folder_name(source, &import.out)
            && inputs.get(&input_name(source, source.path())) != hash_of(source.path()).as_ref()
    }

    fn is_up_to_date(&self, source: &Source, import: &Import) -> bool {
        let Record { recipe: last, folder, inputs, outputs, .. } = &self.record;
        let members = match &self.group {
            Group::Alone => &[source.path().to_owned()][..],
            Group::Series(files) | Group::Faces(files) => files,
        };
        *last == recipe(&self.settings)
            && *folder == folder_name(source, &import.out)
            && members.iter().all(|file| inputs.contains_key(&input_name(source, file)))
            && outputs.keys().all(|path| import.out.join(path).exists())
            && inputs
                .iter()
                .all(|(path, hash)| hash_of(&folder_of(source).join(path)).as_ref() == Some(hash))
    }

    fn convert(&self, source: &mut Source) -> Result<Files, Diagnostic> {
        let Self { name, settings, extension, .. } = self;
        match (self.kind, &self.group, settings.morph_length) {
            (Kind::Model, Group::Series(files), Some(length)) => {
                emit(obj::read_series(source, files, length)?, name, settings, source)
            }
            (Kind::Model, ..) => {
                if settings.morph_length.is_some() && extension == "obj" {
                    source.warn("no-series", "it is imported as it is, since no other OBJ has its name with another number");
                }
                emit(model::read(source, extension)?, name, settings, source)
            }
            (Kind::Image, ..) => picture::import(source, name, &settings.textures),
            (Kind::Sound, ..) => Ok(vec![(format!("{name}.{extension}"), sound::checked(source)?)]),
            (Kind::Original, ..) => Ok(vec![(
                format!("{name}.{extension}"),
                original::convert(source, name, extension, settings)?,
            )]),
        }
    }
}
