mod faces;
mod materials;
mod series;
mod text;

use chrysalis_core::mesh::Vertex;
use chrysalis_core::{Diagnostic, Place};
use tempfile::TempDir;

use crate::scene::Scene;
use crate::source::Source;

/// The corners of the unit square, anticlockwise from the origin.
const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, bytes).unwrap();
    }
    folder
}

/// Reads the first of the files.
fn read_files(files: &[(&str, &[u8])]) -> (Result<Scene, Diagnostic>, Source) {
    let folder = folder(files);
    let mut source = Source::new(folder.path().join(files[0].0));
    (super::read(&mut source), source)
}

/// The scene of one file, and the codes of its warnings.
fn read(text: impl AsRef<[u8]>) -> (Scene, Vec<&'static str>) {
    let (scene, source) = read_files(&[("model.obj", text.as_ref())]);
    (scene.unwrap(), codes(&source))
}

/// The code, line and column of the error that a file gets.
fn refusal(text: impl AsRef<[u8]>) -> (&'static str, u32, u32) {
    located(&read_files(&[("model.obj", text.as_ref())]).0.unwrap_err())
}

fn located(diagnostic: &Diagnostic) -> (&'static str, u32, u32) {
    match diagnostic.place {
        Place::Text { line, column, .. } => (diagnostic.code, line, column),
        _ => (diagnostic.code, 0, 0),
    }
}

fn codes(source: &Source) -> Vec<&'static str> {
    source.findings.iter().map(|finding| finding.diagnostic.code).collect()
}

fn triangles(scene: &Scene) -> Vec<[Vertex; 3]> {
    let parts = scene.meshes.iter().flat_map(|mesh| &mesh.parts);
    parts
        .flat_map(|part| part.triangles.iter().map(|own| own.map(|at| part.vertices[at as usize])))
        .collect()
}
