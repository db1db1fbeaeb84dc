//! Meshes that ChrisslyEngine's own tools wrote.

use std::fs::read;

use chrysalis_core::mesh::{Mesh, MeshFile};
use chrysalis_testing::{corpus, files};

use crate::findings::clean;

/// `None` for positions only.
fn revision(file: &MeshFile) -> Option<u8> {
    if let MeshFile::Chunks { revision, .. } = file { Some(*revision) } else { None }
}

fn every_mesh() -> Vec<(String, Vec<u8>)> {
    let Some(corpus) = corpus() else { return Vec::new() };
    let paths = files(&corpus, "mesh");
    assert!(paths.len() > 30);
    paths.iter().map(|path| (path.display().to_string(), read(path).unwrap())).collect()
}

#[test]
fn every_mesh_loads_without_a_word_and_has_normals() {
    for (name, bytes) in every_mesh() {
        let parsed = Mesh::read(&bytes);
        assert_eq!(parsed.diagnostics, [], "{name}");
        let mesh = parsed.value.unwrap();
        assert!(mesh.validate().is_ok() && mesh.bounds().radius > 0.0, "{name}");
        let mut vertices = mesh.submeshes.iter().flat_map(|part| &part.vertices);
        assert!(vertices.any(|own| glam::Vec3::from(own.normal).is_normalized()), "{name}");
    }
}

#[test]
fn revisions_are_detected_as_the_files_are_named() {
    for (name, bytes) in every_mesh() {
        let expected = match (1..=5).find(|own| name.ends_with(&format!("_rev{own}.mesh"))) {
            None if name.ends_with("mage.mesh") => Some(1),
            None if name.ends_with("positions.mesh") => None,
            named => named.or(Some(6)),
        };
        assert_eq!(revision(&clean(MeshFile::read(&bytes))), expected, "{name}");
    }
}

#[test]
fn current_files_survive_byte_for_byte_and_old_ones_keep_their_meaning() {
    for (name, bytes) in every_mesh() {
        let file = clean(MeshFile::read(&bytes));
        let written = file.write().unwrap();
        match revision(&file) {
            None | Some(6) => assert!(written == bytes, "{name}"),
            _ => assert!(Mesh::read(&written) == Mesh::read(&bytes), "{name}"),
        }
    }
}

#[test]
fn no_prefix_is_misread_as_another_revision() {
    for (name, bytes) in every_mesh() {
        let whole = revision(&clean(MeshFile::read(&bytes)));
        let near_an_end = |size: &usize| *size < 7000 || bytes.len() - size < 80;
        for size in (1..bytes.len()).filter(near_an_end) {
            let parsed = MeshFile::read(&bytes[..size]);
            let Some(file) = &parsed.value else {
                // An old layout cannot be recognised before its first vertex.
                if whole == Some(6) || size > 100 {
                    assert_eq!(parsed.diagnostics[0].code, "cut-short", "{name} at {size}");
                }
                continue;
            };
            let same = match file {
                MeshFile::Positions { corners, .. } => whole.is_none() && corners.is_some(),
                // Without its bounds, revision 5 is the current one.
                _ => revision(file) == whole || (whole, revision(file)) == (Some(5), Some(6)),
            };
            // Any 17 bytes that start with tag 2 are current bounds, but not a mesh.
            let refused = size == 17 && Mesh::from_file(file).value.is_none();
            assert!(same || refused, "{name} at {size}: {:?}", revision(file));
        }
    }
}

#[test]
fn both_skin_layouts_give_the_same_influences() {
    let Some(corpus) = corpus() else { return };
    for (folder, names) in [
        ("tentacle8", ["tentacle_indexed", "tentacle_psp"]),
        ("rigged_simple", ["rigged_simple", "rigged_simple_all_weights"]),
    ] {
        let [indexed, dense] = names.map(|name| {
            let path = corpus.join(format!("blender/{folder}/export/{name}.mesh"));
            clean(Mesh::read(&read(path).unwrap())).submeshes
        });
        assert!(indexed[0].skin.iter().any(|own| own.bones[0] > 0));
        assert!(indexed == dense, "{folder}");
    }
}

#[test]
fn the_skinned_fox_stands_like_the_morphed_one() {
    let Some(corpus) = corpus() else { return };
    let [skinned, morphed] = ["fox/export/fox.mesh", "fox_morph/export/fox_walk.mesh"]
        .map(|path| clean(Mesh::read(&read(corpus.join("blender").join(path)).unwrap())).bounds());
    assert!(skinned.center.distance(morphed.center) < 0.15 * morphed.radius);
}
