//! Sound as the PSP has it: 4.5 bits a sample, in blocks that each decode alone.
//!
//! An entry is a header and then *segments*. A segment is up to 64 blocks of each channel, left and
//! right by turns, and their checksum: a stream reads a segment at a time, and never sees the whole.

mod block;
mod encode;
mod stream;

use alloc::vec;
use alloc::vec::Vec;

pub(super) use block::Cache;
use block::{BYTES, FRAMES};
pub use stream::Reader;

use super::{Decode, Encoding, SoundFormat};
use crate::pack::{Tag, checksum};
use crate::{Diagnostic, Place};

const TAG: Tag = Tag::new(b"SND", 1, "cooked sound");
/// The tag, five numbers and their checksum.
const HEADER: usize = 32;
const CHECKSUM: usize = 4;
const SEGMENT_BLOCKS: usize = 64;
const SEGMENT_FRAMES: usize = SEGMENT_BLOCKS * FRAMES;

/// Whether these bytes are a cooked sound, of any version.
pub fn is_cooked(bytes: &[u8]) -> bool {
    TAG.marks(bytes)
}

/// The bytes of the entry for a sound.
pub fn size(format: &SoundFormat) -> u64 {
    let count = |frames: usize| u64::from(format.frames.div_ceil(frames as u32));
    let blocks = count(FRAMES) * (BYTES * format.channels) as u64;
    HEADER as u64 + blocks + count(SEGMENT_FRAMES) * CHECKSUM as u64
}

/// The entry for a sound. It keeps the sample rate, and is cut off at full scale.
pub fn cook(sound: &mut dyn Decode) -> Result<Vec<u8>, Diagnostic> {
    let SoundFormat { sample_rate, channels, frames, loop_points, .. } = sound.format().clone();
    let repeat = loop_points.unwrap_or(0..0);
    let mut entry = TAG.bytes.to_vec();
    let fields = [sample_rate, channels as u32, frames, repeat.start, repeat.end];
    entry.extend(fields.into_iter().flat_map(u32::to_le_bytes));
    entry.extend(checksum(&entry).to_le_bytes());

    let mut sides = [0, 1].map(|_| vec![0.0; SEGMENT_FRAMES]);
    let mut before = [[0.0; 2]; 2];
    for at in (0..frames).step_by(SEGMENT_FRAMES) {
        let (count, start) = (SEGMENT_FRAMES.min((frames - at) as usize), entry.len());
        let [left, right] = &mut sides;
        sound.read(at, &mut left[..count], &mut right[..count])?;
        for first in (0..count).step_by(FRAMES) {
            for (side, before) in sides.iter().zip(&mut before).take(channels) {
                entry.extend(encode::block(&side[first..count.min(first + FRAMES)], before));
            }
        }
        entry.extend(checksum(&entry[start..]).to_le_bytes());
    }
    Ok(entry)
}

/// The format of a whole entry, if every byte of it is sound.
pub fn check(entry: &[u8]) -> Result<SoundFormat, Diagnostic> {
    let format = header(entry, entry.len())?;
    let size = segment_size(format.channels);
    for (index, segment) in entry[HEADER..].chunks(size).enumerate() {
        verify(segment, HEADER + index * size)?;
    }
    Ok(format)
}

/// Reads the start of an entry of `length` bytes.
fn header(bytes: &[u8], length: usize) -> Result<SoundFormat, Diagnostic> {
    TAG.check(bytes)?;
    let header = bytes.get(..HEADER).ok_or_else(|| TAG.cut_short(length))?;
    verify(header, 0)?;
    let [sample_rate, channels, frames, start, end]: [u32; 5] =
        bytemuck::pod_read_unaligned(&header[Tag::SIZE..HEADER - CHECKSUM]);
    let place = Place::Byte(Tag::SIZE);
    let mut format =
        SoundFormat::new(sample_rate, channels as usize, frames.into(), Encoding::Adpcm, place)?;
    format.loop_points = (start < end && end <= frames).then_some(start..end);
    TAG.check_end(length, size(&format).try_into().unwrap_or(usize::MAX))?;
    Ok(format)
}

/// Checks bytes that end in their checksum, and lie at `at` in the entry.
fn verify(bytes: &[u8], at: usize) -> Result<(), Diagnostic> {
    match bytes.split_last_chunk() {
        Some((bytes, &sum)) if checksum(bytes) == u32::from_le_bytes(sum) => Ok(()),
        _ => Err(TAG.damaged(at, "a part does not match its checksum")),
    }
}

fn segment_size(channels: usize) -> usize {
    SEGMENT_BLOCKS * BYTES * channels + CHECKSUM
}

/// Where a block of the left channel lies in the entry.
pub(super) fn offset(block: usize, channels: usize) -> usize {
    HEADER + block * BYTES * channels + block / SEGMENT_BLOCKS * CHECKSUM
}
