//! Finds the vertices of a triangle list that are the same.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hasher};

use bytemuck::{bytes_of, pod_read_unaligned};
use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Influences, Vertex};

/// Which vertices of a list are kept, and which of those stands in for each.
pub(super) struct Weld {
    /// The place in the list of each kept vertex, in order of first use.
    kept: Vec<u32>,
    /// An index into the kept vertices for each vertex of the list.
    pub indices: Vec<u32>,
}

impl Weld {
    /// Joins vertices that have the same bits in every shape and in `skin`.
    ///
    /// The shapes must be equally long, and `skin` as long or empty.
    pub fn new(shapes: &[&[Vertex]], skin: &[Influences]) -> Self {
        let count = shapes.first().map_or(0, |shape| shape.len());
        let state = DefaultHashBuilder::default();
        let hash = |at: usize| {
            let mut hasher = state.build_hasher();
            for shape in shapes {
                let (most, rest) = bytes_of(&shape[at]).split_at(32);
                let [low, high]: [u128; 2] = pod_read_unaligned(most);
                hasher.write_u128(low);
                hasher.write_u128(high);
                hasher.write_u32(pod_read_unaligned(rest));
            }
            if let Some(own) = skin.get(at) {
                hasher.write(bytes_of(own));
            }
            hasher.finish()
        };
        let alike = |a: usize, b: usize| {
            shapes.iter().all(|shape| bytes_of(&shape[a]) == bytes_of(&shape[b]))
                && (skin.is_empty() || bytes_of(&skin[a]) == bytes_of(&skin[b]))
        };
        // A smooth surface has a sixth as many, and a small table stays in the cache.
        let mut table = HashTable::<u32>::with_capacity(count / 3);
        let mut kept = Vec::<u32>::new();
        let mut indices = Vec::with_capacity(count);
        for at in 0..count {
            let first_use = |&index: &u32| kept[index as usize] as usize;
            let entry =
                table.entry(hash(at), |own| alike(first_use(own), at), |own| hash(first_use(own)));
            let index = *entry.or_insert(kept.len() as u32).get();
            if index as usize == kept.len() {
                kept.push(at as u32);
            }
            indices.push(index);
        }
        Self { kept, indices }
    }

    /// The entries of a per-vertex array that belong to kept vertices. An empty array stays empty.
    pub fn pick<T: Copy>(&self, all: &[T]) -> Vec<T> {
        if all.is_empty() {
            return Vec::new();
        }
        self.kept.iter().map(|&at| all[at as usize]).collect()
    }
}
