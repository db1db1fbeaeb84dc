use std::path::PathBuf;

use glam::Vec3;

use super::*;
use crate::model::obj::{read_series, series, series_name};
use crate::scene::Property;

fn read_keys(texts: &[String], length: f32) -> Result<Scene, Diagnostic> {
    let folder = folder(&[]);
    let files: Vec<PathBuf> =
        (1..=texts.len()).map(|key| folder.path().join(format!("walk_{key}.obj"))).collect();
    files.iter().zip(texts).for_each(|(file, text)| std::fs::write(file, text).unwrap());
    read_series(&mut Source::new(&files[0]), &files, length)
}

fn triangle(x: u8) -> String {
    format!("v 0 0 0\nv {x} 0 0\nv 0 1 0\nf 1 2 3")
}

#[test]
fn a_series_is_found_from_any_of_its_files_in_numeric_order() {
    for prefix in ["run2x_", "run2x.", "run2x-", "run2x"] {
        let names = ["0.obj", "002.obj", "9.OBJ", "10.obj", "3.mtl", "b4.obj", ".obj"]
            .map(|end| format!("{prefix}{end}"));
        let folder = folder(&names.each_ref().map(|name| (&**name, &b""[..])));
        let files = names.map(|name| folder.path().join(name));
        assert_eq!(
            (series_name(&files[2]).unwrap(), series(&files[2]).unwrap()),
            ("run2x".into(), files[..4].to_vec())
        );
        assert_eq!((series(&files[5]), series(&files[6])), (None, None));
    }
}

#[test]
fn a_series_of_bare_numbers_is_named_for_its_folder() {
    let folder = folder(&[("wave/01.obj", b""), ("wave/02.obj", b"")]);
    assert_eq!(series_name(&folder.path().join("wave/01.obj")).unwrap(), "wave");
}

#[test]
fn the_clip_shows_each_file_in_turn() {
    let scene = read_keys(&[1, 2, 4, 8].map(triangle), 6.0).unwrap();
    let offsets: Vec<_> =
        scene.meshes[0].parts[0].shapes.iter().map(|shape| shape.positions[1].x).collect();
    assert_eq!(
        (&*scene.meshes[0].name, offsets, scene.clips[0].length),
        ("walk", vec![1.0, 3.0, 7.0], 6.0)
    );
    let channels: Vec<_> = scene.clips[0]
        .channels
        .iter()
        .map(|own| (own.property, &*own.times, &*own.values))
        .collect();
    assert_eq!(
        channels,
        [
            (Property::ShapeWeight(0), &[0.0, 2.0, 4.0][..], &[0.0, 1.0, 0.0][..]),
            (Property::ShapeWeight(1), &[2.0, 4.0, 6.0], &[0.0, 1.0, 0.0]),
            (Property::ShapeWeight(2), &[4.0, 6.0], &[0.0, 1.0]),
        ]
    );
}

#[test]
fn an_edge_that_only_a_later_file_has_stays_hard() {
    let flat = format!("{SQUARE}vn 0 0 1\nf 1//1 2//1 3//1\nf 1//1 3//1 4//1");
    let folded = format!("{SQUARE}vn 1 0 0\nvn 0 1 0\nf 1//1 2//1 3//1\nf 1//2 3//2 4//2");
    let scene = read_keys(&[flat, folded], 1.0).unwrap();
    let part = &scene.meshes[0].parts[0];
    let normals = part
        .triangles
        .iter()
        .map(|own| own.map(|at| Vec3::Z + part.shapes[0].normals[at as usize]));
    assert_eq!(normals.collect::<Vec<_>>(), [[Vec3::X; 3], [Vec3::Y; 3]]);
}

#[test]
fn an_error_names_the_file_that_differs() {
    for (last, code, words) in [
        (triangle(1) + "\nf 1 2 3", "unequal-keys", "it has 2, not 1"),
        (triangle(1).replace("f 1 2", "f 2 1"), "unequal-keys", "face 1"),
        (triangle(1) + "\nv x", "bad-number", "walk_3.obj:5:3"),
    ] {
        let why = read_keys(&[triangle(1), triangle(2), last], 1.0).unwrap_err();
        assert!(
            why.code == code && why.message.contains("walk_3.obj") && why.message.contains(words),
            "{why}"
        );
    }
    assert_eq!(read_keys(&[1, 2].map(triangle), f32::NAN).unwrap_err().code, "out-of-range");
}
