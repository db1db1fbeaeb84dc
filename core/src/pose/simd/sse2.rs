//! Four bones at a time, on x86-64.

#![allow(unsafe_code, reason = "intrinsics are unsafe to call from a trait method")]

use core::arch::x86_64::*;

use bytemuck::cast;

use super::wide::operators;
use super::{GROUP, Octet, Wide};
use crate::pose::SkinMatrix;

#[derive(Clone, Copy)]
pub struct Sse2(__m128);

operators!(Sse2: _mm_add_ps, _mm_sub_ps, _mm_mul_ps, _mm_div_ps);

impl Wide for Sse2 {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(cast([value; 4]))
    }

    #[inline(always)]
    fn load(from: &Octet, part: usize) -> Self {
        Self(cast(from.0.as_chunks::<4>().0[part]))
    }

    #[inline(always)]
    fn load_integers(from: &[i16; GROUP], part: usize) -> Self {
        let all: __m128i = cast(*from);
        // SAFETY: this module is only built for targets with SSE2.
        unsafe {
            // Each integer fills both halves of a lane, and the shift extends its sign.
            let doubled =
                if part == 0 { _mm_unpacklo_epi16(all, all) } else { _mm_unpackhi_epi16(all, all) };
            Self(_mm_cvtepi32_ps(_mm_srai_epi32::<16>(doubled)))
        }
    }

    #[inline(always)]
    fn store(self, to: &mut Octet, part: usize) {
        to.0.as_chunks_mut::<4>().0[part] = cast(self.0);
    }

    #[inline(always)]
    fn load_row(from: &[SkinMatrix; GROUP], part: usize, row: usize) -> [Self; 4] {
        let [a, b, c, d] = &from.as_chunks::<4>().0[part];
        transpose([
            Self(cast(a.rows[row])),
            Self(cast(b.rows[row])),
            Self(cast(c.rows[row])),
            Self(cast(d.rows[row])),
        ])
    }

    #[inline(always)]
    fn store_row(entries: [Self; 4], to: &mut [SkinMatrix; GROUP], part: usize, row: usize) {
        let rows = transpose(entries);
        for bone in 0..4 {
            to[part * 4 + bone].rows[row] = cast(rows[bone].0);
        }
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        // SAFETY: this module is only built for targets with SSE2.
        Self(unsafe { _mm_sqrt_ps(self.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: this module is only built for targets with SSE2.
        Self(unsafe { _mm_min_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        // SAFETY: this module is only built for targets with SSE2.
        Self(unsafe { _mm_max_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn flip(self, sign: Self) -> Self {
        // SAFETY: this module is only built for targets with SSE2.
        Self(unsafe { _mm_xor_ps(self.0, _mm_and_ps(sign.0, _mm_set1_ps(-0.0))) })
    }

    #[inline(always)]
    fn if_above(self, other: Self, then: Self, otherwise: Self) -> Self {
        // SAFETY: this module is only built for targets with SSE2.
        unsafe {
            let above = _mm_cmpgt_ps(self.0, other.0);
            Self(_mm_or_ps(_mm_and_ps(above, then.0), _mm_andnot_ps(above, otherwise.0)))
        }
    }
}

#[inline(always)]
fn transpose([a, b, c, d]: [Sse2; 4]) -> [Sse2; 4] {
    // SAFETY: this module is only built for targets with SSE2.
    unsafe {
        let (ab_low, ab_high) = (_mm_unpacklo_ps(a.0, b.0), _mm_unpackhi_ps(a.0, b.0));
        let (cd_low, cd_high) = (_mm_unpacklo_ps(c.0, d.0), _mm_unpackhi_ps(c.0, d.0));
        [
            Sse2(_mm_movelh_ps(ab_low, cd_low)),
            Sse2(_mm_movehl_ps(cd_low, ab_low)),
            Sse2(_mm_movelh_ps(ab_high, cd_high)),
            Sse2(_mm_movehl_ps(cd_high, ab_high)),
        ]
    }
}
