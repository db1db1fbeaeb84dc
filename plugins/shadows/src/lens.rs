//! Rules for what a light sees, which maps and silhouettes share.

use bevy::math::ops;

/// One picture of a wider cone would have too few texels in its middle.
pub(crate) const WIDEST: f32 = 120_f32.to_radians();

/// The distance from a light of this range at which casters begin. The shader has the same rule.
pub(crate) fn near(range: f32) -> f32 {
    range.min(250.0) * 2e-4
}

/// The next of the powers of two that have `rungs` to each doubling.
pub(crate) fn rounded_up(length: f32, rungs: f32) -> f32 {
    ops::exp2(ops::ceil(ops::log2(length.clamp(1e-6, 1e12)) * rungs) / rungs)
}
