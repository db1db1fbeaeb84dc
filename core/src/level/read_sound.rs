//! Reads a `sound` block.

use super::{Sound, words};
use crate::text::{Reader, ReferenceKind, Span};

/// Numbers in text are exact up to this.
const MAX_FRAME: f32 = (1 << 24) as f32;

/// What can be settled only once the block is whole, since its order is free.
#[derive(Default)]
struct Pending {
    file_at: Option<Span>,
    marker_at: Option<Span>,
    /// What `spatial` says, if it is there.
    spatial: Option<bool>,
    placed: bool,
}

/// Also gives where its marker is named.
pub fn sound(reader: &mut Reader, in_entity: bool) -> (Sound, Span) {
    let at = reader.keyword_span();
    let mut sound = Sound { name: reader.optional_name(), ..Sound::default() };
    let mut pending = Pending::default();
    reader.settings(&words::SOUND, &mut sound, |reader, keyword, sound| {
        setting(reader, keyword, sound, &mut pending)
    });
    sound.spatial = pending.spatial.unwrap_or(pending.placed || in_entity);
    let kind = if sound.stream { ReferenceKind::StreamedSound } else { ReferenceKind::Sound };
    match pending.file_at {
        None => reader.error("missing-field", at, "this sound has no file", "add `file PATH`"),
        Some(at) if !sound.file.is_empty() => reader.refer(kind, &sound.file, at, None),
        Some(_) => {}
    }
    if let Some(at) = pending.marker_at.filter(|_| !in_entity) {
        let hint = "put the `sound` in the `entity` whose animation has the marker";
        reader.error("out-of-range", at, "only an entity has markers", hint);
    } else if let Some(at) = pending.marker_at.filter(|_| sound.looping) {
        let cause = "a marker's sound cannot loop: each time would add one that never ends";
        reader.error("out-of-range", at, cause, "remove `loop` or `marker`");
    }
    (sound, pending.marker_at.unwrap_or_default())
}

fn setting(
    reader: &mut Reader,
    keyword: &str,
    sound: &mut Sound,
    pending: &mut Pending,
) -> Option<()> {
    match keyword {
        "file" => {
            (sound.file, pending.file_at) = (reader.path().unwrap_or_default(), Some(reader.last()))
        }
        "marker" => (sound.marker, pending.marker_at) = (Some(reader.name()?), Some(reader.last())),
        "volume" => {
            sound.volume = reader.real("a factor")?;
            reader.require((0.0..=1.0).contains(&sound.volume), "a factor from 0 to 1");
        }
        "pan" => {
            sound.pan = reader.real("a side")?;
            reader.require(sound.pan.abs() <= 1.0, "-1 for the left, up to 1 for the right");
        }
        "pitch" => {
            sound.pitch = reader.real("a factor")?;
            reader.require(sound.pitch > 0.0, "a factor above 0");
        }
        "loop" => reader.switch(&mut sound.looping),
        "loop_points" => {
            let [start, end] = reader.array("the first frame, and that after the last")?;
            let whole = [start, end].iter().all(|&frame| frame as u32 as f32 == frame);
            let rule = "two whole numbers of frames, in order, up to 16777216";
            reader.require(whole && start < end && end <= MAX_FRAME, rule);
            sound.loop_points = Some(start as u32..end as u32);
        }
        "stream" => reader.switch(&mut sound.stream),
        "bus" => sound.bus = Some(reader.name()?),
        "priority" => {
            let priority = reader.real("a whole number")?;
            sound.priority = priority as i32;
            reader.require(sound.priority as f32 == priority, "a whole number");
        }
        "spatial" => reader.switch(pending.spatial.insert(true)),
        "position" => (sound.position, pending.placed) = (reader.vector()?, true),
        "range" => {
            (sound.range, pending.placed) = (reader.array("min max")?, true);
            let [min, max] = sound.range;
            reader.require(0.0 <= min && min <= max, "two distances, the nearer first");
        }
        "muffle" => reader.switch(&mut sound.muffle),
        "doppler" => {
            sound.doppler = reader.real("a factor")?;
            reader.require(sound.doppler >= 0.0, "a factor, 0 or more");
        }
        _ => {}
    }
    Some(())
}
