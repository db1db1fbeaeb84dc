//! Writes a skinned `.mesh` and its `.skeleton` from code: the robot in `assets/robot/`.
//!
//! Run it with the folder to fill: `cargo run --example write_character -- assets/robot`.
//! Skinned files have Z up, and a character faces -Y.

use std::error::Error;
use std::f32::consts::TAU;
use std::path::Path;

use bevy::math::{Mat4, Vec3, vec3};
use bevy_chrysalis::formats::mesh::{Chunk, IndexedWeights, MeshFile, StoredSkin};
use bevy_chrysalis::formats::skeleton::{Animation, Bone, Key, Marker, SkeletonFile, Track};
use bevy_chrysalis::prelude::shapes;

/// A bone's name, parent and joint, and then the centre and size of the box that it carries.
const BONES: [(&str, Option<usize>, [[f32; 3]; 3]); 13] = [
    ("hips", None, [[0.0, 0.0, 0.8], [0.0, 0.0, 0.84], [0.36, 0.22, 0.16]]),
    ("spine", Some(0), [[0.0, 0.0, 0.92], [0.0, 0.0, 1.16], [0.46, 0.28, 0.44]]),
    ("head", Some(1), [[0.0, 0.0, 1.4], [0.0, -0.02, 1.56], [0.3, 0.28, 0.26]]),
    ("left arm", Some(1), [[0.3, 0.0, 1.32], [0.3, 0.0, 1.2], [0.12, 0.13, 0.3]]),
    ("left forearm", Some(3), [[0.3, 0.0, 1.04], [0.3, 0.0, 0.92], [0.1, 0.11, 0.24]]),
    ("left hand", Some(4), [[0.3, 0.0, 0.78], [0.3, 0.0, 0.74], [0.12, 0.13, 0.1]]),
    ("right arm", Some(1), [[-0.3, 0.0, 1.32], [-0.3, 0.0, 1.2], [0.12, 0.13, 0.3]]),
    ("right forearm", Some(6), [[-0.3, 0.0, 1.04], [-0.3, 0.0, 0.92], [0.1, 0.11, 0.24]]),
    ("right hand", Some(7), [[-0.3, 0.0, 0.78], [-0.3, 0.0, 0.74], [0.12, 0.13, 0.1]]),
    ("left thigh", Some(0), [[0.11, 0.0, 0.78], [0.11, 0.0, 0.6], [0.15, 0.17, 0.36]]),
    ("left shin", Some(9), [[0.11, 0.0, 0.41], [0.11, 0.0, 0.2], [0.13, 0.15, 0.4]]),
    ("right thigh", Some(0), [[-0.11, 0.0, 0.78], [-0.11, 0.0, 0.6], [0.15, 0.17, 0.36]]),
    ("right shin", Some(11), [[-0.11, 0.0, 0.41], [-0.11, 0.0, 0.2], [0.13, 0.15, 0.4]]),
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: write_character FOLDER")?;
    write_all(Path::new(&folder))
}

/// Writes both files into `folder`.
pub fn write_all(folder: &Path) -> Result<(), Box<dyn Error>> {
    let visor = (2, vec3(0.0, -0.16, 1.59), vec3(0.22, 0.04, 0.07));
    let boxes = (0..)
        .zip(BONES)
        .map(|(bone, (_, _, [_, centre, size]))| (bone, centre.into(), size.into()));
    let link = Chunk::Skeleton { path: "robot/robot.skeleton".into() };
    let mesh =
        MeshFile::new([submesh("shell", boxes), submesh("visor", [visor].into_iter()), link]);

    let joint = |bone: usize| Vec3::from(BONES[bone].2[0]);
    let bones = BONES.iter().enumerate().map(|(bone, &(name, parent, _))| {
        let offset = joint(bone) - parent.map_or(Vec3::ZERO, joint);
        Bone::new(
            name,
            parent,
            Mat4::from_translation(offset),
            Mat4::from_translation(-joint(bone)),
        )
    });
    let clips = [
        clip("idle", 2.0, |bone, phase| gait(bone, phase, 0.04, 0.0)),
        stride("walk", 1.0, 0.45, 1.3),
        stride("run", 0.6, 0.85, 2.2),
        clip("wave", 0.8, wave),
    ];

    std::fs::create_dir_all(folder)?;
    std::fs::write(folder.join("robot.mesh"), mesh.write()?)?;
    std::fs::write(folder.join("robot.skeleton"), SkeletonFile::new(bones, clips).write())?;
    Ok(())
}

fn submesh(material: &str, boxes: impl Iterator<Item = (u32, Vec3, Vec3)>) -> Chunk {
    let (mut vertices, mut weights) = (Vec::new(), Vec::new());
    for (bone, centre, size) in boxes {
        let cuboid = shapes::cuboid(material, size);
        for mut vertex in cuboid.list_indices().map(|index| cuboid.vertices[index as usize]) {
            vertex.position = (Vec3::from(vertex.position) + centre).into();
            vertices.push(vertex);
            weights.push(IndexedWeights { weights: [1.0, 0.0, 0.0, 0.0], bones: [bone, 0, 0, 0] });
        }
    }
    Chunk::Submesh { material: material.into(), vertices, skin: StoredSkin::Indexed(weights) }
}

/// Nine keys for each bone that `change` moves, by its name and a phase from 0 to 1.
fn clip(name: &str, length: f32, change: impl Fn(&str, f32) -> Option<Mat4>) -> Animation {
    let rounded = |matrix: Mat4| {
        Mat4::from_cols_array(
            &matrix.to_cols_array().map(|value| (value * 1e4).round() / 1e4 + 0.0),
        )
    };
    let tracks = BONES.iter().enumerate().filter_map(|(bone, &(name, ..))| {
        let phases = (0..=8).map(|key| key as f32 / 8.0);
        let keys = phases
            .map(|phase| Some(Key { time: phase * length, local: rounded(change(name, phase)?) }));
        Some(Track::new(bone, name, keys.collect::<Option<Vec<_>>>()?))
    });
    Animation::new(name, length, tracks)
}

/// A gait that covers `distance`, with a marker where each foot lands.
fn stride(name: &str, length: f32, swing: f32, distance: f32) -> Animation {
    let mut stride = clip(name, length, |bone, phase| gait(bone, phase, swing, distance));
    stride.markers =
        [0.25, 0.75].map(|phase| Marker { name: "step".into(), time: phase * length }).into();
    stride
}

fn gait(bone: &str, phase: f32, swing: f32, distance: f32) -> Option<Mat4> {
    let (sin, cos) =
        (phase * TAU + if bone.starts_with("left") { 0.0 } else { TAU / 2.0 }).sin_cos();
    Some(match bone.rsplit(' ').next()? {
        "hips" => Mat4::from_translation(vec3(0.0, -distance * phase, -0.12 * swing * sin * sin)),
        "spine" => Mat4::from_rotation_x(0.2 * swing) * Mat4::from_rotation_z(0.2 * swing * sin),
        "thigh" => Mat4::from_rotation_x(-swing * sin),
        "shin" => Mat4::from_rotation_x(swing * (0.8 + 0.8 * cos)),
        "arm" => Mat4::from_rotation_x(swing * sin),
        "forearm" => Mat4::from_rotation_x(-1.4 * swing),
        _ => return None,
    })
}

fn wave(bone: &str, phase: f32) -> Option<Mat4> {
    match bone {
        "right arm" => Some(Mat4::from_rotation_y(2.0)),
        "right forearm" => Some(Mat4::from_rotation_y(0.8 + 0.5 * (phase * TAU).sin())),
        _ => None,
    }
}
