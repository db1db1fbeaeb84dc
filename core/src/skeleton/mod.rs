//! `.skeleton` files: the bones of a skinned mesh, and its animations.
//!
//! Values are as stored, so in Blender's axes, with +Z up.

mod bind;
mod read;
mod read_animation;
mod read_bones;
mod write;

use alloc::string::String;
use alloc::vec::Vec;

use glam::Mat4;

use crate::Parsed;
use crate::text::{Reader, normalized};

/// The most bones in a skeleton, and so the most tracks in an animation.
pub const MAX_BONES: usize = 1 << 16;
/// The most animations in a file.
pub const MAX_ANIMATIONS: usize = 1 << 16;
/// The most keys in a file, over all its animations.
pub const MAX_KEYS: usize = 1 << 22;

/// What a `.skeleton` file holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SkeletonFile {
    /// By the index that vertices use. They form one or more trees, but a parent may come after
    /// its children.
    pub bones: Vec<Bone>,
    /// In file order. No two have the same name.
    pub animations: Vec<Animation>,
}

impl SkeletonFile {
    /// A file of these bones and animations.
    pub fn new(
        bones: impl IntoIterator<Item = Bone>,
        animations: impl IntoIterator<Item = Animation>,
    ) -> Self {
        Self { bones: bones.into_iter().collect(), animations: animations.into_iter().collect() }
    }

    /// Reads a file in any of the encodings that editors save.
    pub fn read(bytes: &[u8]) -> Parsed<Self> {
        Reader::read(bytes, read::GRAMMAR, read::file)
    }

    /// The canonical text. Any value that [`read`](Self::read) can give reads back equal.
    pub fn write(&self) -> String {
        write::file(self)
    }
}

/// One joint, at rest.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// In NFC. It need not be unique.
    pub name: String,
    /// An index into the bones, or `None` for a root.
    pub parent: Option<usize>,
    /// Its transform relative to its parent.
    pub local: Mat4,
    /// The inverse of its transform in model space.
    pub inverse_model: Mat4,
}

impl Bone {
    /// A bone with all its fields.
    pub fn new(name: &str, parent: Option<usize>, local: Mat4, inverse_model: Mat4) -> Self {
        Self { name: normalized(name).into_owned(), parent, local, inverse_model }
    }
}

/// One clip.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Animation {
    /// In NFC.
    pub name: String,
    /// In seconds, 0 or more.
    pub length: f32,
    /// In file order, with at most one for each bone.
    pub tracks: Vec<Track>,
    /// In file order.
    pub markers: Vec<Marker>,
}

/// A named moment of an animation, such as a footstep.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    /// In NFC. It need not be unique.
    pub name: String,
    /// In seconds.
    pub time: f32,
}

impl Animation {
    /// An animation of these tracks.
    pub fn new(name: &str, length: f32, tracks: impl IntoIterator<Item = Track>) -> Self {
        Self {
            name: normalized(name).into_owned(),
            length,
            tracks: tracks.into_iter().collect(),
            markers: Vec::new(),
        }
    }
}

/// The keys of one bone.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Track {
    /// The index of the bone that it drives.
    pub bone: usize,
    /// The name that the file gives it, in NFC: normally that of its bone.
    pub bone_name: String,
    /// As stored. There may be none, and the Blender add-on can leave every time at 0.
    pub keys: Vec<Key>,
}

impl Track {
    /// A track for the bone of this index and name.
    pub fn new(bone: usize, bone_name: &str, keys: impl IntoIterator<Item = Key>) -> Self {
        let bone_name = normalized(bone_name).into_owned();
        Self { bone, bone_name, keys: keys.into_iter().collect() }
    }
}

/// The pose of one bone at one time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Key {
    /// In seconds.
    pub time: f32,
    /// The change from rest: the bone's transform is [`Bone::local`] times this.
    pub local: Mat4,
}
