//! One character, drawn at one size.

use alloc::vec::Vec;

use bevy::math::{IVec2, UVec2};

/// How far a glyph's ink keeps from its left and right edges, in bands from bottom to top and in
/// quarters of a pixel. Zero means no kerning.
pub(crate) type Margins = [[u8; 8]; 2];

#[derive(Default)]
pub(crate) struct Bitmap {
    /// The top left, from the start of the character on the baseline. Y is down.
    pub corner: IVec2,
    pub size: UVec2,
    /// Top row first.
    pub coverage: Vec<u8>,
    /// To the start of the next character.
    pub advance: f32,
    pub margins: Margins,
}
