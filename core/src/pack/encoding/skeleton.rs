//! A skeleton with the bits of its numbers, which a PSP would take seconds to parse from text.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable, pod_read_unaligned};
use glam::Mat4;

use super::stream::{Sink, Source};
use super::{Packed, parsed};
use crate::pack::{Block, Tag, Target};
use crate::skeleton::{Animation, Bone, Key, Marker, SkeletonFile, Track};
use crate::{Diagnostic, Parsed};

const TAG: Tag = Tag::new(b"SKL", 1, "packed skeleton");
const NO_PARENT: u32 = u32::MAX;

/// A [`Key`] without the padding that aligns its matrix.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StoredKey {
    time: f32,
    local: [f32; 16],
}

impl Packed for SkeletonFile {
    fn to_entry(&self, _: Target) -> Parsed<Vec<u8>> {
        let mut out = Sink::new(TAG);
        out.list(&self.bones, |out, bone| {
            out.text(&bone.name);
            out.value(bone.parent.map_or(NO_PARENT, |parent| parent as u32));
            out.value([bone.local, bone.inverse_model]);
        });
        out.list(&self.animations, write_animation);
        parsed(Ok(out.0))
    }

    fn is_binary(bytes: &[u8]) -> bool {
        TAG.marks(bytes)
    }

    fn from_entry(entry: Block) -> Parsed<Self> {
        if TAG.marks(&entry) { parsed(Source::read(TAG, &entry, read)) } else { Self::read(&entry) }
    }
}

fn write_animation(out: &mut Sink, animation: &Animation) {
    out.text(&animation.name);
    out.value(animation.length);
    out.list(&animation.tracks, |out, track| {
        out.value(track.bone as u32);
        out.text(&track.bone_name);
        out.list(&track.keys, |out, key| {
            out.value(StoredKey { time: key.time, local: key.local.to_cols_array() });
        });
    });
    out.list(&animation.markers, |out, marker| {
        out.text(&marker.name);
        out.value(marker.time);
    });
}

fn read(source: &mut Source) -> Result<SkeletonFile, Diagnostic> {
    let bones = source.list(|source| {
        let (name, parent) = (source.text()?, source.value::<u32>()?);
        let parent = (parent != NO_PARENT).then_some(parent as usize);
        Ok(Bone { name, parent, local: source.value()?, inverse_model: source.value()? })
    })?;
    if bones.iter().any(|bone| bone.parent >= Some(bones.len())) {
        return Err(TAG.damaged(Tag::SIZE, "a bone's parent does not exist"));
    }
    let animations = source.list(|source| {
        Ok(Animation {
            name: source.text()?,
            length: source.value()?,
            tracks: source.list(|source| read_track(source, bones.len()))?,
            markers: source
                .list(|source| Ok(Marker { name: source.text()?, time: source.value()? }))?,
        })
    })?;
    Ok(SkeletonFile { bones, animations })
}

fn read_track(source: &mut Source, bones: usize) -> Result<Track, Diagnostic> {
    let bone = source.value::<u32>()? as usize;
    if bone >= bones {
        return Err(source.damaged("a track's bone does not exist"));
    }
    let bone_name = source.text()?;
    let stored = source.array_bytes::<StoredKey>()?.chunks_exact(size_of::<StoredKey>());
    let keys = (stored.map(pod_read_unaligned))
        .map(|StoredKey { time, local }| Key { time, local: Mat4::from_cols_array(&local) });
    Ok(Track { bone, bone_name, keys: keys.collect() })
}
