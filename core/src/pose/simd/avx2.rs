//! Eight bones at a time, on x86-64 with AVX2 and FMA.

#![allow(unsafe_code, reason = "these instructions are only known to exist at run time")]

use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU8, Ordering};

use bytemuck::cast;

use super::wide::operators;
use super::{GROUP, Kernel, Octet, Wide};
use crate::pose::SkinMatrix;

/// Runs `kernel`, or gives it back if the processor cannot.
pub fn run<K: Kernel>(kernel: K) -> Result<K::Output, K> {
    #[target_feature(enable = "avx2,fma")]
    fn enabled<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }
    if !is_supported() {
        return Err(kernel);
    }
    // SAFETY: the processor has both features.
    Ok(unsafe { enabled(kernel) })
}

#[inline]
pub fn is_supported() -> bool {
    const UNKNOWN: u8 = 2;
    // Kept, because `cpuid` takes microseconds in a virtual machine.
    static SUPPORTED: AtomicU8 = AtomicU8::new(UNKNOWN);
    let mut supported = SUPPORTED.load(Ordering::Relaxed);
    if supported == UNKNOWN {
        supported = detect().into();
        SUPPORTED.store(supported, Ordering::Relaxed);
    }
    supported == 1
}

#[cold]
fn detect() -> bool {
    const FMA_OSXSAVE_AVX: u32 = (1 << 12) | (1 << 27) | (1 << 28);
    const AVX2: u32 = 1 << 5;
    const SAVES_XMM_AND_YMM: u64 = 0b110;
    __cpuid(0).eax >= 7
        && __cpuid(1).ecx & FMA_OSXSAVE_AVX == FMA_OSXSAVE_AVX
        && __cpuid_count(7, 0).ebx & AVX2 != 0
        // SAFETY: OSXSAVE says that the system has enabled `xgetbv`.
        && unsafe { _xgetbv(0) } & SAVES_XMM_AND_YMM == SAVES_XMM_AND_YMM
}

/// Private, so that only [`run`] can hand it to a kernel.
#[derive(Clone, Copy)]
struct Avx2(__m256);

operators!(Avx2: _mm256_add_ps, _mm256_sub_ps, _mm256_mul_ps, _mm256_div_ps);

impl Wide for Avx2 {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
        Self(unsafe { _mm256_set1_ps(value) })
    }

    #[inline(always)]
    fn load(from: &Octet, _: usize) -> Self {
        Self(cast(from.0))
    }

    #[inline(always)]
    fn load_integers(from: &[i16; GROUP], _: usize) -> Self {
        // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
        Self(unsafe { _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(cast(*from))) })
    }

    #[inline(always)]
    fn store(self, to: &mut Octet, _: usize) {
        to.0 = cast(self.0);
    }

    #[inline(always)]
    fn load_row(from: &[SkinMatrix; GROUP], _: usize, row: usize) -> [Self; 4] {
        let mut rows = [Self::splat(0.0); 4];
        for bone in 0..4 {
            let (low, high) = (from[bone].rows[row], from[bone + 4].rows[row]);
            // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
            rows[bone] = Self(unsafe { _mm256_set_m128(cast(high), cast(low)) });
        }
        transpose_halves(rows)
    }

    #[inline(always)]
    fn store_row(entries: [Self; 4], to: &mut [SkinMatrix; GROUP], _: usize, row: usize) {
        let rows = transpose_halves(entries);
        for bone in 0..4 {
            // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
            unsafe {
                to[bone].rows[row] = cast(_mm256_castps256_ps128(rows[bone].0));
                to[bone + 4].rows[row] = cast(_mm256_extractf128_ps::<1>(rows[bone].0));
            }
        }
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
        Self(unsafe { _mm256_fmadd_ps(self.0, factor.0, term.0) })
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
        Self(unsafe { _mm256_sqrt_ps(self.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
        Self(unsafe { _mm256_min_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
        Self(unsafe { _mm256_max_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn flip(self, sign: Self) -> Self {
        // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
        Self(unsafe { _mm256_xor_ps(self.0, _mm256_and_ps(sign.0, _mm256_set1_ps(-0.0))) })
    }

    #[inline(always)]
    fn if_above(self, other: Self, then: Self, otherwise: Self) -> Self {
        // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
        unsafe {
            let above = _mm256_cmp_ps::<_CMP_GT_OQ>(self.0, other.0);
            Self(_mm256_blendv_ps(otherwise.0, then.0, above))
        }
    }
}

/// Transposes the low halves as one 4 by 4 matrix, and the high halves as another.
#[inline(always)]
fn transpose_halves([a, b, c, d]: [Avx2; 4]) -> [Avx2; 4] {
    // SAFETY: an `Avx2` is only used below `run`, which has checked the processor.
    unsafe {
        let (ac_low, ac_high) = (_mm256_unpacklo_ps(a.0, c.0), _mm256_unpackhi_ps(a.0, c.0));
        let (bd_low, bd_high) = (_mm256_unpacklo_ps(b.0, d.0), _mm256_unpackhi_ps(b.0, d.0));
        [
            Avx2(_mm256_unpacklo_ps(ac_low, bd_low)),
            Avx2(_mm256_unpackhi_ps(ac_low, bd_low)),
            Avx2(_mm256_unpacklo_ps(ac_high, bd_high)),
            Avx2(_mm256_unpackhi_ps(ac_high, bd_high)),
        ]
    }
}
