//! What a lane type can do.

use core::ops::{Add, Div, Mul, Range, Sub};

use crate::pose::SkinMatrix;

/// The number of bones that are stored side by side: the width of the widest lane type.
pub const GROUP: usize = 8;

/// One number for each bone of a group, aligned so that no load straddles two cache lines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub struct Octet(pub [f32; GROUP]);

impl Octet {
    pub const ZERO: Self = Self([0.0; GROUP]);
    pub const ONE: Self = Self([1.0; GROUP]);
}

/// One number for each of `WIDTH` bones. A `part` says which `WIDTH` bones of a group.
pub trait Wide:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    const WIDTH: usize;
    const PARTS: Range<usize> = 0..GROUP / Self::WIDTH;

    fn splat(value: f32) -> Self;
    fn load(from: &Octet, part: usize) -> Self;
    fn load_integers(from: &[i16; GROUP], part: usize) -> Self;
    fn store(self, to: &mut Octet, part: usize);
    /// The four entries of one row of each bone's matrix.
    fn load_row(from: &[SkinMatrix; GROUP], part: usize, row: usize) -> [Self; 4];
    fn store_row(entries: [Self; 4], to: &mut [SkinMatrix; GROUP], part: usize, row: usize);

    /// `self * factor + term`, rounded once or twice.
    fn mul_add(self, factor: Self, term: Self) -> Self;
    fn sqrt(self) -> Self;
    /// Unspecified for NaN.
    fn min(self, other: Self) -> Self;
    /// Unspecified for NaN.
    fn max(self, other: Self) -> Self;
    /// Negated where the sign bit of `sign` is set.
    fn flip(self, sign: Self) -> Self;
    /// `then` where `self > other`, else `otherwise`.
    fn if_above(self, other: Self, then: Self, otherwise: Self) -> Self;

    #[inline(always)]
    fn abs(self) -> Self {
        self.flip(self)
    }
}

/// Implements the four operators for a lane type that wraps one register.
#[allow(unused_macros, reason = "some targets have no lane type but the scalar")]
macro_rules! operators {
    ($lanes:ident: $add:ident, $sub:ident, $mul:ident, $div:ident) => {
        operators!($lanes, Add, add, $add);
        operators!($lanes, Sub, sub, $sub);
        operators!($lanes, Mul, mul, $mul);
        operators!($lanes, Div, div, $div);
    };
    ($lanes:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl core::ops::$operator for $lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a lane type is only used on a processor that has its instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}
#[allow(unused_imports, reason = "some targets have no lane type but the scalar")]
pub(super) use operators;
