//! The poses of a group of bones, component by component.

use glam::Quat;

use super::BoneTransform;
use super::simd::{GROUP, Octet};

/// Bone `i` of a rig is lane `i % GROUP` of block `i / GROUP`. Spare lanes stay at rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub rotation: [Octet; 4],
    pub translation: [Octet; 3],
    pub scale: [Octet; 3],
}

impl Block {
    pub const REST: Self = Self {
        rotation: [Octet::ZERO, Octet::ZERO, Octet::ZERO, Octet::ONE],
        translation: [Octet::ZERO; 3],
        scale: [Octet::ONE; 3],
    };
}

pub(super) fn get(blocks: &[Block], bone: usize) -> BoneTransform {
    let Some(block) = blocks.get(bone / GROUP) else { return BoneTransform::IDENTITY };
    let lane = |octet: &Octet| octet.0[bone % GROUP];
    BoneTransform {
        translation: block.translation.each_ref().map(lane).into(),
        rotation: Quat::from_array(block.rotation.each_ref().map(lane)),
        scale: block.scale.each_ref().map(lane).into(),
    }
}

#[inline]
pub(super) fn set(blocks: &mut [Block], bone: usize, to: BoneTransform) {
    let Some(block) = blocks.get_mut(bone / GROUP) else { return };
    set_lane(&mut block.translation, bone % GROUP, to.translation.into());
    set_lane(&mut block.rotation, bone % GROUP, to.rotation.into());
    set_lane(&mut block.scale, bone % GROUP, to.scale.into());
}

#[inline]
pub(super) fn set_lane<const N: usize>(octets: &mut [Octet; N], lane: usize, values: [f32; N]) {
    for (octet, value) in octets.iter_mut().zip(values) {
        octet.0[lane] = value;
    }
}
