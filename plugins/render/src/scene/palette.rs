//! The bone matrices and morph keys of all the models, in one array.

use alloc::vec::Vec;

use bevy::platform::collections::HashMap;
use chrysalis_core::pose::SkinMatrix;
use chrysalis_mesh::Deformation;

use super::table::Table;

/// A model's entries: one for each morphed submesh, and then one for each bone.
#[derive(Clone, Copy, Default)]
pub(super) struct Lease {
    pub(super) start: u32,
    pub(super) morphs: u32,
    pub(super) bones: u32,
}

#[derive(Default)]
pub(super) struct Palette {
    pub(super) entries: Table<SkinMatrix>,
    /// By length. A game has few kinds of character, so a returned range soon fits another.
    free: HashMap<u32, Vec<u32>>,
    leases: usize,
}

impl Palette {
    /// Stores a deformation, in the entries that it had if it still has their number.
    pub(super) fn store(&mut self, lease: &mut Lease, deformation: Option<&Deformation>) {
        let (morph, skin) = deformation.map_or((&[][..], &[][..]), |it| (&it.morph, &it.skin));
        let (morphs, bones) = (morph.len() as u32, skin.len() as u32);
        if (morphs, bones) != (lease.morphs, lease.bones) {
            self.release(core::mem::take(lease));
            if morphs + bones > 0 {
                let reused = self.free.get_mut(&(morphs + bones)).and_then(Vec::pop);
                *lease =
                    Lease { start: reused.unwrap_or(self.entries.len() as u32), morphs, bones };
                self.leases += 1;
            }
        }
        for (index, &(from, to, share)) in (lease.start as usize..).zip(morph) {
            self.entries.set(
                index,
                SkinMatrix { rows: [[from as f32, to as f32, share, 0.0], [0.0; 4], [0.0; 4]] },
            );
        }
        self.entries.set_all((lease.start + morphs) as usize, skin);
    }

    pub(super) fn release(&mut self, lease: Lease) {
        if lease.morphs + lease.bones == 0 {
            return;
        }
        self.free.entry(lease.morphs + lease.bones).or_default().push(lease.start);
        self.leases -= 1;
        if self.leases == 0 {
            self.free.clear();
            self.entries.truncate(0);
        }
    }
}
