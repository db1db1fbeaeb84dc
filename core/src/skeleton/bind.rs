//! Decides which bone each track drives.
//!
//! A track has a name, an `index` and a position, and ChrisslyEngine goes by position alone. So
//! does an animation here that has a track for every bone, unless its names and indices all agree
//! on another order. With tracks left out, the name decides, then the index, then the position.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::{HashMap, HashSet};

use super::{Animation, Bone, Track};
use crate::text::{Reader, Span, closest, excerpt};

/// What a track says about its bone, besides the name.
pub struct Claim {
    pub index: Option<usize>,
    pub at: Span,
}

/// Sets the bone of every track.
pub fn animations(
    reader: &mut Reader,
    bones: &[Bone],
    unbound: Vec<(Animation, Vec<Claim>)>,
) -> Vec<Animation> {
    let binder = Binder::new(bones);
    let bind = |(mut animation, claims): (Animation, Vec<Claim>)| {
        binder.bind(reader, &mut animation.tracks, &claims);
        animation
    };
    unbound.into_iter().map(bind).collect()
}

struct Binder<'a> {
    bones: &'a [Bone],
    /// The first bone of each name.
    by_name: HashMap<&'a str, usize>,
}

impl<'a> Binder<'a> {
    fn new(bones: &'a [Bone]) -> Self {
        let named = bones.iter().enumerate().rev().filter(|(_, bone)| !bone.name.is_empty());
        Self { bones, by_name: named.map(|(index, bone)| (&*bone.name, index)).collect() }
    }

    fn bind(&self, reader: &mut Reader, tracks: &mut [Track], claims: &[Claim]) {
        let named: Vec<_> = (0..tracks.len())
            .map(|n| self.named(&tracks[n].bone_name, claims[n].index.unwrap_or(n)))
            .collect();
        let complete = tracks.len() == self.bones.len();
        let by_position = complete && !is_an_order(&named, claims);
        let mut driven = HashSet::new();
        for (position, (track, claim)) in tracks.iter_mut().zip(claims).enumerate() {
            let stated = named[position].or(claim.index).filter(|_| !by_position);
            track.bone = stated.unwrap_or(position);
            let Some(bone) = self.bones.get(track.bone) else {
                let why = format!("there is no bone {} for this track", track.bone);
                reader.error("unknown-bone", claim.at, &why, &self.hint(reader, track));
                continue;
            };
            if !driven.insert(track.bone) {
                let why = format!("the bone `{}` already has a track", excerpt(&bone.name));
                reader.error("duplicate-track", claim.at, &why, &self.hint(reader, track));
            } else if (!track.bone_name.is_empty() && track.bone_name != bone.name)
                || claim.index.is_some_and(|index| index != track.bone)
                || (complete && position != track.bone)
            {
                let why = format!(
                    "the name, index and position of this track disagree: it drives bone {}, `{}`",
                    track.bone,
                    excerpt(&bone.name)
                );
                reader.warning("track-mismatch", claim.at, &why, &self.hint(reader, track));
            }
        }
    }

    /// The bone called `name`. If several are, the one at `preferred` wins.
    fn named(&self, name: &str, preferred: usize) -> Option<usize> {
        match self.bones.get(preferred) {
            Some(bone) if bone.name == name => Some(preferred),
            _ => self.by_name.get(name).copied(),
        }
    }

    fn hint(&self, reader: &Reader, track: &Track) -> String {
        // Searching all the bones for each of many tracks would be quadratic.
        let search = reader.shows_warnings() && !self.by_name.contains_key(&*track.bone_name);
        let names = self.bones.iter().map(|bone| &*bone.name).filter(|name| !name.is_empty());
        match search.then(|| closest(&track.bone_name, names)).flatten() {
            Some(name) => format!("did you mean `{}`?", excerpt(name)),
            None => "give each track its bone's name and index, in the order of the bones".into(),
        }
    }
}

/// Whether every track names a different bone, and no index says otherwise.
fn is_an_order(named: &[Option<usize>], claims: &[Claim]) -> bool {
    let mut seen = HashSet::new();
    named.iter().zip(claims).all(|(&named, claim)| {
        named.is_some_and(|bone| claim.index.is_none_or(|index| index == bone) && seen.insert(bone))
    })
}
