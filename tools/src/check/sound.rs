//! Checks sounds, and what a level asks of them.

use std::path::Path;

use chrysalis_core::sound::{MAX_CLIP_SAMPLES, SoundFormat, adpcm};
use chrysalis_core::text::{Reference, ReferenceKind, closest};
use chrysalis_core::{Diagnostic, Place};

use super::references::{Checker, Site};
use crate::export::Platform;
use crate::report::Reporter;

/// What a stream takes while it plays, whatever its length.
const STREAM_BYTES: u64 = 280_000;
/// Above this a PSP only spends time and memory on what it cannot play.
const PSP_RATE: u32 = 48_000;

/// Decodes all of a file.
pub(super) fn read(
    file: &Path,
    bytes: &[u8],
    psp: bool,
    reporter: &mut Reporter,
) -> Option<SoundFormat> {
    let decoded = chrysalis_codecs::read(bytes, |sound| {
        chrysalis_codecs::peak(sound).map(|_| sound.format().clone())
    });
    let format = reporter.accept(file, decoded).ok()?;
    if psp && format.sample_rate > PSP_RATE {
        let cause = format!("it has {} frames a second, and a PSP plays 44100", format.sample_rate);
        let warning = Diagnostic::warning("psp-sample-rate", Place::File, cause);
        reporter.print(file, &warning.with_hint("resample it: memory and time go by the rate"));
    }
    Some(format)
}

impl Checker<'_> {
    pub(super) fn sound(&mut self, site: Site, Reference { kind, name, .. }: &Reference) {
        let Some(file) = self.find(site, name) else { return };
        let Some(format) = self.files.sound(&file) else { return };
        let streamed = *kind == ReferenceKind::StreamedSound;
        let samples = u64::from(format.frames) * format.channels as u64;
        let bytes = match self.files.target {
            _ if streamed => STREAM_BYTES,
            Some(Platform::Psp) => adpcm::size(&format),
            _ => samples * size_of::<f32>() as u64,
        };
        self.usage.sounds.insert((file, streamed), bytes);
        if !streamed && samples > MAX_CLIP_SAMPLES {
            let cause = format!("{name} has over {MAX_CLIP_SAMPLES} samples, too many to hold");
            self.error(site, "over-limit", cause, "add `stream true`".into());
        }
    }

    /// Only a warning, since a game can add markers in code.
    pub(super) fn marker(&mut self, site: Site, name: &str, mesh: &str) {
        let Some(file) = site.root.locate(mesh, &mut self.listings) else { return };
        let Some(own) = self.files.mesh(&file) else { return };
        let skeleton = self.skeleton_file(Site { file: &file, place: &Place::File, ..site }, &own);
        let skeleton = skeleton.and_then(|file| self.files.skeleton(&file));
        let clips = skeleton.iter().flat_map(|skeleton| &skeleton.animations);
        let names = clips.flat_map(|clip| &clip.markers).map(|marker| marker.name.as_str());
        if own.skeleton.is_some() == skeleton.is_some() && !names.clone().any(|own| own == name) {
            let cause = format!("no animation of {mesh} has a marker \"{name}\"");
            let mut warning = Diagnostic::warning("unknown-marker", site.place.clone(), cause);
            warning.hint = closest(name, names).map(|near| format!("did you mean \"{near}\"?"));
            self.files.reporter.print(site.file, &warning);
        }
    }
}
