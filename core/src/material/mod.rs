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
pub use pass::{AlphaTest, Compare, Cull, Fog, Pass, Tracking};
pub use texture_unit::{Address, ColorMode, ColorOp, Filter, Mapping, TextureUnit};

use crate::Parsed;
use crate::text::{Inspection, Reader, normalized};

/// The most materials in a file.
pub const MAX_MATERIALS: usize = 1 << 16;
/// The most passes in a material.
pub const MAX_PASSES: usize = 64;
/// The most texture units in a pass.
pub const MAX_TEXTURE_UNITS: usize = 8;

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
}

impl Material {
    /// A material of these passes.
    pub fn new(name: impl Into<String>, passes: impl IntoIterator<Item = Pass>) -> Self {
        Self { name: normalized(&name.into()).into_owned(), passes: passes.into_iter().collect() }
    }

    /// The index of the first pass that blends, or the number of passes if none does.
    ///
    /// The passes from this one on are all queued as blended, which keeps them in order.
    pub fn first_blended_pass(&self) -> usize {
        self.passes.iter().take_while(|pass| pass.blend.is_none()).count()
    }
}
