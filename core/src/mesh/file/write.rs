//! Writes a mesh file.

use alloc::format;
use alloc::vec::Vec;

use super::chunk::Tag;
use super::words::{put_floats, put_vertex};
use super::{Chunk, MeshFile, StoredName, StoredSkin, check_size};
use crate::mesh::{MAX_BONES, MAX_CHUNKS, Vertex};
use crate::{Diagnostic, Place};

impl MeshFile {
    /// The bytes of the file, in the current revision or as positions only.
    ///
    /// For a file that was read in one of those layouts, they are the bytes that were read. Fails
    /// if a name is too long, a limit is passed, or the lengths of arrays disagree.
    pub fn write(&self) -> Result<Vec<u8>, Diagnostic> {
        let mut out = Vec::with_capacity(self.check_shape()?);
        match self {
            Self::Chunks { chunks, .. } => {
                chunks.iter().try_for_each(|chunk| put_chunk(&mut out, chunk))?;
            }
            Self::Positions { corners, positions } => {
                let points = corners.iter().flatten().chain(positions);
                points.for_each(|point| put_floats(&mut out, point));
            }
        }
        check_size(out.len())?;
        Ok(out)
    }

    /// Checks what reading guarantees but code can break, and gives the size in its own revision.
    pub(in crate::mesh) fn check_shape(&self) -> Result<usize, Diagnostic> {
        let size = match self {
            Self::Chunks { chunks, .. } if chunks.len() > MAX_CHUNKS => {
                let message = format!("the file has more than the limit of {MAX_CHUNKS} chunks");
                return Err(Diagnostic::error("over-limit", Place::File, message));
            }
            Self::Chunks { revision, chunks } => {
                chunks.iter().try_for_each(check_skin)?;
                let sizes = chunks.iter().map(|chunk| chunk.stored_size(*revision));
                sizes.fold(0, usize::saturating_add)
            }
            Self::Positions { positions, .. } if !positions.len().is_multiple_of(3) => {
                let message = format!("{} positions are not whole triangles", positions.len());
                return Err(Diagnostic::error("incomplete-triangle", Place::File, message));
            }
            Self::Positions { corners, positions } => {
                size_of_val(corners.as_slice()) + size_of_val(positions.as_slice())
            }
        };
        check_size(size).map(|()| size)
    }
}

fn check_skin(chunk: &Chunk) -> Result<(), Diagnostic> {
    let Chunk::Submesh { material, vertices, skin } = chunk else { return Ok(()) };
    let count = vertices.len();
    let fits = match skin {
        StoredSkin::None => true,
        StoredSkin::Indexed(all) => all.len() == count,
        StoredSkin::Dense { bones, .. } if *bones > MAX_BONES => {
            let message = format!("{bones} bones are more than the limit of {MAX_BONES}");
            return Err(Diagnostic::error("over-limit", Place::File, message));
        }
        StoredSkin::Dense { bones, weights } => {
            *bones > 0 && count.checked_mul(*bones) == Some(weights.len())
        }
    };
    if fits {
        return Ok(());
    }
    let message = format!("the weights of submesh \"{material}\" do not fit its {count} vertices");
    Err(Diagnostic::error("unequal-skin", Place::File, message))
}

fn put_chunk(out: &mut Vec<u8>, chunk: &Chunk) -> Result<(), Diagnostic> {
    match chunk {
        Chunk::Submesh { material, vertices, skin } => {
            out.push(Tag::Submesh as u8);
            put_name(out, material)?;
            put_vertices(out, vertices, skin);
        }
        &Chunk::Bounds { center: [x, y, z], radius } => {
            out.push(Tag::Bounds as u8);
            put_floats(out, &[x, y, z, radius]);
        }
        &Chunk::MorphAnimation { length } => {
            out.push(Tag::Animation as u8);
            put_floats(out, &[length]);
        }
        &Chunk::MorphTrack { submesh } => out.extend([Tag::Track as u8, submesh]),
        Chunk::MorphKey { time, vertices } => {
            out.push(Tag::Key as u8);
            put_floats(out, &[*time]);
            put_vertices(out, vertices, &StoredSkin::None);
        }
        Chunk::Skeleton { path } => {
            out.push(Tag::Skeleton as u8);
            put_name(out, path)?;
        }
    }
    Ok(())
}

fn put_name(out: &mut Vec<u8>, name: &StoredName) -> Result<(), Diagnostic> {
    let bytes = name.as_bytes();
    out.push(u8::try_from(bytes.len()).map_err(|_| {
        let message = format!("\"{name}\" takes {} bytes, and the limit is 255", bytes.len());
        Diagnostic::error("over-limit", Place::File, message).with_hint("shorten it")
    })?);
    out.extend(bytes);
    Ok(())
}

fn put_vertices(out: &mut Vec<u8>, vertices: &[Vertex], skin: &StoredSkin) {
    // The limit on the file's size keeps both within 32 bits.
    out.extend((vertices.len() as u32).to_le_bytes());
    out.extend((skin.stride() as u32).to_le_bytes());
    for (at, vertex) in vertices.iter().enumerate() {
        skin.put(out, at);
        put_vertex(out, vertex);
    }
}
