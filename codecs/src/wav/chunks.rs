//! Finds the chunks of a RIFF file.

use std::io::{Read, Seek};
use std::ops::Range;

use chrysalis_core::Diagnostic;

use crate::input::{Input, byte};
use crate::unsupported;

/// A writer that cannot seek leaves a size of at least this; SoX's is the lowest.
const UNKNOWN_SIZE: u64 = 0x7FFF_0000;

pub struct Chunks {
    pub format: Range<u64>,
    pub data: Range<u64>,
    /// The frames of the first loop of a `smpl` chunk.
    pub repeat: Option<Range<u32>>,
}

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

impl Chunks {
    pub fn find<R: Read + Seek>(input: &mut Input<R>) -> Result<Self, Diagnostic> {
        let (header, length) = (input.array::<12>(0, "its header")?, input.length());
        if !header.ends_with(b"WAVE") {
            return Err(unsupported(byte(8), "this RIFF file is not a WAV"));
        }
        let (mut format, mut data, mut repeat, mut at) = (None, None, None, 12);
        while let Some((name, size)) = chunk_at(input, at)? {
            let (start, mut end) = (at + 8, at + 8 + size);
            match &name {
                b"fmt " if format.is_none() => format = Some(start..end),
                b"data" if data.is_none() => {
                    // A recorder that was interrupted has not gone back to fill in the size.
                    let unwritten = size == 0 && !is_whole_chunk(input, start)?;
                    if unwritten || (end > length && size >= UNKNOWN_SIZE) {
                        end = length;
                    } else if end > length {
                        return Err(input.cut_short("its samples"));
                    }
                    data = Some(start..end);
                }
                b"smpl" if size >= 60 && end <= length => {
                    let fields = input.array::<60>(start, "its `smpl` chunk")?;
                    let frames = word(&fields, 11)..word(&fields, 12).saturating_add(1);
                    repeat = (word(&fields, 7) > 0).then_some(frames);
                }
                _ => {}
            }
            at = end + u64::from(size % 2 == 1 && !lacks_padding(input, end)?);
        }
        match (format, data) {
            (Some(format), Some(data)) => Ok(Self { format, data, repeat }),
            _ if at + 8 > length => Err(input.cut_short("its header")),
            _ => {
                let cause = "no chunk starts here, and `fmt` or `data` has not been found";
                Err(Diagnostic::error("bad-header", byte(at), cause).with_hint("export it again"))
            }
        }
    }
}

/// The name and size of a chunk, if these bytes can be the start of one.
fn chunk_at<R: Read + Seek>(
    input: &mut Input<R>,
    at: u64,
) -> Result<Option<([u8; 4], u64)>, Diagnostic> {
    if at + 8 > input.length() {
        return Ok(None);
    }
    let header = input.array::<8>(at, "a chunk")?;
    let name = word(&header, 0).to_le_bytes();
    let printable = name.iter().all(|letter| (b' '..=b'~').contains(letter));
    Ok(printable.then_some((name, word(&header, 1).into())))
}

fn is_whole_chunk<R: Read + Seek>(input: &mut Input<R>, at: u64) -> Result<bool, Diagnostic> {
    Ok(chunk_at(input, at)?.is_some_and(|(_, size)| at + 8 + size <= input.length()))
}

/// A chunk of an odd size should be followed by a byte of padding, which some writers leave out.
fn lacks_padding<R: Read + Seek>(input: &mut Input<R>, end: u64) -> Result<bool, Diagnostic> {
    let Some((name, _)) = chunk_at(input, end)? else { return Ok(false) };
    Ok([b"fmt ", b"data", b"smpl"].contains(&&name) || !is_whole_chunk(input, end + 1)?)
}
