//! What, besides their appearance, objects must have in common to share a draw.

use super::ObjectRecord;

/// How an object differs from its mesh as stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant {
    /// It has bone matrices in the palette.
    pub skinned: bool,
    /// It has morph keys in the palette.
    pub morphed: bool,
    /// Its transform turns its winding round.
    pub mirrored: bool,
    /// Some of the draw's objects look up shadow maps. It does not split a batch.
    pub receives: bool,
    /// Its mesh is drawn once for each of its [`Billboards`](super::Billboards). Only such objects
    /// have that mesh.
    pub billboards: bool,
}

impl Variant {
    /// The number of batches for each appearance.
    pub(crate) const COUNT: usize = 8;

    pub(crate) fn batch(self, appearance: usize) -> usize {
        appearance * Self::COUNT
            + usize::from(self.skinned) * 4
            + usize::from(self.morphed) * 2
            + usize::from(self.mirrored)
    }

    /// `flags` are those of its objects together.
    pub(crate) fn of_batch(batch: usize, flags: u32) -> Self {
        Self {
            skinned: batch & 4 != 0,
            morphed: batch & 2 != 0,
            mirrored: batch & 1 != 0,
            receives: flags & ObjectRecord::RECEIVES != 0,
            billboards: flags & ObjectRecord::BILLBOARDS != 0,
        }
    }
}
