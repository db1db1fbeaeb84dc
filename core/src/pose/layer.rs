//! What goes into a blend.

use super::{Clip, Mask};

/// The largest weight or mask entry. The square of a quaternion this long is still finite.
const MAX_WEIGHT: f32 = 1e9;

/// How the layers of a blend are combined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BlendMode {
    /// A weighted mean for each bone, under any [`covering`](Layer::covering) layers, under any
    /// [`additive`](Layer::additive) ones.
    ///
    /// A bone's weight in a layer is the layer's weight times its mask, and a negative one of
    /// either counts as 0. A bone whose weights sum to 0 is at rest.
    #[default]
    Normalized,
    /// ChrisslyEngine's default: as [`Additive`](Self::Additive), with each weight divided by the
    /// sum of all the layers' weights if that is positive. A mask's entries are not divided.
    Average,
    /// ChrisslyEngine's other mode. Layer by layer, weighted translations are added, and weighted
    /// rotations and scales are multiplied. A mask's entry is used *instead of* the weight.
    Additive,
}

/// One clip at one moment, and its part in a blend.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Layer<'a> {
    /// The keys. Bones that it has no track for count as being at rest.
    pub clip: &'a Clip,
    /// In seconds. It does not loop: a time outside the keys takes the nearest, and NaN the first.
    pub time: f32,
    /// How much it counts. NaN is 0, and nothing is more than a billion either way.
    pub weight: f32,
    /// A weight for each bone.
    pub mask: Option<&'a Mask>,
    /// Whether it is laid over the plain layers and earlier covering ones, hiding them by its
    /// weight, up to 1. Only [`BlendMode::Normalized`] reads this.
    pub covering: bool,
    /// Whether its change from rest is added to all the other layers, times its weight, which may
    /// be above 1. This overrides `covering`. Only [`BlendMode::Normalized`] reads it.
    pub additive: bool,
}

impl<'a> Layer<'a> {
    /// A plain layer without a mask.
    pub fn new(clip: &'a Clip, time: f32, weight: f32) -> Self {
        Self { clip, time, weight, mask: None, covering: false, additive: false }
    }
}

/// What each weight is divided by in one of ChrisslyEngine's modes.
pub(super) fn divisor<'a>(mode: BlendMode, layers: impl Iterator<Item = Layer<'a>>) -> f32 {
    let sum: f32 = layers.map(|layer| bounded(layer.weight)).sum();
    if mode == BlendMode::Average && sum > 0.0 { sum } else { 1.0 }
}

/// A weight that is safe to compute with.
pub(super) fn bounded(weight: f32) -> f32 {
    if weight.is_nan() { 0.0 } else { weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) }
}
