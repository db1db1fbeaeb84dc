//! Light that falls off with the square of the distance, in the fixed-function model.

use chrysalis_core::level::Light;
use glam::Vec3;

/// One over this quadratic in `x` is within 0.02 of `1 / x²`, display-encoded, from `x = 1` on.
const INVERSE_SQUARE: Vec3 = Vec3::new(0.2, 0.77, 0.03);
/// The `x` at which that is under 0.02.
const REACH: f32 = 32.0;

/// Sets the attenuation and range of a lamp that lights a white surface fully at the distance `full`.
pub fn fade(light: &mut Light, full: f32) {
    light.attenuation = INVERSE_SQUARE / Vec3::new(1.0, full, full * full);
    light.range = REACH * full;
}
