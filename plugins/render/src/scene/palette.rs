//! The bone matrices and morph keys of all the models, in one array that animation writes directly.

use core::ops::Range;

use bevy::prelude::{Component, Resource, Vec4};
use chrysalis_core::pose::SkinMatrix;

use super::table::Table;

/// A model's entries in the [`Palette`]: one for each morphed submesh, whose first row is two keys
/// and the share of the second, and then one for each bone.
#[derive(Component, Default)]
pub struct Deformation {
    /// Its first entry.
    pub start: usize,
    /// Zero if it is not morphed.
    pub morphs: usize,
    /// Zero if it is not skinned.
    pub bones: usize,
    /// Its centre and radius in model space, in place of the mesh's bounds.
    pub sphere: Option<Vec4>,
    /// Whether any of the above changed in this frame. Bevy's change ticks cannot be set from
    /// several threads over plain slices.
    pub fresh: bool,
    /// Whether its entries were written in this frame.
    pub written: bool,
}

impl Deformation {
    pub(super) const NONE: Self =
        Self { start: 0, morphs: 0, bones: 0, sphere: None, fresh: false, written: false };

    /// Its entries.
    pub fn entries(&self) -> Range<usize> {
        self.start..self.start + self.morphs + self.bones
    }
}

/// Every [`Deformation`]'s entries.
#[derive(Resource, Default)]
pub struct Palette(pub(super) Table<SkinMatrix>);

impl Palette {
    /// The entries, and which of them were written in this frame.
    pub fn table(&self) -> &Table<SkinMatrix> {
        &self.0
    }

    /// This many entries, to write. Their [`Deformation`] has to say that they were.
    pub fn open(&mut self, length: usize) -> &mut [SkinMatrix] {
        self.0.unmarked(length, SkinMatrix::IDENTITY)
    }
}
