//! What loading does to a good file.

use chrysalis_core::mesh::{Chunk, Influences, Mesh, MeshFile, StoredSkin, Vertex};

use crate::findings::clean;
use crate::mesh_bytes::*;

fn load(chunks: &[Vec<u8>]) -> Mesh {
    clean(Mesh::read(&chunks.concat()))
}

fn influences(front: Vec<u8>) -> Influences {
    load(&[skinned_triangle(front)]).submeshes[0].skin[0]
}

#[test]
fn identical_vertices_are_welded_in_order_of_first_use() {
    let mesh = load(&[submesh(b"m", &quad())]);
    assert_eq!(mesh.submeshes[0].indices, [0, 1, 2, 0, 2, 3]);
    assert_eq!(mesh.submeshes[0].vertices, [0, 1, 2, 5].map(|at| quad()[at]));
}

#[test]
fn vertices_that_differ_in_one_key_stay_apart() {
    let mut torn = quad();
    torn[3].position[2] = 5.0;
    let mesh = load(&[morph_head(), key(0.0, &quad()), key(1.0, &torn)]);
    let part = &mesh.submeshes[0];
    assert_eq!(part.indices, [0, 1, 2, 3, 2, 4]);
    assert_eq!(part.vertices, part.morph_keys[0].vertices);
    assert_eq!((part.morph_keys[1].time, part.morph_keys[1].vertices[3]), (1.0, torn[3]));
    assert_eq!((mesh.morph_length, mesh.bounds().max.z), (Some(1.0), 5.0));
}

#[test]
fn vertices_that_differ_in_their_bones_stay_apart() {
    let fronts = [floats(&[1.0, 0.0]), floats(&[0.0, 1.0])];
    let mesh = load(&[skinned(&quad(), &fronts), link(b"a")]);
    assert_eq!(mesh.submeshes[0].indices, [0, 1, 2, 3, 2, 4]);
}

#[test]
fn a_track_may_come_before_its_submesh() {
    let keys = key(0.0, &quad());
    let meshtool = load(&[animation(1.0), track(0), submesh(b"m", &[]), keys.clone()]);
    assert_eq!(meshtool, load(&[morph_head(), keys]));
}

#[test]
fn a_skinned_mesh_is_turned_y_up_and_keeps_its_raw_path() {
    let vertex = Vertex::new([1.0, 2.0, 3.0]).with_normal([0.0, 1.0, 0.0]);
    let mesh = load(&[skinned(&[vertex; 3], &[floats(&[1.0])]), link(br"a\\b\-c")]);
    let turned = Vertex::new([1.0, 3.0, -2.0]).with_normal([0.0, 0.0, -1.0]);
    assert_eq!(mesh.submeshes[0].vertices, [turned]);
    assert_eq!(mesh.skeleton.as_deref(), Some(r"a\\b\-c"));
}

#[test]
fn weights_are_normalised_and_all_zero_stays_zero() {
    let expected = Influences { bones: [9, 3, 0, 0], weights: [0.75, 0.25, 0.0, 0.0] };
    let found = influences(indexed([0.125, 0.375, 0.0, 0.0], [3, 9, 7, 0]));
    assert_eq!(found.bones, expected.bones);
    assert!(found.weights.iter().zip(expected.weights).all(|(a, b)| (a - b).abs() < 1e-6));
    assert_eq!(influences(floats(&[0.0; 3])), Influences::default());
    assert_eq!(influences(floats(&[f32::MAX; 2])).weights, [0.5, 0.5, 0.0, 0.0]);
}

#[test]
fn stride_68_is_told_apart_without_the_skeleton() {
    let halves = [0.5, 0.5, 0.0, 0.0];
    for (front, is_indexed, bones) in [
        (indexed(halves, [2, 7, 0, 0]), true, [2, 7, 0, 0]),
        (indexed([1.0, 0.0, 0.0, 0.0], [0; 4]), true, [0; 4]),
        (floats(&[0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.5]), false, [2, 7, 0, 0]),
        (floats(&[0.0, 0.5, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0]), false, [1, 2, 0, 0]),
    ] {
        let file = clean(MeshFile::read(&skinned_triangle(front.clone())));
        let MeshFile::Chunks { chunks, .. } = file else { panic!("{file:?}") };
        let Chunk::Submesh { skin, .. } = &chunks[0] else { panic!("{chunks:?}") };
        assert_eq!(matches!(skin, StoredSkin::Indexed(_)), is_indexed);
        assert_eq!(influences(front).bones, bones);
    }
}

#[test]
fn missing_normals_are_averaged_by_area_across_texture_seams() {
    let floor = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 3.0, 0.0]].map(Vertex::new);
    let wall = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [1.0, 0.0, 0.0]]
        .map(|position| Vertex::new(position).with_uv([0.5, 0.5]));
    let bare: Vec<_> = floor.iter().chain(&wall).map(|own| own.with_normal([0.0; 3])).collect();
    let mesh = load(&[submesh(b"m", &bare)]);
    let normal = |at: usize| glam::Vec3::from(mesh.submeshes[0].vertices[at].normal);
    assert!(normal(0).abs_diff_eq(glam::vec3(0.0, 0.8, 0.6), 1e-6));
    assert_eq!([normal(3), normal(2), normal(4)], [normal(0), glam::Vec3::Z, glam::Vec3::Y]);
}

#[test]
fn normals_are_left_alone_if_any_is_stored() {
    let mut vertices = triangle();
    vertices[0].normal = [0.0; 3];
    assert_eq!(load(&[submesh(b"m", &vertices)]).submeshes[0].vertices, vertices);
}

#[test]
fn an_empty_submesh_keeps_its_slot() {
    let mesh = load(&[submesh(b"unused", &[]), submesh(b"", &triangle())]);
    let parts: Vec<_> = mesh.submeshes.iter().map(|s| (&*s.material, s.vertices.len())).collect();
    assert_eq!(parts, [("unused", 0), ("", 3)]);
}

#[test]
fn names_are_utf_8_or_else_windows_1252() {
    for stored in ["Grün €".as_bytes(), b"Gr\xfcn \x80"] {
        assert_eq!(load(&[submesh(stored, &triangle())]).submeshes[0].material, "Grün €");
    }
}
