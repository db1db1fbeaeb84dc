//! From the bytes of a file to the bytes of its entry.

use bevy_chrysalis::asset::Format;
use chrysalis_core::level::LevelFile;
use chrysalis_core::material::MaterialFile;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::pack::{Packed, Target};
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_core::sound::adpcm;
use chrysalis_core::texture::{Origin, Texture};
use chrysalis_core::{Diagnostic, Parsed, Place};

use crate::input::Kind;

/// All that an entry depends on, besides its file's bytes. The cache's key holds its `Debug` text.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    kind: Kind,
    target: Target,
    made_for: Option<Origin>,
}

impl Recipe {
    pub fn new(kind: Kind, target: Target, made_for: Option<Origin>) -> Self {
        Self { kind, target, made_for: made_for.filter(|_| kind == Kind::Texture) }
    }

    pub fn apply(self, source: &[u8]) -> Parsed<Vec<u8>> {
        match (self.kind, self.made_for) {
            (Kind::Level, _) => self.encode(LevelFile::read(source)),
            (Kind::Material, _) => self.encode(MaterialFile::read(source)),
            (Kind::Mesh, _) => self.encode(Mesh::read(source)),
            (Kind::Skeleton, _) => self.encode(SkeletonFile::read(source)),
            (Kind::Wav | Kind::Ogg, _) => {
                chrysalis_codecs::read(source, |sound| match self.target {
                    Target::Psp => adpcm::cook(sound),
                    _ => chrysalis_codecs::peak(sound).map(|_| source.to_vec()),
                })
            }
            (Kind::Texture, None) => self.encode(Texture::read(source)),
            (Kind::Texture, Some(origin)) => self.encode(Texture::read_as(source, origin)),
        }
    }

    fn encode<T: Format + Packed>(self, asset: Parsed<T>) -> Parsed<Vec<u8>> {
        let Parsed { value, mut diagnostics } = asset;
        let Some(asset) = value else { return Parsed { value: None, diagnostics } };
        let entry = asset.to_entry(self.target);
        diagnostics.extend(entry.diagnostics);
        if entry.value.as_ref().is_some_and(|bytes| bytes.len() > T::MAX_BYTES) {
            let cause = format!("once cooked, the file is over {} bytes", T::MAX_BYTES);
            diagnostics
                .push(Diagnostic::error("over-limit", Place::File, cause).with_hint("split it"));
            return Parsed { value: None, diagnostics };
        }
        Parsed { value: entry.value, diagnostics }
    }
}
