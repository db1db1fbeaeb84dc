//! How a pass combines with what is already drawn.

use glam::Vec3;

/// The two factors of `scene_blend`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    /// Multiplies the colour of the pass.
    pub source: BlendFactor,
    /// Multiplies the colour that is already there.
    pub destination: BlendFactor,
}

impl Blend {
    /// The factors in the meaning that graphics APIs give them.
    ///
    /// A colour named as its own factor means the other colour, as on the PSP.
    #[must_use]
    pub fn resolved(&self) -> Self {
        Self {
            source: match self.source {
                BlendFactor::SrcColor => BlendFactor::DestColor,
                other => other,
            },
            destination: match self.destination {
                BlendFactor::DestColor => BlendFactor::SrcColor,
                other => other,
            },
        }
    }
}

/// What one side of a [`Blend`] is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BlendFactor {
    /// 1.
    One,
    /// 0.
    Zero,
    /// The colour of the pass, but see [`Blend::resolved`].
    SrcColor,
    /// 1 minus the colour of the pass.
    OneMinusSrcColor,
    /// The colour that is already there, but see [`Blend::resolved`].
    DestColor,
    /// 1 minus the colour that is already there.
    OneMinusDestColor,
    /// The alpha of the pass.
    SrcAlpha,
    /// 1 minus the alpha of the pass.
    OneMinusSrcAlpha,
    /// The alpha that is already there.
    DestAlpha,
    /// 1 minus the alpha that is already there.
    OneMinusDestAlpha,
    /// A constant red, green and blue.
    Fix(Vec3),
}

/// How the two sides of a [`Blend`] are combined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BlendEquation {
    /// Source plus destination.
    #[default]
    Add,
    /// Source minus destination.
    Subtract,
    /// Destination minus source.
    ReverseSubtract,
    /// The smaller of the two.
    Min,
    /// The larger of the two.
    Max,
    /// The larger minus the smaller.
    AbsoluteDifference,
}
