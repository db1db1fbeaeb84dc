//! The keys of one bone, in order and at full precision.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use glam::{Quat, Vec3, Vec3A};

use crate::pose::BoneTransform;
use crate::pose::decompose::decompose;
use crate::pose::span::Span;
use crate::skeleton::{Key, Track};

#[derive(Clone, Debug)]
pub struct Keys {
    pub bone: usize,
    /// Finite and in order. There is at least one, and only one if the bone does not move.
    pub times: Box<[f32]>,
    /// Each rotation is on the side of the one before it, so sampling needs no sign check.
    pub values: Box<[BoneTransform]>,
}

impl Keys {
    fn new(bone: usize, keys: impl Iterator<Item = Key>) -> Option<Self> {
        let mut keys: Vec<_> =
            keys.filter(|key| key.time.is_finite() && key.local.is_finite()).collect();
        // Adding zero turns -0 into +0, so that a step at time 0 keeps its order.
        keys.sort_by(|a, b| (a.time + 0.0).total_cmp(&(b.time + 0.0)));
        let first = keys.first()?.local;
        if keys.iter().all(|key| key.local == first) {
            keys.truncate(1);
        }
        let values = keys.iter().scan(Quat::IDENTITY, |previous, key| {
            let value = decompose(&key.local, *previous);
            *previous = value.rotation;
            Some(value)
        });
        Some(Self {
            bone,
            values: values.collect(),
            times: keys.iter().map(|key| key.time).collect(),
        })
    }

    /// The rotation is not normalised, because a whole pose does that faster across lanes.
    #[inline]
    pub fn sample(&self, time: f32) -> BoneTransform {
        let Span { from, to, share } = Span::find(&self.times, |&time| time, time);
        let (from, to) = (&self.values[from], &self.values[to]);
        let lerp = |from: Vec3, to: Vec3| {
            let from = Vec3A::from(from);
            Vec3::from(from + (Vec3A::from(to) - from) * share)
        };
        BoneTransform {
            translation: lerp(from.translation, to.translation),
            rotation: from.rotation + (to.rotation - from.rotation) * share,
            scale: lerp(from.scale, to.scale),
        }
    }

    /// The widest range of any component of `part`.
    pub fn range(&self, part: impl Fn(&BoneTransform) -> Vec3 + Copy) -> f32 {
        let values = self.values.iter().map(part);
        (values.clone().fold(Vec3::MIN, Vec3::max) - values.fold(Vec3::MAX, Vec3::min))
            .max_element()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.times) + size_of_val(&*self.values)
    }
}

/// The first usable track of each bone, in order of bone.
pub fn prepare(tracks: &[Track], length: f32, bone_count: usize) -> Vec<Keys> {
    let increases = |track: &&Track| {
        track.keys.is_sorted_by_key(|key| key.time)
            && track.keys.first().map(|key| key.time) < track.keys.last().map(|key| key.time)
    };
    let donors: BTreeMap<_, _> = tracks
        .iter()
        .rev()
        .filter(increases)
        .map(|track| (track.keys.len(), &track.keys))
        .collect();
    let prepare = |track: &Track| {
        let count = track.keys.len();
        let timeless = count > 1 && track.keys.iter().all(|key| key.time == 0.0);
        let donor = donors.get(&count);
        let keys = track.keys.iter().enumerate().map(|(at, &key)| match donor {
            _ if !timeless => key,
            Some(donor) => Key { time: donor[at].time, ..key },
            None => Key { time: at as f32 / (count - 1) as f32 * length, ..key },
        });
        Keys::new(track.bone, keys)
    };
    let mut prepared: Vec<_> =
        tracks.iter().filter(|track| track.bone < bone_count).filter_map(prepare).collect();
    prepared.sort_by_key(|keys| keys.bone);
    prepared.dedup_by_key(|keys| keys.bone);
    prepared
}

/// The times that the most moving tracks have.
pub fn commonest_times(tracks: &[Keys]) -> Box<[f32]> {
    let mut all: Vec<_> =
        tracks.iter().map(|keys| &keys.times).filter(|own| own.len() > 1).collect();
    all.sort_by(|a, b| a.partial_cmp(b).unwrap_or(core::cmp::Ordering::Equal));
    let commonest = all.chunk_by(|a, b| a == b).max_by_key(|same| same.len());
    commonest.map(|same| same[0].clone()).unwrap_or_default()
}
