//! Old revisions and positions-only files, and damaged files that have their size.

use chrysalis_core::mesh::{Mesh, MeshFile};

use crate::findings::{clean, refused, warned};
use crate::mesh_bytes::*;

/// A morph animation of one key, as the tools of each revision wrote it.
fn morph(revision: u8) -> Vec<u8> {
    let (name, none, second) = (vec![1, 1, b'm'], integers(&[0]), floats(&[1.0]));
    let shape = [floats(&[0.0]), integers(&[3]), records(&triangle())].concat();
    match revision {
        1 => [vec![1], none, vec![2], second, vec![3, 4], shape].concat(),
        2 => [vec![1], none, vec![2], second, vec![3, 0, 4], shape].concat(),
        3 => [name, none, vec![2], second, vec![3, 0, 4], shape].concat(),
        4 => [name, none, vec![3], second.clone(), vec![4, 0, 5], shape, vec![2], second].concat(),
        5 => [morph_head(), key(0.0, &triangle()), vec![2], second].concat(),
        _ => [morph_head(), key(0.0, &triangle()), bounds([0.5, 0.5, 0.0, 0.71])].concat(),
    }
}

const BOX: [f32; 6] = [0.0, 0.0, 4.0, 2.0, 3.0, 0.0];
const TRIANGLE: [f32; 9] = [2.0, 0.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 0.0];

#[test]
fn every_revision_is_recognised_and_is_written_as_the_current_one() {
    for expected in 1..=6 {
        let file = clean(MeshFile::read(&morph(expected)));
        assert!(matches!(file, MeshFile::Chunks { revision, .. } if revision == expected));
        let mesh = clean(Mesh::from_file(&file));
        assert_eq!(mesh.submeshes[0].morph_keys[0].vertices, triangle());
        assert_eq!(mesh.submeshes[0].material, if expected < 3 { "" } else { "m" });
        let MeshFile::Chunks { chunks, .. } = &file else { unreachable!() };
        assert_eq!(clean(MeshFile::read(&file.write().unwrap())), MeshFile::new(chunks.clone()));
    }
}

#[test]
fn an_old_file_that_is_cut_short_is_reported_as_that() {
    for (revision, vertices_at) in [(1, 20), (2, 21), (3, 23), (4, 23), (5, 31)] {
        refused(Mesh::read(&morph(revision)[..100]), "cut-short", vertices_at);
    }
}

#[test]
fn offsets_in_an_old_file_follow_its_layout() {
    let mut file = morph(2);
    file[11] = 9;
    refused(Mesh::read(&file), "no-such-submesh", 10);
}

#[test]
fn a_file_that_lost_the_end_of_its_bounds_is_not_revision_5() {
    let file = morph(6);
    refused(Mesh::read(&file[..file.len() - 12]), "cut-short", file.len() - 16);
}

#[test]
fn a_file_that_lost_the_size_of_a_stride_is_not_revision_3() {
    let file = submesh(b"m", &triangle());
    refused(Mesh::read(&file[..file.len() - 4]), "cut-short", SUBMESH_HEAD);
}

#[test]
fn a_file_of_revision_5_that_lost_the_size_of_a_stride_is_not_revision_4() {
    let file = [vec![2], floats(&[1.0]), submesh(b"m", &triangle())].concat();
    refused(Mesh::read(&file[..file.len() - 4]), "cut-short", 5 + SUBMESH_HEAD);
}

#[test]
fn a_damaged_file_with_the_size_of_positions_is_not_read_as_positions() {
    let mut file = submesh(b"m", &quad());
    refused(Mesh::read(&file[..24 + 36]), "cut-short", SUBMESH_HEAD);
    file[0] = 0;
    for size in [24 + 36 * 3, 36 * 3] {
        refused(Mesh::read(&file[..size]), "unknown-tag", 0);
        refused(Mesh::read(&vec![0; size]), "unknown-tag", 0);
    }
}

#[test]
fn positions_are_read_with_or_without_a_box() {
    for start in [&BOX[..], &[]] {
        let bytes = [floats(start), floats(&TRIANGLE)].concat();
        let file = clean(MeshFile::read(&bytes));
        let MeshFile::Positions { corners, .. } = &file else { panic!("{file:?}") };
        assert_eq!(corners.as_ref().map_or(&[][..], |own| own.as_flattened()), start);
        assert_eq!(file.write().unwrap(), bytes);
        let mesh = clean(Mesh::from_file(&file));
        assert_eq!(mesh.submeshes[0].material, "");
        assert_eq!(mesh.submeshes[0].vertices[1], chrysalis_core::mesh::Vertex::new([0., 3., 0.]));
    }
}

#[test]
fn a_box_out_of_order_is_not_a_positions_file() {
    let unswapped = [0.0, 0.0, 0.0, 2.0, 3.0, 4.0];
    refused(Mesh::read(&[floats(&unswapped), floats(&TRIANGLE)].concat()), "unknown-tag", 0);
}

#[test]
fn a_cut_positions_file_is_reported_as_that() {
    let bytes = [floats(&BOX), floats(&TRIANGLE), floats(&TRIANGLE)].concat();
    for size in 61..bytes.len() {
        refused(Mesh::read(&bytes[..size]), "cut-short", 60);
    }
}

#[test]
fn a_nan_among_positions_warns_and_is_written_back() {
    let mut bytes = [floats(&BOX), floats(&TRIANGLE)].concat();
    bytes[40..44].copy_from_slice(&0x7f80_1234_u32.to_le_bytes());
    warned(Mesh::read(&bytes), "non-finite-position", 36);
    assert_eq!(clean(MeshFile::read(&bytes)).write().unwrap(), bytes);
}
