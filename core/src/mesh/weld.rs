//! Finds the vertices of a triangle list that are the same.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hasher};

use bytemuck::bytes_of;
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
        let bits = |at: u32| {
            let shapes = shapes.iter().map(move |shape| bytes_of(&shape[at as usize]));
            shapes.chain(skin.get(at as usize).map(bytes_of))
        };
        let state = DefaultHashBuilder::default();
        let hash = |at: u32| {
            let mut hasher = state.build_hasher();
            bits(at).for_each(|part| hasher.write(part));
            hasher.finish()
        };
        let mut table = HashTable::<u32>::with_capacity(count);
        let mut kept = Vec::new();
        let mut indices = Vec::with_capacity(count);
        for at in 0..count as u32 {
            let same = |&index: &u32| bits(kept[index as usize]).eq(bits(at));
            let entry = table.entry(hash(at), same, |&index| hash(kept[index as usize]));
            let index = *entry.or_insert(kept.len() as u32).get();
            if index as usize == kept.len() {
                kept.push(at);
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
