//! The three ways in which a sampled layer changes a pose.

use super::Mask;
use super::block::Block;
use super::simd::vector::{dot, flip, lerp, load, normalize, product, store};
use super::simd::{Kernel, Octet, Wide};
use super::transform::MAX_VALUE;

/// The weight of each bone in one layer: `factor` times its mask entry, and at least `floor`.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a> {
    factor: f32,
    floor: f32,
    mask: Option<&'a Mask>,
}

impl<'a> Weights<'a> {
    pub fn multiplied(weight: f32, mask: Option<&'a Mask>) -> Self {
        Self { factor: weight.max(0.0), floor: 0.0, mask }
    }

    pub fn replaced(weight: f32, mask: Option<&'a Mask>) -> Self {
        Self { factor: if mask.is_some() { 1.0 } else { weight }, floor: f32::MIN, mask }
    }

    pub fn are_zero(self) -> bool {
        self.factor == 0.0
    }

    /// No weight is below the first number or above the second.
    pub fn range(self) -> [f32; 2] {
        let entries = self.mask.map_or([1.0; 2], |mask| mask.range);
        entries.map(|entry| (entry * self.factor).max(self.floor))
    }

    #[inline(always)]
    fn load<W: Wide>(self, group: usize, part: usize) -> W {
        let Some(mask) = self.mask else { return W::splat(self.factor) };
        let entries = W::load(mask.groups.get(group).unwrap_or(&Octet::ZERO), part);
        (entries * W::splat(self.factor)).max(W::splat(self.floor))
    }
}

/// Takes a layer into a running weighted mean. Rotations are left for [`Normalize`]: each joins on
/// the side of the mean so far, so they cannot cancel.
pub(super) struct Mean<'a> {
    pub blocks: &'a mut [Block],
    pub totals: &'a mut [Octet],
    pub sampled: &'a [Block],
    pub weights: Weights<'a>,
}

impl Kernel for Mean<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide>(self) {
        let groups = self.blocks.iter_mut().zip(self.sampled).zip(self.totals);
        for (group, ((block, sampled), totals)) in groups.enumerate() {
            for part in W::PARTS {
                let weight: W = self.weights.load(group, part);
                let total = W::load(totals, part) + weight;
                total.store(totals, part);
                let share = weight / total.max(W::splat(f32::MIN_POSITIVE));
                let rotation = mix(block, sampled, share, part);
                store(rotation, &mut block.rotation, part);
            }
        }
    }
}

/// Makes every rotation a unit quaternion. None may be near zero.
pub(super) struct Normalize<'a>(pub &'a mut [Block]);

impl Kernel for Normalize<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide>(self) {
        for block in self.0 {
            for part in W::PARTS {
                store(normalize::<W>(load(&block.rotation, part)), &mut block.rotation, part);
            }
        }
    }
}

/// Lays a layer over the pose.
pub(super) struct Cover<'a> {
    pub blocks: &'a mut [Block],
    pub sampled: &'a [Block],
    pub weights: Weights<'a>,
}

impl Kernel for Cover<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide>(self) {
        for (group, (block, sampled)) in self.blocks.iter_mut().zip(self.sampled).enumerate() {
            for part in W::PARTS {
                let share = self.weights.load::<W>(group, part).min(W::splat(1.0));
                let rotation = mix(block, sampled, share, part);
                store(normalize(rotation), &mut block.rotation, part);
            }
        }
    }
}

/// Moves translation and scale towards `sampled`, and returns the rotation, not normalised.
#[inline(always)]
fn mix<W: Wide>(block: &mut Block, sampled: &Block, share: W, part: usize) -> [W; 4] {
    let moved = lerp(load(&block.translation, part), load(&sampled.translation, part), share);
    store(moved, &mut block.translation, part);
    let scale = lerp(load(&block.scale, part), load(&sampled.scale, part), share);
    store(scale, &mut block.scale, part);
    let (from, to) = (load(&block.rotation, part), load(&sampled.rotation, part));
    lerp(from, flip(to, dot(from, to)), share)
}

/// Puts a layer's weighted change from rest on top of the pose.
pub(super) struct Add<'a> {
    pub blocks: &'a mut [Block],
    pub sampled: &'a [Block],
    pub weights: Weights<'a>,
}

impl Kernel for Add<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide>(self) {
        let (zero, one) = (W::splat(0.0), W::splat(1.0));
        for (group, (block, sampled)) in self.blocks.iter_mut().zip(self.sampled).enumerate() {
            for part in W::PARTS {
                let weight: W = self.weights.load(group, part);
                let scale = lerp([one; 3], load(&sampled.scale, part), weight);
                for (axis, scale) in scale.into_iter().enumerate() {
                    let (moved, scaled) = (&mut block.translation[axis], &mut block.scale[axis]);
                    let change = W::load(&sampled.translation[axis], part);
                    limit(change.mul_add(weight, W::load(moved, part))).store(moved, part);
                    limit(limit(scale) * W::load(scaled, part)).store(scaled, part);
                }
                let full = load::<W, 4>(&sampled.rotation, part);
                let mut turn = lerp([zero, zero, zero, one], flip(full, full[3]), weight);
                // A huge weight can magnify the rounding of a rotation near rest until it is 0.
                turn[3] = dot(turn, turn).if_above(W::splat(1e-12), turn[3], one);
                let rotation = normalize(product(load(&block.rotation, part), turn));
                store(rotation, &mut block.rotation, part);
            }
        }
    }
}

#[inline(always)]
fn limit<W: Wide>(value: W) -> W {
    value.min(W::splat(MAX_VALUE)).max(W::splat(-MAX_VALUE))
}
