//! The bone weights in front of each vertex, and how their two layouts are told apart.

use alloc::vec::Vec;

use super::words::{VERTEX_SIZE, floats, integers, put_floats, words};

const INDEXED_STRIDE: usize = VERTEX_SIZE + size_of::<IndexedWeights>();

/// The bone weights of a submesh, as stored.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum StoredSkin {
    /// The submesh is not skinned.
    #[default]
    None,
    /// Four bones for each vertex: the layout for desktop and Android.
    Indexed(Vec<IndexedWeights>),
    /// A weight for every bone of the skeleton: the layout for the PSP.
    Dense {
        /// The number of weights that each vertex has, at least 1.
        bones: usize,
        /// The weights of the first vertex, then those of the second, and so on.
        weights: Vec<f32>,
    },
}

/// The bones of one vertex in the indexed layout. An unused slot has weight 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct IndexedWeights {
    /// The share of each bone. They need not sum to 1.
    pub weights: [f32; 4],
    /// Indices into the skeleton.
    pub bones: [u32; 4],
}

impl StoredSkin {
    /// The bytes that a vertex takes in the file, with its weights.
    pub fn stride(&self) -> usize {
        match self {
            Self::None => VERTEX_SIZE,
            Self::Indexed(_) => INDEXED_STRIDE,
            Self::Dense { bones, .. } => bones.saturating_mul(4).saturating_add(VERTEX_SIZE),
        }
    }

    /// Takes the weights out of whole vertex records of a valid `stride`.
    pub(super) fn read(records: &[u8], stride: usize) -> Self {
        let fronts = records.chunks_exact(stride).map(|record| &record[..stride - VERTEX_SIZE]);
        if stride == VERTEX_SIZE {
            Self::None
        } else if stride == INDEXED_STRIDE && is_indexed(fronts.clone()) {
            let read = |front| IndexedWeights {
                weights: floats(front),
                bones: integers::<4>(&front[16..]),
            };
            Self::Indexed(fronts.map(read).collect())
        } else {
            let weights = fronts.flat_map(words).map(f32::from_bits).collect();
            Self::Dense { bones: (stride - VERTEX_SIZE) / 4, weights }
        }
    }

    pub(super) fn put(&self, out: &mut Vec<u8>, vertex: usize) {
        match self {
            Self::None => {}
            Self::Indexed(all) => {
                put_floats(out, &all[vertex].weights);
                out.extend(all[vertex].bones.iter().flat_map(|bone| bone.to_le_bytes()));
            }
            Self::Dense { bones, weights } => put_floats(out, &weights[vertex * bones..][..*bones]),
        }
    }
}

/// Whether 32-byte fronts end in four bone indices, rather than in the weights of bones 4 to 7.
fn is_indexed<'a>(mut fronts: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    match fronts.clone().flat_map(|front| words(&front[16..])).max() {
        // Read as a float an index is subnormal, which no weight is.
        Some(largest @ 1..) => largest < f32::MIN_POSITIVE.to_bits(),
        // No vertex lists bone 0 twice, so a second weight means dense. Without one, both
        // layouts say the same.
        _ => fronts.all(|front| floats::<3>(&front[4..]) == [0.0; 3]),
    }
}
