//! Decides which layout a file has. Nothing in the file says so, and a damaged file of one layout
//! can have just the size of a whole file of another.

use super::chunk::Layout;
use super::scan::{Attempt, attempt};
use super::{Chunk, MeshFile, positions};
use crate::Diagnostic;
use crate::mesh::Vertex;

pub(super) fn read(bytes: &[u8]) -> Result<MeshFile, Diagnostic> {
    let current = attempt(bytes, MeshFile::CURRENT_REVISION);
    let fault = match current.outcome {
        Ok(chunks) => return Ok(MeshFile::new(chunks)),
        Err(fault) => fault,
    };
    let mut has_stride = current.credible;
    let mut closest: Option<(usize, Diagnostic)> = None;
    for revision in (1..MeshFile::CURRENT_REVISION).rev() {
        // A valid stride rules out every layout that has none.
        let needs_stride = Layout::of(revision).has_stride;
        if has_stride && !needs_stride {
            break;
        }
        let Attempt { outcome, credible, reached } = attempt(bytes, revision);
        has_stride |= credible && needs_stride;
        match outcome {
            Ok(chunks) if is_believable(&chunks, revision) => {
                return Ok(MeshFile::Chunks { revision: settle_tie(&chunks, revision), chunks });
            }
            Err(own) if credible && closest.as_ref().is_none_or(|(best, _)| reached > *best) => {
                closest = Some((reached, own));
            }
            _ => {}
        }
    }
    if current.credible {
        return Err(fault);
    }
    match (positions::read(bytes), closest) {
        (Some(Ok(file)), _) => Ok(file),
        (_, Some((_, fault))) | (Some(Err(fault)), None) => Err(fault),
        (None, None) => Err(fault),
    }
}

/// Whether chunks that end exactly with the file are what an old tool would have written.
fn is_believable(chunks: &[Chunk], revision: u8) -> bool {
    let sound = |(at, chunk): (usize, &Chunk)| match chunk {
        Chunk::Submesh { material, .. } => !material.as_bytes().contains(&0),
        &Chunk::Bounds { radius, .. } if revision == 5 && at > 0 => {
            at + 1 == chunks.len() && is_radius(radius, chunks[at - 1].vertices())
        }
        _ => true,
    };
    chunks.iter().any(|chunk| !chunk.vertices().is_empty()) && chunks.iter().enumerate().all(sound)
}

/// Whether the number that ends a file is a radius. A current file that ends in its bounds and has
/// lost 12 bytes looks like revision 5, with the centre's X for a radius. That is the centre of a
/// box around the origin and the last key, so it is at most half of the largest X.
fn is_radius(value: f32, last_key: &[Vertex]) -> bool {
    let largest = last_key.iter().map(|vertex| vertex.position[0]).fold(0.0, f32::max);
    // A little over a half, for the exporter's rounding.
    value > largest * 0.50001
}

/// A file of nothing but submeshes reads the same in two revisions. This names the likelier one.
fn settle_tie(chunks: &[Chunk], revision: u8) -> u8 {
    let tied = chunks.iter().all(|chunk| matches!(chunk, Chunk::Submesh { .. }));
    let mut vertices = chunks.iter().flat_map(Chunk::vertices);
    match revision {
        // The tools of revision 4 wrote bounds.
        4 if tied => 3,
        2 if tied && vertices.all(|vertex| vertex.normal == [0.0; 3]) => 1,
        _ => revision,
    }
}
