//! Arithmetic that `core` lacks.

/// The square root. On the PSP `libm` works it out bit by bit, though the processor has an
/// instruction for it.
#[inline(always)]
pub fn sqrt(value: f32) -> f32 {
    #[cfg(target_os = "psp")]
    return core::f32::math::sqrt(value);
    #[cfg(not(target_os = "psp"))]
    libm::sqrtf(value)
}

/// The sine and cosine, to within 1e-5 for an angle of a few turns. `libm` takes `f64` for them,
/// which the PSP does in software.
#[inline]
pub fn sin_cos(radians: f32) -> (f32, f32) {
    use core::f32::consts::{PI, TAU};
    let turns = radians * (1.0 / TAU);
    let nearest = (turns + 0.5_f32.copysign(turns)) as i32;
    // Taylor's series, at half the angle, which is at most a quarter turn.
    let half = (turns - nearest as f32).clamp(-0.5, 0.5) * PI;
    let series = |factors: [f32; 5]| {
        factors.iter().fold(1.0, |rest, factor| 1.0 - half * half * factor * rest)
    };
    let sin = half * series([1.0 / 110.0, 1.0 / 72.0, 1.0 / 42.0, 1.0 / 20.0, 1.0 / 6.0]);
    let cos = series([1.0 / 90.0, 1.0 / 56.0, 1.0 / 30.0, 1.0 / 12.0, 1.0 / 2.0]);
    (2.0 * sin * cos, 1.0 - 2.0 * sin * sin)
}

/// The angle of the point `(x, y)` from the X axis, from -π to π. Unlike `f32::atan2`, it gives the
/// same bits on every platform.
#[inline]
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}
