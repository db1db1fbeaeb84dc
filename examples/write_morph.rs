//! Writes a mesh that walks by morphing: `assets/hound/hound.mesh`, and the texture of its hide.
//!
//! Run it with the folder to fill: `cargo run --example write_morph -- assets/hound`. `hide_etc1.tex` is
//! that texture after `chrysalis export` and `chrysalis import --format etc1`.

use std::error::Error;
use std::f32::consts::{PI, TAU};
use std::path::Path;

use bevy::math::{Affine3A, Quat, Vec3, vec3};
use bevy_chrysalis::formats::mesh::{Chunk, MeshFile, StoredSkin};
use bevy_chrysalis::prelude::{Texture, Vertex, shapes};

const KEYS: u8 = 6;
const SECONDS: f32 = 0.9;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: write_morph FOLDER")?;
    write_all(Path::new(&folder))
}

/// Writes both files into `folder`.
pub fn write_all(folder: &Path) -> Result<(), Box<dyn Error>> {
    let head = [
        Chunk::Submesh { material: "hide".into(), vertices: Vec::new(), skin: StoredSkin::None },
        Chunk::MorphAnimation { length: SECONDS },
        Chunk::MorphTrack { submesh: 0 },
    ];
    let keys = (0..=KEYS).map(|key| f32::from(key) / f32::from(KEYS));
    let keys = keys.map(|at| Chunk::MorphKey { time: at * SECONDS, vertices: hound(at * TAU) });
    std::fs::create_dir_all(folder)?;
    std::fs::write(
        folder.join("hound.mesh"),
        MeshFile::new(head.into_iter().chain(keys)).write()?,
    )?;

    let texels = (0..64 * 64_u16).flat_map(|at| {
        let [u, v] = [at % 64, at / 64].map(|part| f32::from(part) / 64.0 * TAU);
        let spot =
            ((4.0 * u + (3.0 * v).sin()).sin() * (3.0 * v).cos() * 4.0 - 1.2).clamp(0.0, 1.0);
        vec3(205.0, 140.0, 70.0)
            .lerp(vec3(90.0, 50.0, 30.0), spot)
            .extend(255.0)
            .to_array()
            .map(|part| part as u8)
    });
    Ok(std::fs::write(
        folder.join("hide.tex"),
        Texture::from_rgba8(64, 64, texels.collect())?.write(),
    )?)
}

/// The whole animal, facing +Z, at one moment of its trot.
fn hound(phase: f32) -> Vec<Vertex> {
    let (bob, sway) = (Vec3::Y * 0.025 * (2.0 * phase).cos(), phase.sin());
    let (pitch, roll) = (Quat::from_rotation_x, Quat::from_rotation_z);
    // Each part is an egg that hangs from a joint: the joint, its turn, the egg's radii, and its sides.
    let mut parts = vec![
        (vec3(0.0, 0.62, 0.56), pitch(PI / 2.0), vec3(0.24, 0.56, 0.25), 10),
        (vec3(0.0, 0.88, 0.36), pitch(-1.5 + 0.08 * sway), vec3(0.19, 0.22, 0.19), 8),
        (vec3(0.0, 0.85, 0.64), pitch(-1.4 + 0.08 * sway), vec3(0.1, 0.16, 0.085), 6),
        (vec3(0.0, 0.7, -0.46), roll(0.5 * sway) * pitch(2.4), vec3(0.05, 0.22, 0.05), 6),
    ];
    for side in [-1.0, 1.0] {
        parts.push((
            vec3(0.14 * side, 1.03, 0.52),
            roll((0.5 + 0.15 * sway) * side),
            vec3(0.035, 0.15, 0.09),
            6,
        ));
        for end in [-1.0, 1.0] {
            parts.push((
                vec3(0.14 * side, 0.66, 0.32 * end),
                pitch(0.45 * sway * side * end),
                vec3(0.085, 0.34, 0.1),
                6,
            ));
        }
    }
    let mut vertices = Vec::new();
    for (joint, turn, radii, sides) in parts {
        let placed = Affine3A::from_scale_rotation_translation(
            radii,
            turn,
            joint + bob + turn * Vec3::NEG_Y * radii.y,
        );
        let ball = shapes::sphere("", 1.0, sides);
        vertices.extend(ball.list_indices().map(|index| {
            let own = ball.vertices[index as usize];
            let normal = turn * (Vec3::from(own.normal) / radii).normalize();
            Vertex::new(placed.transform_point3(own.position.into()))
                .with_normal(normal)
                .with_uv(own.uv)
        }));
    }
    vertices
}
