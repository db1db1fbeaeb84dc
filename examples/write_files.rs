//! Writes `.mesh` and `.tex` files from code: all the art in `assets/courtyard/`.
//!
//! Run it with the folder to fill: `cargo run --example write_files -- assets/courtyard`.

use std::error::Error;
use std::f32::consts::TAU;
use std::path::Path;

use bevy::math::{Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};
use bevy_chrysalis::formats::mesh::{Chunk, MeshFile, StoredSkin};
use bevy_chrysalis::formats::texture::{PixelFormat, cube_face_paths};
use bevy_chrysalis::prelude::{Submesh, Texture, Topology, Vertex, shapes};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: write_files FOLDER")?;
    write_all(Path::new(&folder))
}

/// Writes every file into `folder`.
pub fn write_all(folder: &Path) -> Result<(), Box<dyn Error>> {
    let column = [(0.42, 0.0), (0.42, 0.2), (0.3, 0.3), (0.25, 2.7), (0.4, 2.85), (0.4, 3.0)];
    let basin = [
        (2.2, 0.0),
        (2.2, 0.45),
        (1.9, 0.45),
        (1.9, 0.1),
        (0.5, 0.1),
        (0.22, 0.7),
        (0.35, 1.0),
        (0.0, 1.0),
    ];
    let meshes = [
        ("block.mesh", vec![shapes::cuboid("stone", Vec3::ONE)]),
        ("ball.mesh", vec![shapes::sphere("chrome", 0.5, 24)]),
        ("column.mesh", vec![lathe("stone", &column, 12)]),
        (
            "fountain.mesh",
            vec![lathe("stone", &basin, 20), lathe("water", &[(1.9, 0.34), (0.0, 0.34)], 20)],
        ),
        ("floor.mesh", vec![floor(16)]),
        ("card.mesh", vec![shapes::rectangle("fern", Vec2::ONE)]),
    ];
    std::fs::create_dir_all(folder)?;
    for (name, submeshes) in meshes {
        // The file holds plain triangle lists; loading welds them again.
        let chunks = submeshes.iter().map(|submesh| Chunk::Submesh {
            material: submesh.material.as_str().into(),
            vertices: submesh
                .list_indices()
                .map(|index| submesh.vertices[index as usize])
                .collect(),
            skin: StoredSkin::None,
        });
        std::fs::write(folder.join(name), MeshFile::new(chunks).write()?)?;
    }

    let painters: [(_, fn(Vec2) -> Vec4); 5] = [
        ("tiles.tex", tiles),
        ("stone.tex", stone),
        ("ripples.tex", ripples),
        ("fern.tex", fern),
        ("puff.tex", puff),
    ];
    for (name, painter) in painters {
        std::fs::write(folder.join(name), paint(painter)?.write())?;
    }
    for (face, name) in cube_face_paths("sky.tex").iter().enumerate() {
        let painter = |uv: Vec2| {
            let Vec2 { x: s, y: t } = uv * 2.0 - 1.0;
            sky(Vec3::from(
                [
                    (1.0, -t, -s),
                    (-1.0, -t, s),
                    (s, 1.0, t),
                    (s, -1.0, -t),
                    (s, -t, 1.0),
                    (-s, -t, -1.0),
                ][face],
            ))
        };
        std::fs::write(folder.join(name), paint(painter)?.write())?;
    }
    Ok(())
}

/// Turns a profile of (radius, height) points about the Y axis.
fn lathe(material: &str, profile: &[(f32, f32)], sides: u32) -> Submesh {
    let mut vertices = Vec::new();
    for &[low, high] in profile.array_windows() {
        let slope = (Vec2::from(low) - Vec2::from(high)).perp().normalize();
        for side in 0..sides {
            for (step, (radius, height)) in
                [(0, low), (1, low), (1, high), (0, low), (1, high), (0, high)]
            {
                let turn = (side + step) as f32 / sides as f32;
                let (sin, cos) = (turn * TAU).sin_cos();
                let position = vec3(radius * sin, height, radius * cos);
                let uv = if slope.y.abs() > 0.9 {
                    position.xz()
                } else {
                    vec2(turn * sides as f32 / 4.0, height)
                };
                vertices.push(
                    Vertex::new(position)
                        .with_normal([slope.x * sin, slope.y, slope.x * cos])
                        .with_uv(uv),
                );
            }
        }
    }
    Submesh::new(material, Topology::Triangles, vertices)
}

/// Unit squares, since a PSP lights only vertices.
fn floor(side: u32) -> Submesh {
    let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::X];
    let cells = (0..side * side)
        .map(|cell| vec2((cell % side) as f32, (cell / side) as f32) - side as f32 / 2.0);
    let points = cells.flat_map(|cell| corners.map(|corner| cell + corner));
    let vertices =
        points.map(|at| Vertex::new([at.x, 0.0, at.y]).with_normal(Vec3::Y).with_uv(at / 2.0));
    Submesh::new("tiles", Topology::Triangles, vertices.collect())
}

/// A 64x64 texture with all its mip levels, each the average of the same fine samples.
fn paint(painter: impl Fn(Vec2) -> Vec4) -> Result<Texture, Box<dyn Error>> {
    const SAMPLES: u32 = 128;
    let levels = [64, 32, 16, 8, 4, 2, 1].map(|side: u32| {
        let span = SAMPLES / side;
        let pixel = |index: u32| {
            let sample = |at: u32| {
                let [x, y] = [index % side * span + at % span, index / side * span + at / span];
                painter((vec2(x as f32, y as f32) + 0.5) / SAMPLES as f32)
            };
            let mean = (0..span * span).map(sample).sum::<Vec4>() / (span * span) as f32;
            mean.to_array().map(|channel| (channel * 255.0).round() as u8)
        };
        (0..side * side).flat_map(pixel).collect::<Vec<_>>()
    });
    Ok(Texture::from_levels(PixelFormat::Rgba8, 64, 64, &levels)?)
}

/// A value from 0 to 1 for each cell of a grid over the texture.
fn noise(uv: Vec2, cells: f32) -> f32 {
    let cell = (uv * cells).as_uvec2();
    let mixed = (cell.x * 73 + cell.y * 9151 + 17).wrapping_mul(0x9E37_79B1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24) as f32 / 255.0
}

fn tiles(uv: Vec2) -> Vec4 {
    let joint = (uv * 4.0).fract().min_element() < 0.07;
    let clay = vec3(0.72, 0.5, 0.38).lerp(vec3(0.85, 0.74, 0.6), noise(uv, 4.0));
    (if joint { Vec3::splat(0.38) } else { clay } * (0.92 + 0.08 * noise(uv, 32.0))).extend(1.0)
}

fn stone(uv: Vec2) -> Vec4 {
    (vec3(0.9, 0.87, 0.8) * (0.8 + 0.1 * noise(uv, 8.0) + 0.1 * noise(uv, 32.0))).extend(1.0)
}

fn ripples(uv: Vec2) -> Vec4 {
    let wave = ((uv.x + 0.1 * (uv.y * TAU * 2.0).sin()) * TAU).sin()
        * ((uv.y + 0.1 * (uv.x * TAU).cos()) * TAU).sin();
    vec3(0.1, 0.36, 0.5).lerp(vec3(0.4, 0.72, 0.8), (1.0 - wave.abs()).powi(6)).extend(1.0)
}

fn fern(uv: Vec2) -> Vec4 {
    let from_root = uv - vec2(0.5, 0.0);
    let (frond, length) =
        (from_root.x.atan2(from_root.y * 0.6) * 2.6, (from_root * vec2(2.0, 1.0)).length());
    let width = 0.5 * (1.0 - length * length) * (0.75 + 0.25 * (length * 60.0).sin());
    let inside = frond.abs() < 3.5 && (frond - frond.round()).abs() < width;
    vec3(0.1, 0.35, 0.14).lerp(vec3(0.45, 0.75, 0.3), length.min(1.0)).extend(f32::from(inside))
}

fn sky(direction: Vec3) -> Vec4 {
    let direction = direction.normalize();
    let horizon = vec3(0.95, 0.66, 0.5);
    let far = if direction.y > 0.0 { vec3(0.13, 0.2, 0.46) } else { vec3(0.2, 0.16, 0.2) };
    let sun = direction.dot(vec3(-0.7, 0.35, -0.6).normalize()).max(0.0).powi(40);
    (horizon.lerp(far, direction.y.abs().powf(0.6)) + vec3(0.8, 0.7, 0.4) * sun).extend(1.0)
}

/// A soft, slightly lumpy spot of white, for particles.
fn puff(uv: Vec2) -> Vec4 {
    let offset = uv * 2.0 - 1.0;
    let reach = 0.92 + 0.08 * (offset.to_angle() * 5.0).sin() * offset.length().min(1.0);
    Vec3::ONE.extend((1.0 - offset.length_squared() / (reach * reach)).max(0.0).powi(2))
}
