//! Geometry, and the `.mesh` files that hold it.
//!
//! A [`MeshFile`] is a file as it was written. A [`Mesh`] is what gets drawn: indexed, Y-up and
//! with normals.
//!
//! ```
//! use chrysalis_core::mesh::{Mesh, Submesh, Topology, Vertex};
//!
//! let corners = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 2.0, 0.0]].map(Vertex::new);
//! let mesh = Mesh::from(Submesh::new("stone", Topology::Triangles, corners.to_vec()));
//! assert_eq!(mesh.bounds().center.to_array(), [1.0, 1.0, 0.0]);
//! ```

mod assemble;
mod bounds;
mod file;
mod influences;
mod normals;
mod submesh;
mod validate;
mod vertex;
mod weld;

use alloc::string::String;
use alloc::vec::Vec;

pub use bounds::Bounds;
pub use file::{Chunk, IndexedWeights, MeshFile, StoredName, StoredSkin};
pub use influences::Influences;
pub use submesh::{MorphKey, Submesh, Topology};
pub use vertex::Vertex;

use crate::Parsed;
use crate::psp::CookedMesh;

/// The largest `.mesh` file, in bytes. This is also what limits the number of vertices.
pub const MAX_FILE_SIZE: usize = 1 << 30;
/// The most chunks in a file. Each submesh and each morph key is one.
pub const MAX_CHUNKS: usize = 1 << 18;
/// The most bones that the skin data of a file can refer to.
pub const MAX_BONES: usize = 1024;

/// Geometry that is ready to be drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The parts, in file order. Empty ones keep their place.
    pub submeshes: Vec<Submesh>,
    /// The path of the `.skeleton` file exactly as stored, so it still needs cleaning.
    pub skeleton: Option<String>,
    /// The length of the morph animation in seconds, if there is one.
    pub morph_length: Option<f32>,
    /// On the PSP, what holds the vertices and indices of a mesh that only the engine uses.
    pub(crate) cooked: Option<CookedMesh>,
}

impl Mesh {
    /// The name of a morph animation, which has none in the file.
    pub const MORPH_NAME: &str = "default";

    /// A mesh without a skeleton or an animation.
    pub fn new(submeshes: impl IntoIterator<Item = Submesh>) -> Self {
        Self { submeshes: submeshes.into_iter().collect(), ..Self::default() }
    }

    /// Reads a `.mesh` file of any revision: [`MeshFile::read`], then [`Mesh::from_file`].
    pub fn read(bytes: &[u8]) -> Parsed<Self> {
        let Parsed { value, mut diagnostics } = MeshFile::read(bytes);
        let value = value.and_then(|file| {
            let mesh = Self::from_file(&file);
            diagnostics.extend(mesh.diagnostics);
            mesh.value
        });
        Parsed { value, diagnostics }
    }
}

/// What the engine's plugins use, since a mesh from a PSP's pack has its vertices elsewhere.
#[doc(hidden)]
impl Mesh {
    /// The bytes that hold its vertices and indices, if its submeshes don't.
    pub fn cooked(&self) -> Option<&CookedMesh> {
        self.cooked.as_ref()
    }

    /// Whether a submesh has anything to draw.
    pub fn draws(&self, submesh: usize) -> bool {
        match &self.cooked {
            Some(cooked) => {
                cooked.parts().get(submesh).is_some_and(|part| cooked.batches(part).len() > 0)
            }
            None => self.submeshes.get(submesh).is_some_and(|own| !own.vertices.is_empty()),
        }
    }
}

impl From<Submesh> for Mesh {
    fn from(submesh: Submesh) -> Self {
        Self::new([submesh])
    }
}
