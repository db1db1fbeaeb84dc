//! Reads an `animation` block.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::bind::Claim;
use super::read::matrix;
use super::{Animation, Key, MAX_BONES, MAX_KEYS, Marker, Track};
use crate::text::{Reader, Scope};

pub const ANIMATION: Scope = Scope {
    location: "in an `animation`",
    keywords: &["length", "num_keyframes", "marker", "track"],
};

pub const TRACK: Scope = Scope { location: "in a `track`", keywords: &["key", "index"] };

pub const KEY: Scope = Scope { location: "in a `key`", keywords: &["time", "local_matrix"] };

/// What lasts from one key of a file to the next.
#[derive(Default)]
pub struct Keys {
    /// Supplies the fields that a key leaves out.
    previous: Key,
    count: usize,
}

/// The animation with its tracks not yet bound, and what each says about its bone.
pub fn animation(reader: &mut Reader, name: String, keys: &mut Keys) -> (Animation, Vec<Claim>) {
    let (mut tracks, mut claims) = (Vec::<Track>::new(), Vec::new());
    let (mut length, mut declared, mut markers) = (None, None, Vec::new());
    while let Some(keyword) = reader.next_keyword(&ANIMATION) {
        match keyword {
            "length" => {
                let seconds = reader.real("seconds");
                length = seconds.filter(|&seconds| reader.require(seconds >= 0.0, "0 or more"));
            }
            "num_keyframes" => {
                declared = reader.integer(0).map(|count| (count as usize, reader.statement()));
                reader.within_limit(declared.map_or(0, |(count, _)| count), MAX_KEYS, "keys");
            }
            "marker" => {
                if let Some((name, time)) =
                    reader.name().and_then(|name| Some((name, reader.real("seconds")?)))
                    && reader.require(time >= 0.0, "0 or more")
                {
                    markers.push((Marker { name, time }, reader.statement()));
                }
            }
            _ => {
                reader.within_limit(tracks.len() + 1, MAX_BONES, "tracks in an animation");
                let bone_name = reader.optional_name().unwrap_or_default();
                let mut claim = Claim { index: None, at: reader.statement() };
                let keys = reader.block(|reader| track(reader, &mut claim, keys));
                tracks.push(Track { bone: 0, bone_name, keys: keys.unwrap_or_default() });
                claims.push(claim);
            }
        }
    }
    if let Some((count, at)) = declared
        && let Some(most) = tracks.iter().map(|track| track.keys.len()).max()
        && tracks.iter().all(|track| track.keys.len() != count)
    {
        let why = format!("`num_keyframes` is {count}, but the longest track has {most}");
        reader.warning("count-mismatch", at, &why, "every key is played: correct the number");
    }
    let times = tracks.iter().flat_map(|track| &track.keys).map(|key| key.time);
    let length = length.unwrap_or_else(|| times.fold(0.0, f32::max));
    for (_, at) in markers.iter().filter(|(marker, _)| marker.time > length) {
        let why = format!("this marker is after the animation's end, at {length} seconds");
        reader.warning(
            "late-marker",
            *at,
            &why,
            "it is sent at the end; times are in seconds, not frames",
        );
    }
    let markers = markers.into_iter().map(|(marker, _)| marker).collect();
    (Animation { name, length, tracks, markers }, claims)
}

fn track(reader: &mut Reader, claim: &mut Claim, keys: &mut Keys) -> Vec<Key> {
    let mut own = Vec::<Key>::new();
    while let Some(keyword) = reader.next_keyword(&TRACK) {
        if keyword == "index" {
            claim.index = reader.integer(0).map(|index| index as usize);
            continue;
        }
        let at = reader.keyword_span();
        keys.count += 1;
        reader.within_limit(keys.count, MAX_KEYS, "keys");
        reader.settings(&KEY, &mut keys.previous, key_field);
        if own.last().is_some_and(|last| last.time > keys.previous.time) {
            let why = "this key is earlier than the one before it";
            reader.warning("key-order", at, why, "list a track's keys by time");
        }
        own.push(keys.previous);
    }
    own
}

fn key_field(reader: &mut Reader, keyword: &str, key: &mut Key) -> Option<()> {
    match keyword {
        "time" => key.time = reader.real("seconds")?,
        "local_matrix" => key.local = matrix(reader)?,
        _ => {}
    }
    Some(())
}
