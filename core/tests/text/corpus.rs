//! Files that ChrisslyEngine's own tools wrote.

use std::fmt::Debug;
use std::fs;

use chrysalis_core::material::MaterialFile;
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_core::text::Document;
use chrysalis_core::{Parsed, Severity};
use chrysalis_testing::{corpus, files};
use glam::Mat4;

use crate::reading::clean;

/// Every file of a format, each checked for warnings and for both round trips.
fn read_all<T: Debug + PartialEq>(
    extension: &str,
    read: fn(&[u8]) -> Parsed<T>,
    write: fn(&T) -> String,
) -> Option<Vec<T>> {
    let check = |path| {
        let bytes = fs::read(&path).unwrap();
        let Parsed { value, diagnostics } = read(&bytes);
        let quiet = diagnostics.iter().all(|found| found.severity == Severity::Note);
        assert!(quiet, "{path:?}: {diagnostics:#?}");
        assert!(clean(Document::parse(&bytes)).to_bytes() == bytes, "{path:?}");
        let value = value.unwrap();
        assert!(read(write(&value).as_bytes()).value.as_ref() == Some(&value), "{path:?}");
        value
    };
    Some(files(&corpus()?, extension).into_iter().map(check).collect())
}

#[test]
fn every_real_material_reads_without_a_warning() {
    let Some(files) = read_all("material", MaterialFile::read, MaterialFile::write) else { return };
    let passes = files.iter().flat_map(|file| &file.materials).flat_map(|own| &own.passes);
    let mut textures = passes.flat_map(|pass| &pass.texture_units).map(|unit| &unit.texture);
    assert!(textures.any(|path| path == "actors/sea-life/corners.tex"));
}

#[test]
fn every_real_skeleton_reads_without_a_warning_and_fits_together() {
    let Some(files) = read_all("skeleton", SkeletonFile::read, SkeletonFile::write) else { return };
    assert!(files.iter().any(|file| file.bones.len() == 24));
    for file in files {
        for bone in &file.bones {
            let parent =
                bone.parent.map_or(Mat4::IDENTITY, |n| file.bones[n].inverse_model.inverse());
            assert!((bone.inverse_model * parent * bone.local).abs_diff_eq(Mat4::IDENTITY, 1e-3));
        }
        for animation in &file.animations {
            assert!(animation.tracks.iter().map(|track| track.bone).eq(0..file.bones.len()));
        }
    }
}
