//! Loop points in Vorbis comments, as RPG Maker and many tools since write them.

use std::ops::Range;

/// `LOOPSTART`, with `LOOPLENGTH` or `LOOPEND` or else to the end, of a sound of so many frames.
pub fn loop_points(packet: &[u8], frames: u32) -> Option<Range<u32>> {
    let mut rest = packet.get(b"\x03vorbis".len()..)?;
    let _vendor = text(&mut rest)?;
    rest = rest.get(4..)?;
    let comments: Vec<_> = std::iter::from_fn(|| text(&mut rest))
        .filter_map(|comment| str::from_utf8(comment).ok()?.split_once('='))
        .collect();
    let number = |wanted: &str| {
        let named = |(name, _): &&(&str, &str)| name.replace('_', "").eq_ignore_ascii_case(wanted);
        comments.iter().find(named)?.1.trim().parse::<u32>().ok()
    };
    let start = number("LOOPSTART")?;
    let end = number("LOOPLENGTH").map(|length| start.saturating_add(length)).or(number("LOOPEND"));
    Some(start..end.unwrap_or(frames).min(frames)).filter(|points| !points.is_empty())
}

fn text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, after) = rest.split_first_chunk()?;
    let text;
    (text, *rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    Some(text)
}
