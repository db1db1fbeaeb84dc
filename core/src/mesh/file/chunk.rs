//! The six kinds of chunk, and how each revision lays them out.

use alloc::vec::Vec;

use super::words::VERTEX_SIZE;
use super::{StoredName, StoredSkin};
use crate::mesh::Vertex;

/// One record of a mesh file. What an old revision lacks is filled in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Chunk {
    /// A triangle list.
    Submesh {
        /// The name of the material. Empty before revision 3.
        material: StoredName,
        /// Three for each triangle, or none if morph keys supply them. Z-up if skinned.
        vertices: Vec<Vertex>,
        /// The bone weights of those vertices.
        skin: StoredSkin,
    },
    /// The sphere that the exporter measured. It often misses part of the mesh.
    Bounds {
        /// The origin before revision 6.
        center: [f32; 3],
        /// The radius.
        radius: f32,
    },
    /// The start of the morph animation.
    MorphAnimation {
        /// In seconds.
        length: f32,
    },
    /// The start of the keys of one submesh.
    MorphTrack {
        /// Which submesh, from 0. In revision 1, the track's own number.
        submesh: u8,
    },
    /// One shape of the latest track.
    MorphKey {
        /// In seconds.
        time: f32,
        /// The whole triangle list at that time.
        vertices: Vec<Vertex>,
    },
    /// The link to a skeleton.
    Skeleton {
        /// From the asset root, as the exporter spelled it.
        path: StoredName,
    },
}

/// The kinds of chunk, numbered by their tags in the current revision.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tag {
    Submesh = 1,
    Bounds,
    Animation,
    Track,
    Key,
    Skeleton,
}

/// What tells the revisions apart.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The kind of tag 1, of tag 2, and so on.
    pub tags: &'static [Tag],
    pub has_track_index: bool,
    pub has_material: bool,
    pub has_stride: bool,
    pub has_center: bool,
}

impl Layout {
    pub fn of(revision: u8) -> Self {
        use Tag::*;
        Self {
            tags: match revision {
                ..=3 => &[Submesh, Animation, Track, Key],
                4 => &[Submesh, Bounds, Animation, Track, Key],
                5.. => &[Submesh, Bounds, Animation, Track, Key, Skeleton],
            },
            has_track_index: revision >= 2,
            has_material: revision >= 3,
            has_stride: revision >= 5,
            has_center: revision >= 6,
        }
    }
}

impl Chunk {
    /// The bytes that it takes in a file of `revision`, with its tag.
    pub(in crate::mesh) fn stored_size(&self, revision: u8) -> usize {
        let layout = Layout::of(revision);
        let size_if = |present, size| if present { size } else { 0 };
        let run = |count: usize, stride| 4 + size_if(layout.has_stride, 4) + count * stride;
        1 + match self {
            Self::Submesh { material, vertices, skin } => {
                size_if(layout.has_material, 1 + material.as_bytes().len())
                    + run(vertices.len(), skin.stride())
            }
            Self::Bounds { .. } => size_if(layout.has_center, 12) + 4,
            Self::MorphAnimation { .. } => 4,
            Self::MorphTrack { .. } => size_if(layout.has_track_index, 1),
            Self::MorphKey { vertices, .. } => 4 + run(vertices.len(), VERTEX_SIZE),
            Self::Skeleton { path } => 1 + path.as_bytes().len(),
        }
    }

    /// The vertices of a submesh or a morph key. Other chunks have none.
    pub fn vertices(&self) -> &[Vertex] {
        match self {
            Self::Submesh { vertices, .. } | Self::MorphKey { vertices, .. } => vertices,
            _ => &[],
        }
    }
}
