//! Four bones at a time, on 64-bit ARM.

#![allow(unsafe_code, reason = "intrinsics are unsafe to call from a trait method")]

use core::arch::aarch64::*;

use bytemuck::cast;

use super::wide::operators;
use super::{GROUP, Octet, Wide};
use crate::pose::SkinMatrix;

#[derive(Clone, Copy)]
pub struct Neon(float32x4_t);

operators!(Neon: vaddq_f32, vsubq_f32, vmulq_f32, vdivq_f32);

impl Wide for Neon {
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
        let integers: int16x4_t = cast(from.as_chunks::<4>().0[part]);
        // SAFETY: this module is only built for targets with NEON.
        Self(unsafe { vcvtq_f32_s32(vmovl_s16(integers)) })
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
        // SAFETY: this module is only built for targets with NEON.
        Self(unsafe { vfmaq_f32(term.0, self.0, factor.0) })
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        // SAFETY: this module is only built for targets with NEON.
        Self(unsafe { vsqrtq_f32(self.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: this module is only built for targets with NEON.
        Self(unsafe { vminq_f32(self.0, other.0) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        // SAFETY: this module is only built for targets with NEON.
        Self(unsafe { vmaxq_f32(self.0, other.0) })
    }

    #[inline(always)]
    fn flip(self, sign: Self) -> Self {
        // SAFETY: this module is only built for targets with NEON.
        Self(cast(unsafe {
            veorq_u32(cast(self.0), vandq_u32(cast(sign.0), vdupq_n_u32(1 << 31)))
        }))
    }

    #[inline(always)]
    fn if_above(self, other: Self, then: Self, otherwise: Self) -> Self {
        // SAFETY: this module is only built for targets with NEON.
        Self(unsafe { vbslq_f32(vcgtq_f32(self.0, other.0), then.0, otherwise.0) })
    }
}

#[inline(always)]
fn transpose([a, b, c, d]: [Neon; 4]) -> [Neon; 4] {
    // SAFETY: this module is only built for targets with NEON.
    unsafe {
        let (ac_low, ac_high) = (vzip1q_f32(a.0, c.0), vzip2q_f32(a.0, c.0));
        let (bd_low, bd_high) = (vzip1q_f32(b.0, d.0), vzip2q_f32(b.0, d.0));
        [
            Neon(vzip1q_f32(ac_low, bd_low)),
            Neon(vzip2q_f32(ac_low, bd_low)),
            Neon(vzip1q_f32(ac_high, bd_high)),
            Neon(vzip2q_f32(ac_high, bd_high)),
        ]
    }
}
