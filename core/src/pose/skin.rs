//! From the pose of each bone to its skin matrix.
//!
//! By definition `skin = parent's model * rest * change * inverse bind`. The parent's model matrix
//! is its skin matrix times its bind matrix, so this is also `parent's skin * step`, where
//! `step = (parent's bind * rest) * change * inverse bind`. Steps do not depend on each other and
//! are computed across lanes. That leaves one product a bone for the walk down the tree, which
//! works in the caller's buffer and is as fast for one long chain as for many short ones.

#![allow(clippy::needless_range_loop, reason = "`array::map` would put lanes in a closure")]

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use glam::{Affine3A, DAffine3, DMat3};

use super::block::{Block, set_lane};
use super::rig::Joint;
use super::simd::vector::{apply, dot, load};
use super::simd::{GROUP, Kernel, Octet, Wide};
use super::{Pose, Rig, SkinMatrix};

/// The largest condition number (3 for a rotation) of an inverse bind matrix that the walk goes
/// through. Undoing it multiplies rounding errors by as much, which leaves them near 1e-5.
const MAX_CONDITION: f64 = 100.0;

/// What a rig precomputes for [`Pose::skin`].
#[derive(Clone, Debug)]
pub(super) struct SkinPlan {
    factors: Box<[Factors]>,
    /// Each bone that has a parent, and that parent, by depth.
    links: Box<[[u32; 2]]>,
    /// The inverse bind matrices that cannot be undone, and so are applied after the walk.
    deferred: Box<[(usize, SkinMatrix)]>,
}

/// The rows of the matrices on either side of `change` in the steps of a group.
#[derive(Clone, Debug, Default)]
struct Factors {
    left: [[Octet; 4]; 3],
    right: [[Octet; 4]; 3],
}

impl SkinPlan {
    pub fn new(joints: &[Joint], order: &[usize]) -> Self {
        let binds: Vec<_> = joints.iter().map(|joint| invert(joint.inverse_bind)).collect();
        let mut factors = vec![Factors::default(); joints.len().div_ceil(GROUP)];
        let mut deferred = Vec::new();
        for (bone, joint) in joints.iter().enumerate() {
            let above = joint.parent.and_then(|parent| binds[parent]).unwrap_or_default();
            let left = SkinMatrix::from_affine((above * joint.local.as_daffine3()).as_affine3a());
            let mut right = SkinMatrix::from_affine(joint.inverse_bind);
            if binds[bone].is_none() {
                deferred.push((bone, core::mem::take(&mut right)));
            }
            for row in 0..3 {
                set_lane(&mut factors[bone / GROUP].left[row], bone % GROUP, left.rows[row]);
                set_lane(&mut factors[bone / GROUP].right[row], bone % GROUP, right.rows[row]);
            }
        }
        let link = |&bone: &usize| Some([bone as u32, joints[bone].parent? as u32]);
        let links = order.iter().filter_map(link).collect();
        Self { factors: factors.into(), links, deferred: deferred.into() }
    }
}

fn invert(matrix: Affine3A) -> Option<DAffine3> {
    let norm = |own: DMat3| libm::sqrt(own.to_cols_array().iter().map(|x| x * x).sum());
    let matrix = matrix.as_daffine3();
    let inverse = (matrix.matrix3.determinant() != 0.0).then(|| matrix.inverse())?;
    (norm(matrix.matrix3) * norm(inverse.matrix3) < MAX_CONDITION).then_some(inverse)
}

impl Pose {
    /// Writes the skin matrix of each bone to `out[bone]`, leaving any further entries alone.
    ///
    /// A matrix that overflows is written as the identity.
    ///
    /// # Panics
    ///
    /// If `out` is shorter than [`Rig::bone_count`].
    pub fn skin(&self, rig: &Rig, out: &mut [SkinMatrix]) {
        let out = &mut out[..rig.bone_count()];
        self.lanes.run(Skin { blocks: &self.blocks, plan: &rig.plan, out });
    }
}

struct Skin<'a> {
    blocks: &'a [Block],
    plan: &'a SkinPlan,
    out: &'a mut [SkinMatrix],
}

impl Kernel for Skin<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide>(self) {
        let Self { blocks, plan, out } = self;
        let (whole, rest) = out.as_chunks_mut::<GROUP>();
        let mut spare = [SkinMatrix::IDENTITY; GROUP];
        for (group, factors) in plan.factors.iter().enumerate() {
            let block = blocks.get(group).unwrap_or(&Block::REST);
            let to = whole.get_mut(group).unwrap_or(&mut spare);
            for part in W::PARTS {
                write_steps::<W>(block, factors, to, part);
            }
        }
        rest.copy_from_slice(&spare[..rest.len()]);

        for &[bone, parent] in &plan.links {
            out[bone as usize] = out[parent as usize].after(&out[bone as usize]);
        }
        for (bone, inverse_bind) in &plan.deferred {
            out[*bone] = out[*bone].after(inverse_bind);
        }
        replace_overflows(out);
    }
}

#[inline(always)]
fn write_steps<W: Wide>(
    block: &Block,
    factors: &Factors,
    to: &mut [SkinMatrix; GROUP],
    part: usize,
) {
    let axes = scaled_axes::<W>(load(&block.rotation, part), load(&block.scale, part));
    let translation = load(&block.translation, part);
    let right = &factors.right;
    for row in 0..3 {
        let left = load::<W, 4>(&factors.left[row], part);
        let linear = [left[0], left[1], left[2]];
        let [x, y, z] = [dot(linear, axes[0]), dot(linear, axes[1]), dot(linear, axes[2])];
        let mut step = [x; 4];
        for at in 0..3 {
            step[at] = dot([x, y, z], column(right, at, part));
        }
        step[3] = apply([x, y, z, apply(left, translation)], column(right, 3, part));
        W::store_row(step, to, part, row);
    }
}

#[inline(always)]
fn column<W: Wide>([x, y, z]: &[[Octet; 4]; 3], at: usize, part: usize) -> [W; 3] {
    [W::load(&x[at], part), W::load(&y[at], part), W::load(&z[at], part)]
}

/// The columns of the matrix that scales and then rotates.
#[inline(always)]
fn scaled_axes<W: Wide>([x, y, z, w]: [W; 4], [sx, sy, sz]: [W; 3]) -> [[W; 3]; 3] {
    let one = W::splat(1.0);
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, yy, zz) = (x * x2, y * y2, z * z2);
    let (xy, xz, yz) = (x * y2, x * z2, y * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    [
        [(one - (yy + zz)) * sx, (xy + wz) * sx, (xz - wy) * sx],
        [(xy - wz) * sy, (one - (xx + zz)) * sy, (yz + wx) * sy],
        [(xz + wy) * sz, (yz - wx) * sz, (one - (xx + yy)) * sz],
    ]
}

/// Scales multiply down a chain, so bounded keys can still overflow.
#[inline(always)]
fn replace_overflows(matrices: &mut [SkinMatrix]) {
    if !are_finite(matrices) {
        for matrix in matrices.chunks_mut(1).filter(|own| !are_finite(own)) {
            matrix.fill(SkinMatrix::IDENTITY);
        }
    }
}

/// Without an early exit, so that it is vectorised.
#[inline(always)]
fn are_finite(matrices: &[SkinMatrix]) -> bool {
    let entries = bytemuck::cast_slice::<_, i32>(matrices).iter();
    entries.fold(0, |most, bits| most.max(bits & i32::MAX)) < f32::INFINITY.to_bits() as i32
}
