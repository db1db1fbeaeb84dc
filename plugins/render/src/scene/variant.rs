//! What, besides their appearance, objects must have in common to share a draw.

/// How an object differs from its mesh as stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant {
    /// It has bone matrices in the palette.
    pub skinned: bool,
    /// It has morph keys in the palette.
    pub morphed: bool,
    /// Its transform turns its winding round.
    pub mirrored: bool,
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

    pub(crate) fn of_batch(batch: usize) -> Self {
        Self { skinned: batch & 4 != 0, morphed: batch & 2 != 0, mirrored: batch & 1 != 0 }
    }
}
