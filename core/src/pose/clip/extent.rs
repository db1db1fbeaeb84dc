//! How far a clip can take a rig beyond what turning its bones could.

use alloc::vec;

use glam::Vec3;

use super::keys::Keys;
use crate::pose::Rig;

/// Each number is the worst over all times and over all paths from a root.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// The sum of the translations along a path, in model units.
    pub travel: f32,
    /// The product of the scales along a path, counting none as less than 1.
    pub stretch: f32,
    /// The product of `1 + |scale - 1|`. Past a weight of 1, shrinking can mirror a bone and grow.
    pub overstretch: f32,
}

impl Default for Extent {
    fn default() -> Self {
        Self { travel: 0.0, stretch: 1.0, overstretch: 1.0 }
    }
}

impl Extent {
    pub(super) fn new(rig: &Rig, tracks: &[Keys]) -> Self {
        let mut paths = vec![Self::default(); rig.bone_count()];
        for track in tracks {
            let gain = rig.joints[track.bone].gain;
            let keys = track.values.iter().map(|key| Self {
                travel: gain * key.translation.length(),
                stretch: key.scale.abs().max_element(),
                overstretch: 1.0 + (key.scale - Vec3::ONE).abs().max_element(),
            });
            paths[track.bone] = keys.fold(Self::default(), Self::max);
        }
        for &bone in &rig.order {
            if let Some(above) = rig.parent(bone).map(|parent| paths[parent]) {
                paths[bone].travel += above.travel;
                paths[bone].stretch *= above.stretch;
                paths[bone].overstretch *= above.overstretch;
            }
        }
        paths.into_iter().fold(Self::default(), Self::max)
    }

    fn max(self, other: Self) -> Self {
        Self {
            travel: self.travel.max(other.travel),
            stretch: self.stretch.max(other.stretch),
            overstretch: self.overstretch.max(other.overstretch),
        }
    }
}
