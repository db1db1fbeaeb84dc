//! Vectors and quaternions (x, y, z, w) whose components are lanes.

#![allow(clippy::needless_range_loop, reason = "`array::map` would put lanes in a closure")]

use super::{Octet, Wide};

#[inline(always)]
pub fn load<W: Wide, const N: usize>(from: &[Octet; N], part: usize) -> [W; N] {
    let mut vector = [W::splat(0.0); N];
    for axis in 0..N {
        vector[axis] = W::load(&from[axis], part);
    }
    vector
}

#[inline(always)]
pub fn store<W: Wide, const N: usize>(vector: [W; N], to: &mut [Octet; N], part: usize) {
    for axis in 0..N {
        vector[axis].store(&mut to[axis], part);
    }
}

#[inline(always)]
pub fn dot<W: Wide, const N: usize>(a: [W; N], b: [W; N]) -> W {
    let mut sum = a[0] * b[0];
    for axis in 1..N {
        sum = a[axis].mul_add(b[axis], sum);
    }
    sum
}

#[inline(always)]
pub fn times<W: Wide, const N: usize>(mut vector: [W; N], factor: W) -> [W; N] {
    for axis in 0..N {
        vector[axis] = vector[axis] * factor;
    }
    vector
}

/// Exact where `from` equals `to`, so that a scale of 1 stays 1.
#[inline(always)]
pub fn lerp<W: Wide, const N: usize>(mut from: [W; N], to: [W; N], share: W) -> [W; N] {
    for axis in 0..N {
        from[axis] = (to[axis] - from[axis]).mul_add(share, from[axis]);
    }
    from
}

/// The same rotation, negated where `sign` is negative.
#[inline(always)]
pub fn flip<W: Wide>([x, y, z, w]: [W; 4], sign: W) -> [W; 4] {
    [x.flip(sign), y.flip(sign), z.flip(sign), w.flip(sign)]
}

/// The length must be well above 0.
#[inline(always)]
pub fn normalize<W: Wide>(rotation: [W; 4]) -> [W; 4] {
    times(rotation, W::splat(1.0) / dot(rotation, rotation).sqrt())
}

/// The rotation `b` followed by `a`.
#[inline(always)]
pub fn product<W: Wide>([ax, ay, az, aw]: [W; 4], [bx, by, bz, bw]: [W; 4]) -> [W; 4] {
    [
        dot([aw, ax, ay], [bx, bw, bz]) - az * by,
        dot([aw, ay, az], [by, bw, bx]) - ax * bz,
        dot([aw, az, ax], [bz, bw, by]) - ay * bx,
        aw * bw - dot([ax, ay, az], [bx, by, bz]),
    ]
}

/// A row of an affine matrix times a point.
#[inline(always)]
pub fn apply<W: Wide>(row: [W; 4], [x, y, z]: [W; 3]) -> W {
    row[0].mul_add(x, row[1].mul_add(y, row[2].mul_add(z, row[3])))
}
