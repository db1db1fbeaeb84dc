//! Materials, and the `.material` files that hold them.
//!
//! Values are kept as they are written. Where the meaning differs from the letter, a `resolved`
//! method gives it, so that every backend draws the same.
//!
//! ```
//! use chrysalis_core::material::{Material, MaterialFile, Pass};
//!
//! let text = "material floor { pass { lighting on  texture_unit { texture floor.tex } } }";
//! let file = MaterialFile::read(text.as_bytes()).value.unwrap();
//! assert_eq!(file.materials, [Material::new("floor", [Pass::lit().with_texture("floor.tex")])]);
//! ```

mod blend;
mod lookup;
mod parameter;
mod pass;
mod read;
mod read_pass;
mod read_unit;
mod texture_unit;
mod words;
mod write;

use alloc::string::String;
use alloc::vec::Vec;

pub use blend::{Blend, BlendEquation, BlendFactor};
pub use lookup::fallback_files;
pub use parameter::{Parameters, Value, is_identifier};
pub use pass::{AlphaTest, Compare, Cull, Fog, Pass, Tracking, program_path};
pub use texture_unit::{Address, ColorMode, ColorOp, Filter, Mapping, TextureUnit};

use crate::Parsed;
use crate::text::{Inspection, Reader, normalized};

/// The most materials in a file.
pub const MAX_MATERIALS: usize = 1 << 16;
/// The most passes in a material.
pub const MAX_PASSES: usize = 64;
/// The most texture units in a pass.
pub const MAX_TEXTURE_UNITS: usize = 8;
/// The most macros in a pass, and the most parameters.
pub const MAX_PARAMETERS: usize = 256;
/// The most passes, texture units, macros and parameters that a file's materials inherit, in all.
pub const MAX_INHERITED: usize = 1 << 18;

/// What a `.material` file holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MaterialFile {
    /// In file order. No two have the same name.
    pub materials: Vec<Material>,
}

impl MaterialFile {
    /// A file of these materials.
    pub fn new(materials: impl IntoIterator<Item = Material>) -> Self {
        Self { materials: materials.into_iter().collect() }
    }

    /// Reads a file in any of the encodings that editors save.
    pub fn read(bytes: &[u8]) -> Parsed<Self> {
        Reader::read(bytes, words::GRAMMAR, read::file)
    }

    /// Reads a file, and also finds its textures, its programs and what a PSP cannot draw.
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

/// How a surface is drawn: once for each pass, in order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// What meshes call it, in NFC. Letter case matters.
    pub name: String,
    /// At most [`MAX_PASSES`].
    pub passes: Vec<Pass>,
    /// The material whose first pass casts shadows in place of this one's.
    pub shadow_caster: Option<String>,
    /// The materials that are drawn in its place on some platforms.
    pub alternatives: Alternatives,
}

/// The names of the materials that stand in for one. Their own alternatives are not followed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alternatives {
    /// On Windows, Linux and macOS.
    pub desktop: Option<String>,
    /// On Android.
    pub android: Option<String>,
    /// On the PSP, and in the PSP look.
    pub psp: Option<String>,
}

impl Material {
    /// A material of these passes.
    pub fn new(name: impl Into<String>, passes: impl IntoIterator<Item = Pass>) -> Self {
        let name = normalized(&name.into()).into_owned();
        Self { name, passes: passes.into_iter().collect(), ..Self::default() }
    }

    /// Sets a parameter in every pass that has a program.
    pub fn set_parameter(&mut self, name: &str, value: impl Into<Value>) {
        let value = value.into();
        for pass in self.passes.iter_mut().filter(|pass| pass.gpu_program.is_some()) {
            pass.parameters.set(name, value.clone());
        }
    }

    /// The index of the first pass that blends, or the number of passes if none does.
    ///
    /// The passes from this one on are all queued as blended, which keeps them in order.
    pub fn first_blended_pass(&self) -> usize {
        self.passes.iter().take_while(|pass| pass.blend.is_none()).count()
    }
}
