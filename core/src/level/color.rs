//! The ways in which a level spells a colour.

use alloc::format;

use glam::Vec4;

use crate::text::{Reader, Writer};

pub fn read(reader: &mut Reader) -> Option<Vec4> {
    let has_hex_prefix = |word: &str| word.starts_with("0x") || word.starts_with("0X");
    let packed = reader.accept_with(|word| has_hex_prefix(word).then_some(word));
    let Some(word) = packed.or_else(|| reader.accept_quoted()) else { return reader.color() };
    let color = spelled(word);
    if color.is_none() {
        let why = format!("{} is not a colour", reader.show(reader.last()));
        let hint = r##"write "0xAABBGGRR", "#rrggbb", or r g b from 0 to 1 without quotes"##;
        reader.error("bad-colour", reader.last(), &why, hint);
    }
    color
}

/// The colour of one word, in the packed form or that of the web.
pub fn spelled(word: &str) -> Option<Vec4> {
    match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => hexadecimal(&word[2..]).map(u32::to_le_bytes).map(unpack),
        [b'#', ..] => web(&word[1..]).map(unpack),
        _ => None,
    }
}

/// Writes the packed form of ChrisslyEngine if it is exact, and otherwise reals.
pub fn write(out: &mut Writer, keyword: &str, color: Vec4, default: Vec4) {
    let bytes = color.to_array().map(|value| (value * 255.0 + 0.5) as u8);
    if color != default && unpack(bytes) == color {
        out.line(keyword).word(format_args!("\"0x{:08x}\"", u32::from_le_bytes(bytes)));
    } else {
        out.changed(keyword, color, default);
    }
}

fn unpack(bytes: [u8; 4]) -> Vec4 {
    Vec4::from_array(bytes.map(|byte| f32::from(byte) / 255.0))
}

fn hexadecimal(digits: &str) -> Option<u32> {
    let valid = digits.len() <= 8 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| valid)
}

fn web(digits: &str) -> Option<[u8; 4]> {
    let value = hexadecimal(digits)?;
    let doubled = |shift: u32| ((value >> shift) & 0xf) as u8 * 0x11;
    match digits.len() {
        3 => Some([doubled(8), doubled(4), doubled(0), 0xff]),
        6 => Some((value << 8 | 0xff).to_be_bytes()),
        8 => Some(value.to_be_bytes()),
        _ => None,
    }
}
