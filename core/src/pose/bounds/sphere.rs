//! The bound of one pose.

#![allow(clippy::needless_range_loop, reason = "`array::map` would put lanes in a closure")]

use glam::{Vec3, Vec4};

use super::SkinBounds;
use crate::pose::SkinMatrix;
use crate::pose::simd::vector::{apply, dot, load};
use crate::pose::simd::{GROUP, Kernel, Octet, Wide};

impl SkinBounds {
    /// A sphere that holds every vertex as `skin` moves it. Bones that `skin` lacks do not move.
    pub fn sphere(&self, skin: &[SkinMatrix]) -> Vec4 {
        let (center, radius) = self.lanes.run(Enclose { bounds: self, skin });
        self.widened(center, radius)
    }
}

/// Finds a centre from the box around the bones' spheres, then the radius about it.
struct Enclose<'a> {
    bounds: &'a SkinBounds,
    skin: &'a [SkinMatrix],
}

impl Kernel for Enclose<'_> {
    type Output = (Vec3, f32);

    #[inline(always)]
    fn run<W: Wide>(self) -> (Vec3, f32) {
        let SkinBounds { groups, still, .. } = self.bounds;
        let (whole, rest) = self.skin.as_chunks::<GROUP>();
        let mut last = [SkinMatrix::IDENTITY; GROUP];
        last[..rest.len()].copy_from_slice(rest);
        let matrices = |group: usize| match whole.get(group) {
            Some(matrices) => matrices,
            None if group == whole.len() => &last,
            None => &[SkinMatrix::IDENTITY; GROUP],
        };
        let (zero, empty, lowest) = (W::splat(0.0), W::splat(-0.5), W::splat(f32::MIN));

        // Any centre is correct, so this pass can ignore how the radii are scaled. The low corner
        // is negated, which makes every reduction a maximum.
        let (mut low, mut high) = ([lowest; 3], [lowest; 3]);
        for (group, spheres) in groups.iter().enumerate() {
            for part in W::PARTS {
                let [x, y, z, radius] = load::<W, 4>(spheres, part);
                let radius = radius.if_above(empty, radius, lowest);
                for axis in 0..3 {
                    let at = apply(W::load_row(matrices(group), part, axis), [x, y, z]);
                    low[axis] = low[axis].max(radius - at);
                    high[axis] = high[axis].max(radius + at);
                }
            }
        }
        let mut center = Vec3::ZERO;
        for axis in 0..3 {
            let (mut low, mut high) = (largest(low[axis]), largest(high[axis]));
            if still.w >= 0.0 {
                (low, high) = (low.max(still.w - still[axis]), high.max(still.w + still[axis]));
            }
            center[axis] = high * 0.5 - low * 0.5;
        }

        let mut farthest = zero;
        for (group, spheres) in groups.iter().enumerate() {
            for part in W::PARTS {
                let [x, y, z, radius] = load::<W, 4>(spheres, part);
                let (mut offset, mut linear) = ([zero; 3], [[zero; 3]; 3]);
                for axis in 0..3 {
                    let row = W::load_row(matrices(group), part, axis);
                    offset[axis] = apply(row, [x, y, z]) - W::splat(center[axis]);
                    linear[axis] = [row[0], row[1], row[2]];
                }
                let distance = radius.mul_add(magnification(linear), dot(offset, offset).sqrt());
                farthest = farthest.max(radius.if_above(empty, distance, zero));
            }
        }
        let unmoved =
            if still.w >= 0.0 { still.truncate().distance(center) + still.w } else { 0.0 };
        (center, largest(farthest).max(unmoved))
    }
}

/// At least the most that a matrix lengthens any vector: Gershgorin's bound on its Gram matrix.
#[inline(always)]
fn magnification<W: Wide>([x, y, z]: [[W; 3]; 3]) -> W {
    let (xy, xz, yz) = (dot(x, y).abs(), dot(x, z).abs(), dot(y, z).abs());
    (dot(x, x) + xy + xz).max(dot(y, y) + xy + yz).max(dot(z, z) + xz + yz).sqrt()
}

#[inline(always)]
fn largest<W: Wide>(lanes: W) -> f32 {
    let mut values = Octet::ZERO;
    lanes.store(&mut values, 0);
    let mut count = W::WIDTH;
    while count > 1 {
        count /= 2;
        for lane in 0..count {
            values.0[lane] = Wide::max(values.0[lane], values.0[lane + count]);
        }
    }
    values.0[0]
}
