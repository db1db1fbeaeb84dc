//! Rigs that Blender builds and saves as glTF and FBX, against its own poses. `rigs.py` makes them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use chrysalis_core::mesh::Mesh;
use glam::Vec3;
use serde::Deserialize;

use crate::folder::Folder;

/// Relative to the model's size.
const TOLERANCE: f32 = 1e-3;
/// A vertex's `u` is its number over this.
const NUMBERS: f32 = 1024.0;

#[derive(Deserialize)]
struct Sample {
    time: f32,
    /// By the vertex's number.
    positions: Vec<[f32; 3]>,
}

/// The bytes of each file that Blender saves, by its name.
static SAVED: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/rigs.py");
    chrysalis_testing::blender::run(&script, &[folder.path().as_os_str()]);
    let entries = folder.path().read_dir().unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect()
});

fn assert_poses_as_in_blender(rig: &str, extension: &str) {
    let (folder, source, path) =
        (Folder::new(), format!("{rig}.{extension}"), format!("{rig}.mesh"));
    folder.write(&source, &SAVED[&source]);
    let report = folder.import(&source);
    let mesh = folder.mesh(&path);
    let vertices = mesh.submeshes.iter().flat_map(|submesh| &submesh.vertices);
    let numbers: Vec<_> =
        vertices.map(|vertex| (vertex.uv[0] * NUMBERS).round() as usize).collect();
    let clips: BTreeMap<String, Vec<Sample>> =
        serde_json::from_slice(&SAVED[&format!("{rig}.json")]).unwrap();
    if let Some(skeleton) = &mesh.skeleton {
        assert_eq!(folder.skeleton(skeleton).animations.len(), clips.len());
    }
    for (name, samples) in &clips {
        let clip = if mesh.skeleton.is_some() { name } else { Mesh::MORPH_NAME };
        for Sample { time, positions } in samples {
            assert_eq!(
                BTreeSet::from_iter(&numbers).len(),
                positions.len(),
                "vertices are missing"
            );
            let wanted = || numbers.iter().map(|&number| Vec3::from(positions[number]));
            let size = (wanted().fold(Vec3::MIN, Vec3::max) - wanted().fold(Vec3::MAX, Vec3::min))
                .max_element();
            let errors = wanted()
                .zip(folder.posed(&path, clip, *time))
                .map(|(wanted, ours)| wanted.distance(ours));
            let error = errors.map(f32::abs).max_by(f32::total_cmp).unwrap() / size;
            println!("{error:.1e} {source} {name} {time}");
            assert!(
                error < TOLERANCE,
                "`{name}` is off by {error} at {time} s: {:#?}",
                report.findings
            );
        }
    }
}

macro_rules! rigs {
    ($($rig:ident),* $(,)?) => {$(
        mod $rig {
            #[test]
            fn poses_as_in_blender_from_gltf() {
                super::assert_poses_as_in_blender(stringify!($rig), "glb");
            }

            #[test]
            fn poses_as_in_blender_from_fbx() {
                super::assert_poses_as_in_blender(stringify!($rig), "fbx");
            }
        }
    )*};
}

rigs!(
    quaternion_constant,
    quaternion_linear,
    quaternion_bezier,
    euler_constant,
    euler_linear,
    euler_bezier,
    own_keys,
    placed_armature,
    stretched_armature,
    travelling_armature,
    restless_bone,
    stretching_bone,
    many_weights,
    two_meshes,
    held_object,
    two_clips,
    shape_keys,
);
