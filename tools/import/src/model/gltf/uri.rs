//! Follows the URI of a buffer or an image.

use std::path::PathBuf;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use chrysalis_core::{Diagnostic, Place};

use crate::source::Source;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

pub enum Target {
    Bytes(Vec<u8>),
    File(PathBuf),
}

/// `owner` is what to call the buffer or the image.
pub fn follow(uri: &str, owner: &str, source: &mut Source) -> Result<Target, Diagnostic> {
    if let Some(data) = uri.strip_prefix("data:") {
        let cause = format!("the data URI of {owner} is damaged");
        return inline(data).map(Target::Bytes).ok_or(Diagnostic::error(
            "bad-gltf",
            Place::File,
            cause,
        ));
    }
    let decoded = String::from_utf8_lossy(&percent_decoded(uri)).into_owned();
    // Some exporters do not encode, so a `%` may be part of the name. One miss is then no loss.
    let incomplete = source.incomplete;
    let Some(file) = source.find(&decoded).or_else(|| source.find(uri)) else {
        let cause = format!("{owner} is in `{decoded}`, which was not found");
        return Err(Diagnostic::error("missing-file", Place::File, cause)
            .with_hint("put it beside the model"));
    };
    source.incomplete = incomplete;
    Ok(Target::File(file))
}

fn inline(data: &str) -> Option<Vec<u8>> {
    let (kind, payload) = data.split_once(',')?;
    let mut bytes = percent_decoded(payload);
    if !kind.ends_with(";base64") {
        return Some(bytes);
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    BASE64.decode(bytes).ok()
}

fn percent_decoded(text: &str) -> Vec<u8> {
    let mut pieces = text.split('%').map(str::as_bytes);
    let mut bytes = pieces.next().unwrap_or_default().to_vec();
    for piece in pieces {
        let digit = |at: usize| char::from(*piece.get(at)?).to_digit(16);
        let (byte, rest) = match digit(0).zip(digit(1)) {
            Some((high, low)) => ((high * 16 + low) as u8, &piece[2..]),
            None => (b'%', piece),
        };
        bytes.push(byte);
        bytes.extend(rest);
    }
    bytes
}
