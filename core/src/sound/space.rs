//! How a sound in space is heard.

use glam::Vec3;

use super::gain::unit;
use crate::float::sqrt;

/// In units a second: that of air, if a unit is a metre.
pub const SPEED_OF_SOUND: f32 = 343.0;
/// The distances between which a sound fades, unless it says otherwise.
pub const DEFAULT_RANGE: [f32; 2] = [1.0, 10_000.0];

/// The gain at a distance: 1 up to `min`, falling in a straight line to 0 at `max`.
pub fn roll_off(distance: f32, min: f32, max: f32) -> f32 {
    match distance {
        _ if distance <= min => 1.0,
        _ if distance < max => unit(1.0 - (distance - min) / (max - min)),
        _ => 0.0,
    }
}

/// The pan of a source that is this far to the listener's right, and ahead. Straight overhead it is 0.
pub fn pan(right: f32, ahead: f32) -> f32 {
    let level = sqrt(right * right + ahead * ahead);
    if level > 0.0 && level.is_finite() { right / level } else { 0.0 }
}

/// The factor of pitch, for the unit vector from the listener to the source, and their velocities.
/// Neither counts as approaching or leaving at more than half the speed of sound.
pub fn doppler(direction: Vec3, listener: Vec3, source: Vec3) -> f32 {
    let [listener, source] = [listener, source].map(|velocity| {
        SPEED_OF_SOUND + velocity.dot(direction).clamp(-SPEED_OF_SOUND / 2.0, SPEED_OF_SOUND / 2.0)
    });
    let factor = listener / source;
    if factor.is_nan() { 1.0 } else { factor }
}
