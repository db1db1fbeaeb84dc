//! `.level` files: a tree of nodes with meshes on them, lights, cameras and settings.
//!
//! ```
//! use chrysalis_core::level::LevelFile;
//!
//! let text = r#"node "crate" { position 0 1 0  entity { mesh props/crate.mesh } }"#;
//! let level = LevelFile::read(text.as_bytes()).value.unwrap();
//! assert_eq!(level.nodes[0].entities[0].mesh, "props/crate.mesh");
//! ```

mod camera;
mod color;
mod component;
mod direction;
mod light;
mod node;
mod particles;
mod read;
mod read_camera;
mod read_light;
mod read_node;
mod read_sound;
mod sound;
mod trigger;
mod words;
mod write;
mod write_sound;

use alloc::string::String;
use alloc::vec::Vec;

use glam::{Vec3, Vec4};

pub use camera::Camera;
pub use component::{Component, Value, Word};
pub use light::{Light, LightKind};
pub use node::{AnimationState, Entity, Node, SubmeshOverride};
pub use particles::Particles;
pub use sound::Sound;

use crate::Parsed;
use crate::text::{Inspection, Reader};

/// The most nodes, entities, lights and cameras in a level, all together.
pub const MAX_OBJECTS: usize = 1 << 22;
/// The highest index that `submesh` takes.
pub const MAX_SUBMESH_INDEX: usize = 1 << 20;

/// What a `.level` file holds. Colours are display-encoded.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelFile {
    /// The `world_settings` block.
    pub world: WorldSettings,
    /// The paths of `.material` files, in the order in which they are searched.
    pub materials: Vec<String>,
    /// The top-level nodes: normally one.
    pub nodes: Vec<Node>,
    /// In file order.
    pub lights: Vec<Light>,
    /// In file order.
    pub cameras: Vec<Camera>,
    /// Those that are not in an entity, in file order.
    pub sounds: Vec<Sound>,
    /// The paths of `.mesh` files to collide with.
    pub collision: Vec<String>,
    /// The `game` block.
    pub game: Game,
}

impl LevelFile {
    /// Reads a file in any of the encodings that editors save.
    pub fn read(bytes: &[u8]) -> Parsed<Self> {
        Reader::read(bytes, words::GRAMMAR, read::file)
    }

    /// Reads a file, and also finds what it refers to.
    pub fn inspect(bytes: &[u8]) -> Inspection<Self> {
        Reader::inspect(bytes, words::GRAMMAR, read::file)
    }

    /// The canonical text, without the settings that have their default.
    ///
    /// Any value that [`read`](Self::read) can give reads back equal.
    pub fn write(&self) -> String {
        write::file(self)
    }
}

/// The settings of a whole scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldSettings {
    /// No shadows by default.
    pub shadow_technique: ShadowTechnique,
    /// Multiplies a light in its shadow. Mid grey by default.
    pub shadow_color: Vec4,
    /// The light that reaches everything. Black by default.
    pub ambient: Vec3,
    /// What shows where nothing is drawn. Black by default.
    pub background: Vec3,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self {
            shadow_technique: ShadowTechnique::None,
            shadow_color: Vec3::splat(128.0 / 255.0).extend(1.0),
            ambient: Vec3::ZERO,
            background: Vec3::ZERO,
        }
    }
}

/// How shadows are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ShadowTechnique {
    /// They are not.
    #[default]
    None,
    /// Through a texture that is drawn from the light.
    Texture,
}

/// How play begins.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Game {
    /// Where the player starts.
    pub spawn_point: Vec3,
    /// How fast the player moves at the start.
    pub spawn_velocity: Vec3,
}
