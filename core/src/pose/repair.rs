//! The optional repair of keys from ChrisslyEngine's Blender add-on.

use glam::Quat;

use super::decompose::decompose;
use crate::skeleton::SkeletonFile;

/// Makes keys from ChrisslyEngine's Blender add-on play as they did in Blender.
///
/// The add-on turns each key's translation by that key's rotation, so a bone that both moves and
/// turns ends up elsewhere. This turns it back. Nothing in a file says whether it has the fault:
/// the repair damages a file from another tool, or one that was repaired before.
pub fn repair_translations(file: &mut SkeletonFile) {
    for track in file.animations.iter_mut().flat_map(|animation| &mut animation.tracks) {
        let mut rotation = Quat::IDENTITY;
        for key in track.keys.iter_mut().filter(|key| key.local.is_finite()) {
            rotation = decompose(&key.local, rotation).rotation;
            let stored = key.local.w_axis;
            key.local.w_axis = (rotation.inverse() * stored.truncate()).extend(stored.w);
        }
    }
}
