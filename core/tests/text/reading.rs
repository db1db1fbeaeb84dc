//! Reads snippets, and says what was found.

use chrysalis_core::level::LevelFile;
use chrysalis_core::material::{MaterialFile, Pass, TextureUnit};
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_core::{Diagnostic, Parsed, Place};

/// The value of a file about which there is nothing to say.
#[track_caller]
pub fn clean<T>(parsed: Parsed<T>) -> T {
    assert_eq!(parsed.diagnostics, []);
    parsed.value.unwrap()
}

pub fn codes(diagnostics: &[Diagnostic]) -> Vec<&'static str> {
    diagnostics.iter().map(|found| found.code).collect()
}

#[track_caller]
pub fn position(place: &Place) -> (u32, u32) {
    let Place::Text { line, column, .. } = place else { panic!("{place:?} is not in text") };
    (*line, *column)
}

pub fn materials(text: &str) -> Parsed<MaterialFile> {
    MaterialFile::read(text.as_bytes())
}

pub fn skeleton(text: &str) -> Parsed<SkeletonFile> {
    SkeletonFile::read(text.as_bytes())
}

pub fn level(text: &str) -> Parsed<LevelFile> {
    LevelFile::read(text.as_bytes())
}

/// A material file in which `settings` start at line 2, column 1.
pub fn in_pass(settings: &str) -> String {
    format!("material m {{ pass {{\n{settings}\n}} }}")
}

pub fn pass(settings: &str) -> Parsed<Pass> {
    materials(&in_pass(settings)).map(|file| file.materials[0].passes[0].clone())
}

/// `settings` start at line 3, column 1.
pub fn unit(settings: &str) -> Parsed<TextureUnit> {
    pass(&format!("texture_unit {{ texture a.tex\n{settings}\n}}"))
        .map(|pass| pass.texture_units[0].clone())
}
