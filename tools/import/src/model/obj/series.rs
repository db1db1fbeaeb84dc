//! A numbered series of OBJ files, as the keys of a morph animation.

use std::path::{Path, PathBuf};

use chrysalis_core::{Diagnostic, Place, mesh};
use glam::Vec3;
use hashbrown::HashMap;

use super::{Geometry, materials, parse, parts, smoothing, stem};
use crate::scene::{Channel, Clip, Interpolation, Mesh, Node, Property, Scene, Shape};
use crate::source::Source;

/// If the file's name ends in a number: the name without it. Bare numbers take their folder's name.
pub fn series_name(file: &Path) -> Option<String> {
    Some(match trimmed(numbered(file)?.0) {
        "" => std::path::absolute(file)
            .ok()?
            .parent()?
            .file_name()
            .map_or("series".into(), |own| own.to_string_lossy().into()),
        name => name.into(),
    })
}

/// If other files differ from this one only in their last number: all of them, in numeric order.
pub fn series(file: &Path) -> Option<Vec<PathBuf>> {
    let (prefix, _) = numbered(file)?;
    let folder = file.parent().filter(|own| !own.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let extension = |file: &Path| file.extension().map(|own| own.to_ascii_lowercase());
    let beside =
        folder.read_dir().ok()?.flatten().map(|entry| file.with_file_name(entry.file_name()));
    let mut files: Vec<_> = beside
        .filter(|other| numbered(other).is_some_and(|(own, _)| own == prefix))
        .filter(|other| extension(other) == extension(file) && other.is_file())
        .collect();
    files.sort_by_cached_key(|file| {
        (numbered(file).map(|(_, digits)| (digits.len(), digits.to_owned())), file.clone())
    });
    (files.len() >= 2).then_some(files)
}

/// What comes before the number that ends a file's stem, and the number without its padding.
fn numbered(file: &Path) -> Option<(&str, &str)> {
    let stem = file.file_stem()?.to_str()?;
    let (prefix, digits) = stem.split_at(stem.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    (!digits.is_empty()).then(|| (prefix, digits.trim_start_matches('0')))
}

fn trimmed(prefix: &str) -> &str {
    prefix.trim_end_matches(['_', '.', '-', ' '])
}

/// One mesh, which is the first file, with a shape for each later file. Its one clip shows each
/// file in turn, evenly spaced over `length` seconds.
pub fn read_series(
    source: &mut Source,
    files: &[PathBuf],
    length: f32,
) -> Result<Scene, Diagnostic> {
    let [file, later_files @ ..] = files else {
        return Err(Diagnostic::error("no-geometry", Place::File, "the series has no files"));
    };
    if !(length.is_finite() && length > 0.0) {
        let cause =
            format!("the animation's length is {length} seconds, and has to be more than 0");
        return Err(Diagnostic::error("out-of-range", Place::File, cause));
    }
    let mut first = read_key(source, file)?;
    let mut keys = Vec::new();
    for later_file in later_files {
        let later = read_key(source, later_file)?;
        if let Some(difference) = difference(&first, &later) {
            let cause = format!(
                "{} does not have the faces of {}: {difference}",
                later_file.display(),
                file.display()
            );
            let hint = "export every file with the same vertices and faces, in the same order";
            return Err(Diagnostic::error("unequal-keys", Place::File, cause).with_hint(hint));
        }
        if (0..first.corners.len()).any(|corner| first.uv(corner) != later.uv(corner)) {
            source.warn("dropped-animation", "the texture coordinates change from file to file, and only the first file's are kept");
        }
        if first.colors != later.colors {
            source.warn(
                "dropped-animation",
                "the vertex colours change from file to file, and only the first file's are kept",
            );
        }
        split_normals(&mut first, &later);
        keys.push(later);
    }

    let mut scene = Scene::default();
    let materials = materials::add(source, file, &first, &mut scene);
    let mut builder = parts::Builder::new(&first, &materials);
    let parts = builder.parts(&first.runs)?.into_iter().map(|(mut part, origins)| {
        let offsets = |key: &Geometry, of: fn(&Geometry, usize) -> Vec3| {
            let offset = |&corner| of(key, corner as usize) - of(&first, corner as usize);
            origins.iter().map(|corner| offset(corner).clamp(Vec3::MIN, Vec3::MAX)).collect()
        };
        let shape = |key| Shape {
            positions: offsets(key, Geometry::position),
            normals: offsets(key, Geometry::normal),
        };
        part.shapes = keys.iter().map(shape).collect();
        part
    });
    let name = numbered(file).map_or_else(|| stem(file), |(prefix, _)| trimmed(prefix).into());
    scene.meshes.push(Mesh { name: name.clone(), parts: parts.collect() });
    scene.nodes.push(Node { name, mesh: Some(0), ..Node::default() });
    scene.clips.extend((!keys.is_empty()).then(|| clip(keys.len(), length)));
    for warning in first.warnings.iter().cloned().chain(builder.warning()) {
        source.report(file, warning);
    }
    Ok(scene)
}

fn read_key(source: &mut Source, file: &Path) -> Result<Geometry, Diagnostic> {
    let mut geometry = parse(source.read(file)?).map_err(|mut why| {
        // A diagnostic's own place is in the source.
        if file != source.path() {
            why.message = match std::mem::take(&mut why.place) {
                Place::Text { line, column, .. } => {
                    format!("{}:{line}:{column}: {}", file.display(), why.message)
                }
                _ => format!("{}: {}", file.display(), why.message),
            };
        }
        why
    })?;
    smoothing::fill_normals(&mut geometry);
    Ok(geometry)
}

/// Only position indices count: exporters number normals afresh for each frame.
fn difference(first: &Geometry, later: &Geometry) -> Option<String> {
    fn indices(geometry: &Geometry, face: usize) -> impl Iterator<Item = u32> {
        geometry.corners[geometry.face(face)].iter().map(|corner| corner.position)
    }
    let (expected, count) = (first.face_ends.len(), later.face_ends.len());
    if count != expected {
        return Some(format!("it has {count}, not {expected}"));
    }
    let face = (0..count).find(|&face| indices(first, face).ne(indices(later, face)))?;
    Some(format!("face {} has other corners", face + 1))
}

/// Gives corners of `first` normals of their own where `later` does, so that they stay separate
/// vertices: a box that is flat in the first file may have edges in the next.
fn split_normals(first: &mut Geometry, later: &Geometry) {
    let (mut normals, mut pairs) = (Vec::new(), HashMap::new());
    for (corner, other) in first.corners.iter_mut().zip(&later.corners) {
        let own = corner.normal;
        corner.normal = *pairs.entry((own, other.normal)).or_insert_with(|| {
            normals.push(first.normals[own as usize]);
            normals.len() as u32 - 1
        });
    }
    first.normals = normals;
}

/// Each shape rises from the key before its own, and falls to the key after.
fn clip(shapes: usize, length: f32) -> Clip {
    let channel = |shape: usize| {
        let keys = shape..=shapes.min(shape + 2);
        Channel {
            node: 0,
            property: Property::ShapeWeight(shape),
            interpolation: Interpolation::Linear,
            times: keys.clone().map(|key| length * (key as f32 / shapes as f32)).collect(),
            values: keys.map(|key| f32::from(key == shape + 1)).collect(),
        }
    };
    Clip {
        name: mesh::Mesh::MORPH_NAME.into(),
        length,
        channels: (0..shapes).map(channel).collect(),
    }
}
