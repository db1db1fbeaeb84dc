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
