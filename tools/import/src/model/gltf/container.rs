//! Finds the JSON and the binary chunk of a GLB.

use std::ops::Range;

use chrysalis_core::{Diagnostic, Place};

const HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;

/// Where the JSON is, and the binary chunk if there is one. What is not a GLB is all JSON.
pub fn split(bytes: &[u8]) -> Result<(Range<usize>, Option<&[u8]>), Diagnostic> {
    if bytes.is_empty() {
        return Err(Diagnostic::error("empty-file", Place::File, "the file is empty"));
    }
    if !bytes.starts_with(b"glTF") {
        let mark = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        return Ok((mark..bytes.len(), None));
    }
    let version = word(bytes, 4)?;
    if version != 2 {
        return Err(other_version(&version.to_string(), Place::Byte(4)));
    }
    let text = chunk(bytes, HEADER)?;
    if kind(bytes, HEADER) != Some(b"JSON") {
        return Err(Diagnostic::error(
            "chunk-order",
            Place::Byte(HEADER),
            "the first chunk is not JSON",
        ));
    }
    // Some exporters leave the padding out of the length, and some leave it out altogether.
    let next = [text.end, text.end.next_multiple_of(4)];
    let binary = next.into_iter().find(|&at| kind(bytes, at) == Some(b"BIN\0"));
    let binary = binary.map(|at| chunk(bytes, at)).transpose()?;
    if binary.is_none() && word(bytes, 8)? > bytes.len() {
        return Err(cut_short(bytes));
    }
    Ok((text, binary.map(|range| &bytes[range])))
}

pub fn other_version(version: &str, place: Place) -> Diagnostic {
    Diagnostic::error("gltf-version", place, format!("this is glTF {version}, and only 2 is read"))
        .with_hint("export it again as glTF 2.0, or convert it with gltf-pipeline")
}

fn kind(bytes: &[u8], chunk: usize) -> Option<&[u8; 4]> {
    bytes.get(chunk + 4..)?.first_chunk()
}

fn chunk(bytes: &[u8], at: usize) -> Result<Range<usize>, Diagnostic> {
    let start = at + CHUNK_HEADER;
    let end = start.checked_add(word(bytes, at)?).filter(|&end| end <= bytes.len());
    Ok(start..end.ok_or_else(|| cut_short(bytes))?)
}

fn word(bytes: &[u8], at: usize) -> Result<usize, Diagnostic> {
    let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(|| cut_short(bytes))?;
    Ok(u32::from_le_bytes(*word) as usize)
}

fn cut_short(bytes: &[u8]) -> Diagnostic {
    Diagnostic::error("cut-short", Place::Byte(bytes.len()), "the file ends before its chunks do")
}
