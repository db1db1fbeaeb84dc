//! A weight for each bone.

use alloc::boxed::Box;
use alloc::vec;

use super::Rig;
use super::layer::bounded;
use super::simd::{GROUP, Octet};

/// How much a [`Layer`](super::Layer) moves each bone. Entries are limited like its weight.
#[derive(Clone, Debug)]
pub struct Mask {
    pub(super) groups: Box<[Octet]>,
    /// No entry has ever been outside this range, which lets a bound skip reading them.
    pub(super) range: [f32; 2],
}

impl Mask {
    /// A mask that gives every bone `weight`.
    pub fn new(rig: &Rig, weight: f32) -> Self {
        let weight = bounded(weight);
        let groups = vec![Octet::ZERO; rig.group_count()].into();
        let mut mask = Self { groups, range: [weight; 2] };
        (0..rig.bone_count()).for_each(|bone| mask.set(rig, bone, weight));
        mask
    }

    /// The weight of one bone, or 0 if there is no such bone.
    pub fn get(&self, rig: &Rig, bone: usize) -> f32 {
        let group = self.groups.get(bone / GROUP).filter(|_| bone < rig.bone_count());
        group.map_or(0.0, |group| group.0[bone % GROUP])
    }

    /// Sets the weight of one bone, and not of its children.
    pub fn set(&mut self, rig: &Rig, bone: usize, weight: f32) {
        let weight = bounded(weight);
        if let Some(group) = self.groups.get_mut(bone / GROUP).filter(|_| bone < rig.bone_count()) {
            group.0[bone % GROUP] = weight;
            self.range = [self.range[0].min(weight), self.range[1].max(weight)];
        }
    }

    /// Sets the weight of this bone and of all below it.
    pub fn set_tree(&mut self, rig: &Rig, bone: usize, weight: f32) {
        let mut inside = vec![false; rig.bone_count()];
        for &own in &rig.order {
            inside[own] = own == bone || rig.parent(own).is_some_and(|parent| inside[parent]);
            if inside[own] {
                self.set(rig, own, weight);
            }
        }
    }
}

impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        self.groups == other.groups
    }
}
