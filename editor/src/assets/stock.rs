//! The files that the editor makes when they are first needed. They are ordinary assets from then on.

use std::f32::consts::TAU;
use std::path::Path;

use bevy::math::{Vec2, Vec3, vec3};
use chrysalis_core::mesh::{Chunk, Mesh, MeshFile, StoredSkin, Submesh, Topology, Vertex};
use chrysalis_document::replace_file;
use chrysalis_mesh::shapes;

pub const SPARKS: &str = "sparks";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Cube,
    Sphere,
    Cylinder,
    Ramp,
    Floor,
}

impl Shape {
    pub const ALL: [Self; 5] = [Self::Cube, Self::Sphere, Self::Cylinder, Self::Ramp, Self::Floor];

    /// The corners of its triangles. It stands on the origin.
    fn vertices(self) -> Vec<Vertex> {
        let listed = |submesh: Submesh, lift: f32| {
            let lifted = |index: u32| {
                let mut vertex = submesh.vertices[index as usize];
                vertex.position[1] += lift;
                vertex
            };
            submesh.list_indices().map(lifted).collect()
        };
        match self {
            Self::Cube => listed(shapes::cuboid("", Vec3::ONE), 0.5),
            Self::Sphere => listed(shapes::sphere("", 0.5, 16), 0.5),
            Self::Cylinder => {
                let rim = |step: u8| Vec2::from_angle(-f32::from(step % 16) / 16.0 * TAU) / 2.0;
                prism(
                    &Vec::from_iter((0..16).map(rim)),
                    |at, height| vec3(at.x, height, at.y),
                    true,
                )
            }
            Self::Ramp => {
                let side = [Vec2::ZERO, Vec2::X, Vec2::ONE];
                prism(&side, |at, across| vec3(across - 0.5, at.y, 0.5 - at.x), false)
            }
            // In squares, since the PSP lights only the corners.
            Self::Floor => (0..100_u8)
                .flat_map(|square| {
                    let (x, z) = (f32::from(square % 10) - 5.0, f32::from(square / 10) - 5.0);
                    face(
                        &[[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]
                            .map(|[dx, dz]| vec3(x + dx, 0.0, z + dz)),
                    )
                })
                .collect(),
        }
    }
}

/// A flat polygon whose corners go counter-clockwise, with a texture once in each unit.
fn face(corners: &[Vec3]) -> Vec<Vertex> {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
    let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
    let vertex = |at: Vec3| {
        Vertex::new(at).with_normal(normal).with_uv([at.dot(right), at.dot(normal.cross(right))])
    };
    corners[1..].windows(2).flat_map(|pair| [corners[0], pair[0], pair[1]]).map(vertex).collect()
}

/// An outline that is drawn out from 0 to 1.
fn prism(outline: &[Vec2], place: impl Fn(Vec2, f32) -> Vec3, is_round: bool) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        vertices.extend(face(&[place(a, 0.0), place(b, 0.0), place(b, 1.0), place(a, 1.0)]));
    }
    for vertex in vertices.iter_mut().filter(|_| is_round) {
        vertex.normal = Vec3::from(vertex.position).with_y(0.0).normalize().into();
    }
    vertices.extend(face(&Vec::from_iter(outline.iter().map(|&at| place(at, 1.0)))));
    vertices.extend(face(&Vec::from_iter(outline.iter().rev().map(|&at| place(at, 0.0)))));
    vertices
}

/// Gives the path of its mesh. Its material is in the file beside that.
pub fn shape(root: &Path, shape: Shape) -> Result<String, String> {
    let name = format!("{shape:?}").to_lowercase();
    let material = format!(
        "material \"{name}\"\n{{\n    pass\n    {{\n        lighting on\n        ambient 0.7 0.7 0.7\n        diffuse 0.7 0.7 0.7\n    }}\n}}\n"
    );
    provide(root, &format!("shapes/{name}.material"), material.as_bytes())?;
    let vertices = shape.vertices();
    let bounds = Mesh::from(Submesh::new("", Topology::Triangles, vertices.clone())).bounds();
    let file = MeshFile::new([
        Chunk::Submesh { material: name.as_str().into(), vertices, skin: StoredSkin::None },
        Chunk::Bounds { center: bounds.center.into(), radius: bounds.radius },
    ]);
    provide(root, &format!("shapes/{name}.mesh"), &file.write().map_err(|why| why.message)?)
}

/// Gives the path of the file that has the material [`SPARKS`].
pub fn sparks(root: &Path) -> Result<String, String> {
    let pass = "lighting off\n        scene_blend src_alpha one\n        depth_write off";
    let text = format!("material \"{SPARKS}\"\n{{\n    pass\n    {{\n        {pass}\n    }}\n}}\n");
    provide(root, "shapes/sparks.material", text.as_bytes())
}

fn provide(root: &Path, path: &str, bytes: &[u8]) -> Result<String, String> {
    if !root.join(path).exists() {
        replace_file(&root.join(path), bytes)
            .map_err(|why| format!("{path}: cannot write the file: {why}"))?;
    }
    Ok(path.into())
}
