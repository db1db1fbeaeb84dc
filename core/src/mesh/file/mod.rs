//! A `.mesh` file as it was written.

mod chunk;
mod detect;
mod name;
mod positions;
mod scan;
mod skin;
mod words;
mod write;

use alloc::format;
use alloc::vec::Vec;

pub use chunk::Chunk;
pub use name::StoredName;
pub use skin::{IndexedWeights, StoredSkin};

use super::MAX_FILE_SIZE;
use crate::{Diagnostic, Parsed, Place};

/// Everything that a `.mesh` file holds, in either of the two formats that share the extension.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MeshFile {
    /// An ordinary mesh.
    Chunks {
        /// The layout that it was read in, from 1 to [`MeshFile::CURRENT_REVISION`].
        revision: u8,
        /// The chunks in file order.
        chunks: Vec<Chunk>,
    },
    /// Bare triangles, meant for collision.
    Positions {
        /// The stored box, as `[min x, min y, max z]` and `[max x, max y, min z]`. Older files
        /// have none, and it may miss the triangles.
        corners: Option<[[f32; 3]; 2]>,
        /// Three corners for each triangle, Y-up.
        positions: Vec<[f32; 3]>,
    },
}

impl MeshFile {
    /// The revision that [`MeshFile::write`] writes.
    pub const CURRENT_REVISION: u8 = 6;

    /// A file of the current revision.
    pub fn new(chunks: impl IntoIterator<Item = Chunk>) -> Self {
        Self::Chunks { revision: Self::CURRENT_REVISION, chunks: chunks.into_iter().collect() }
    }

    /// Works out the format and revision of a file, and reads it.
    ///
    /// Only the layout is checked. Whether the chunks fit together is for
    /// [`Mesh::from_file`](super::Mesh::from_file) to say, so that tools can show a faulty file.
    pub fn read(bytes: &[u8]) -> Parsed<Self> {
        if bytes.is_empty() {
            let fault = Diagnostic::error("empty-file", Place::Byte(0), "the file is empty");
            return Parsed::refused(fault.with_hint("export it again"));
        }
        match check_size(bytes.len()).and_then(|()| detect::read(bytes)) {
            Ok(file) => Parsed::new(file, Vec::new()),
            Err(fault) => Parsed::refused(fault),
        }
    }
}

fn check_size(size: usize) -> Result<(), Diagnostic> {
    if size <= MAX_FILE_SIZE {
        return Ok(());
    }
    let message = format!("the mesh is larger than the limit of {MAX_FILE_SIZE} bytes");
    Err(Diagnostic::error("over-limit", Place::File, message).with_hint("split it into several"))
}
