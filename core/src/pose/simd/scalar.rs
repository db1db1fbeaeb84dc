//! One bone at a time.

use super::{GROUP, Octet, Wide};
use crate::pose::SkinMatrix;

impl Wide for f32 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn load(from: &Octet, part: usize) -> Self {
        from.0[part]
    }

    #[inline(always)]
    fn load_integers(from: &[i16; GROUP], part: usize) -> Self {
        from[part].into()
    }

    #[inline(always)]
    fn store(self, to: &mut Octet, part: usize) {
        to.0[part] = self;
    }

    #[inline(always)]
    fn load_row(from: &[SkinMatrix; GROUP], part: usize, row: usize) -> [Self; 4] {
        from[part].rows[row]
    }

    #[inline(always)]
    fn store_row(entries: [Self; 4], to: &mut [SkinMatrix; GROUP], part: usize, row: usize) {
        to[part].rows[row] = entries;
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        crate::float::sqrt(self)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn flip(self, sign: Self) -> Self {
        Self::from_bits(self.to_bits() ^ (sign.to_bits() & (1 << 31)))
    }

    #[inline(always)]
    fn if_above(self, other: Self, then: Self, otherwise: Self) -> Self {
        if self > other { then } else { otherwise }
    }
}
