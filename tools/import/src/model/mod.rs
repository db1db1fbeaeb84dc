//! The readers of model files.

mod fbx;
mod gltf;
mod lamp;
pub mod obj;

use chrysalis_core::{Diagnostic, Place};

use crate::scene::Scene;
use crate::source::Source;

pub const EXTENSIONS: [&str; 4] = ["gltf", "glb", "fbx", "obj"];

/// `extension` is in lower case.
pub fn read(source: &mut Source, extension: &str) -> Result<Scene, Diagnostic> {
    match extension {
        "fbx" => fbx::read(source),
        "gltf" | "glb" => gltf::read(source),
        "obj" => obj::read(source),
        _ => Err(Diagnostic::error(
            "unknown-kind",
            Place::File,
            format!("{:?} is not a model", source.path()),
        )),
    }
}
