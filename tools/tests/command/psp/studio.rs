//! Meshes and textures that show each feature of a material.

use std::f32::consts::TAU;
use std::fmt::Write;

use bevy::math::{Vec2, Vec3, vec2, vec3};
use bevy_chrysalis::prelude::{Submesh, Texture, shapes};
use chrysalis_core::mesh::{Chunk, MeshFile, StoredSkin};
use chrysalis_core::texture::cube_face_paths;

use crate::project::Project;

pub const SUN: &str =
    "light { type directional direction 0.5 -0.6 -0.7 diffuse 0.9 0.8 0.7 specular 1 1 1 }";

/// Two plain bands, so that blending has something to work on.
const BACKDROP: &str = "
    world_settings { ambient 0.3 0.3 0.4 background 0.55 0.3 0.2 }
    camera { position 0 0 12 look_at 0 0 0 fov 30 }
    node { position 0 -5 -3 scale 10 5 1 entity { mesh card.mesh material backdrop } }";

impl Project {
    pub fn studio() -> Self {
        let project = Self::new();
        let mut painted = shapes::sphere("", 1.0, 24);
        for vertex in &mut painted.vertices {
            let [x, y, z] = vertex.normal.map(|part| (part * 127.0 + 128.0) as u8);
            vertex.color = [x, y, z, y.max(40)];
        }
        project.mesh("painted", &painted);
        project.mesh("ball", &shapes::sphere("", 1.0, 24));
        project.mesh("card", &shapes::rectangle("", Vec2::splat(2.0)));
        project.mesh("box", &shapes::cuboid("", Vec3::splat(2.0)));

        let wave = |at: f32| 0.5 + 0.5 * (at * TAU).sin();
        project.texture("smooth", 64, |at| {
            vec3(wave(at.x), at.y, wave(at.x + 2.0 * at.y)).extend(1.0).into()
        });
        project.texture("soft", 64, |at| [at.y, wave(2.0 * at.x), 0.6, wave(at.y + at.x)]);
        project.texture("cut", 64, |at| {
            [0.2, 0.9, at.x, f32::from(at.distance(Vec2::splat(0.5)) < 0.45)]
        });
        project.texture("checks", 32, |at| match (at * 4.0).as_uvec2().element_sum() % 2 {
            0 => [0.9, 0.85, 0.6, 1.0],
            _ => [0.5, 0.6, 0.8, 1.0],
        });
        for (face, path) in (0_u8..).zip(cube_face_paths("cube")) {
            project.texture(&path, 64, |at| [at.x, at.y, f32::from(face) / 5.0, 1.0]);
        }
        project
    }

    pub fn mesh(&self, name: &str, submesh: &Submesh) {
        let vertices =
            submesh.list_indices().map(|index| submesh.vertices[index as usize]).collect();
        let chunk =
            Chunk::Submesh { material: "backdrop".into(), vertices, skin: StoredSkin::None };
        self.write(&format!("assets/{name}.mesh"), MeshFile::new([chunk]).write().unwrap());
    }

    pub fn texture(&self, name: &str, side: u32, color: impl Fn(Vec2) -> [f32; 4]) {
        let texel =
            |at: u32| color((vec2((at % side) as f32, (at / side) as f32) + 0.5) / side as f32);
        let rgba = (0..side * side).flat_map(texel).map(|part| (part * 255.0).round() as u8);
        self.write(
            &format!("assets/{name}.tex"),
            Texture::from_rgba8(side, side, rgba.collect()).unwrap().write(),
        );
    }

    /// Shows a column for each material: `mesh` above, and a turned box below. A material is the
    /// settings of its passes, with `|` between them.
    #[track_caller]
    pub fn compare(&self, name: &str, (mesh, lights): (&str, &str), materials: &[&str]) {
        let mut file = String::from("material backdrop { pass { diffuse 0.2 0.5 0.7 1 } }\n");
        let mut level = format!("{BACKDROP}\n{lights}\n");
        self.write("assets/materials.material", &file);
        self.write("assets/scene.level", &level);
        let empty = self.look("assets/scene.level");

        let width = 11.0 / materials.len() as f32;
        for (index, passes) in materials.iter().enumerate() {
            _ = writeln!(
                file,
                "material m{index} {{ pass {{ {} }} }}",
                passes.replace('|', "} pass {")
            );
            let (x, size) = ((index as f32 + 0.5) * width - 5.5, (width * 0.42).min(1.4));
            let small = size * 0.6;
            _ = writeln!(
                level,
                "node {{ position {x} 1.2 0 scale {size} {size} {size} entity {{ mesh {mesh}.mesh material m{index} }} }}
                node {{ position {x} -1.6 0 orientation 0.3 0.4 0.1 0.86 scale {small} {small} {small}
                    entity {{ mesh box.mesh material m{index} }} }}"
            );
        }
        self.write("assets/materials.material", file);
        self.write("assets/scene.level", level);
        self.both(name, "assets/scene.level")
            .agree_in_columns(materials.len() as u32, |x, y| empty[(x, y)].0);
    }
}
