//! Volume and pan.

use core::f32::consts::FRAC_PI_4;

/// At or below this many decibels a sound is silent.
const FLOOR: f32 = -32.0;

/// Keeps a value between 0 and 1. What is not a number becomes 0.
#[inline]
pub fn unit(value: f32) -> f32 {
    if value > 0.0 { value.clamp(0.0, 1.0) } else { 0.0 }
}

/// A volume in decibels, as a factor: `10^(level / 20)`, but 1 above 0 dB, and 0 at or below -32 dB.
pub fn decibels(level: f32) -> f32 {
    if level > FLOOR { unit(libm::powf(10.0, level / 20.0)) } else { 0.0 }
}

/// The factors of the left and the right side, for a pan from -1 to 1.
///
/// A mono sound keeps its power, and a stereo one only loses the far side.
pub fn pan(pan: f32, channels: usize) -> [f32; 2] {
    let pan = if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) };
    let sides = [1.0 - pan, 1.0 + pan];
    if channels == 1 { sides.map(|side| sine(side * FRAC_PI_4)) } else { sides.map(unit) }
}

/// From 0 to a right angle, to within 2e-7. `libm` uses `f64`, which the PSP does in software.
fn sine(angle: f32) -> f32 {
    let square = angle * angle;
    let ratios = [1.0 / 110.0, 1.0 / 72.0, 1.0 / 42.0, 1.0 / 20.0, 1.0 / 6.0];
    angle * ratios.iter().fold(1.0, |rest, ratio| 1.0 - rest * square * ratio)
}
