//! What a file refers to, for tools that check a whole project.

use alloc::string::String;
use alloc::vec::Vec;

use crate::{Diagnostic, Parsed, Place};

/// What a [`Reference`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ReferenceKind {
    /// The path of a `.tex` file.
    Texture,
    /// The base path of six `.tex` files.
    CubeTexture,
    /// The name of a program: a WGSL file, or one that the application registers.
    GpuProgram,
    /// The path of a `.mesh` file to draw.
    Mesh,
    /// The path of a `.mesh` file to collide with.
    CollisionMesh,
    /// The path of a `.material` file.
    MaterialFile,
    /// The name of a material.
    Material,
    /// The name of one of a mesh's animations.
    Animation,
    /// The index of one of a mesh's submeshes, in decimal.
    Submesh,
    /// The path of a sound to hold in memory.
    Sound,
    /// The path of a sound to stream.
    StreamedSound,
    /// The name of a marker in one of a mesh's animations.
    Marker,
}

/// A place in a file that names something outside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reference {
    /// What sort of thing it names.
    pub kind: ReferenceKind,
    /// A clean path, or a name in NFC.
    pub name: String,
    /// Where the name is.
    pub place: Place,
    /// For a texture or a program, the name of its material. For a material, an animation, a marker
    /// or a submesh, the mesh path of its entity. `None` for other kinds, for the material of
    /// particles, or if that has an error.
    pub owner: Option<String>,
}

/// The outcome of reading a file, with what only a checking tool needs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Inspection<T> {
    /// What `read` gives.
    pub parsed: Parsed<T>,
    /// What the file refers to, in file order. A file with errors has them too.
    pub references: Vec<Reference>,
    /// Warnings about what a PSP cannot draw as written, in file order: at most
    /// [`MAX_DIAGNOSTICS`](super::MAX_DIAGNOSTICS).
    pub psp: Vec<Diagnostic>,
    /// Where each statement starts, in file order, and its keyword. An unknown one has `""`.
    #[doc(hidden)]
    pub statements: Vec<(usize, &'static str)>,
}
