//! From pieces to the bytes of a `.mesh`.

use std::collections::HashMap;

use chrysalis_core::mesh::{Chunk, IndexedWeights, MAX_FILE_SIZE, MeshFile, StoredSkin, Vertex};
use chrysalis_core::{Diagnostic, Place};
use glam::Vec3;

use super::geometry::{Piece, extent};
use super::materials::Materials;

/// A triangle list, which is all that the file holds.
#[derive(Default)]
pub struct Listed {
    pub material: String,
    pub vertices: Vec<Vertex>,
    skin: Vec<IndexedWeights>,
}

/// One list for each material, in the order of their first use.
pub fn by_material(pieces: Vec<Piece>, materials: &mut Materials) -> Vec<Listed> {
    let (mut lists, mut places) = (Vec::<Listed>::new(), HashMap::new());
    for mut piece in pieces {
        let material = materials.dress(&mut piece);
        let place = *places.entry(material.clone()).or_insert_with(|| {
            lists.push(Listed { material, ..Listed::default() });
            lists.len() - 1
        });
        let corners = piece.triangles.as_flattened().iter().map(|&corner| corner as usize);
        lists[place].vertices.extend(corners.clone().map(|corner| piece.vertices[corner]));
        lists[place].skin.extend(corners.filter_map(|corner| piece.skin.get(corner)));
    }
    lists
}

/// Refuses, before the memory is spent, what could not be written.
pub fn check_size(triangles: usize, bytes_a_vertex: usize) -> Result<(), Diagnostic> {
    if triangles.saturating_mul(3 * bytes_a_vertex) <= MAX_FILE_SIZE {
        return Ok(());
    }
    let cause = format!(
        "{triangles} triangles, counted in each morph key, are more than the 1 GiB of a .mesh file"
    );
    Err(Diagnostic::error("over-limit", Place::File, cause)
        .with_hint("import it as a level, or use fewer keys"))
}

/// Still, or with a `skeleton` skinned, and then stored with +Z up.
pub fn plain(
    pieces: Vec<Piece>,
    materials: &mut Materials,
    skeleton: Option<&str>,
) -> Result<Vec<u8>, Diagnostic> {
    let mut chunks = Vec::new();
    for Listed { material, mut vertices, skin } in by_material(pieces, materials) {
        for vertex in vertices.iter_mut().filter(|_| skeleton.is_some()) {
            [vertex.position, vertex.normal] =
                [vertex.position, vertex.normal].map(|[x, y, z]| [x, -z, y]);
        }
        let skin = if skeleton.is_some() { StoredSkin::Indexed(skin) } else { StoredSkin::None };
        chunks.push(Chunk::Submesh { material: material.as_str().into(), vertices, skin });
    }
    chunks.extend(skeleton.map(|path| Chunk::Skeleton { path: path.into() }));
    write(chunks)
}

/// With bounds in front.
pub fn write(mut chunks: Vec<Chunk>) -> Result<Vec<u8>, Diagnostic> {
    let vertices = || chunks.iter().flat_map(Chunk::vertices);
    if !vertices().all(|vertex| Vec3::from(vertex.position).is_finite()) {
        return Err(Diagnostic::error(
            "not-finite",
            Place::File,
            "its transforms take a vertex past the largest number",
        ));
    }
    let [low, high] = extent(vertices());
    let center = low / 2.0 + high / 2.0;
    let radius = vertices()
        .map(|vertex| center.distance_squared(vertex.position.into()))
        .fold(0.0, f32::max)
        .sqrt();
    chunks.insert(0, Chunk::Bounds { center: center.into(), radius });
    MeshFile::new(chunks).write()
}
