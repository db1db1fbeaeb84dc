//! The 6-byte header, which has no level count.
//!
//! Such a file is exactly as long as a current one of one level that has lost its last byte. If the
//! seventh byte could be a swizzle flag, only the picture can tell which it is.

use alloc::vec;
use alloc::vec::Vec;

use super::{HEADER_SIZE, Origin, PixelFormat, Shape, Texture};
use crate::{Diagnostic, Parsed, Place};

const OLD_HEADER_SIZE: usize = 6;

/// `None` unless the file, which is too short for the current header, has the old one.
pub(super) fn read(shape: Shape, bytes: &[u8], hint: Option<Origin>) -> Option<Parsed<Texture>> {
    let (swizzle_flag, payload) = (bytes[OLD_HEADER_SIZE - 1], &bytes[OLD_HEADER_SIZE..]);
    if swizzle_flag > 1 || payload.len() as u64 != shape.level_bytes(0) {
        return None;
    }
    let old = Texture::from_stored(shape, [0, swizzle_flag], payload.to_vec(), hint);
    if payload[0] > 1 {
        return Some(Parsed::new(old, Vec::new()));
    }
    // The lost byte is guessed from the pixel or block before it.
    let guess = payload[payload.len() - shape.format.unit_size()];
    let mended = [&bytes[HEADER_SIZE..], &[guess]].concat();
    let current = Texture::from_stored(shape, [0, payload[0]], mended, hint);
    if is_clearly_better(&current, &old) {
        return None;
    }
    let message = "the file is read with the old 6-byte header, but could also be a current \
                   one that was cut short";
    let warning = Diagnostic::warning("ambiguous-header", Place::Byte(5), message);
    Some(Parsed::new(old, vec![warning.with_hint("if it looks wrong, copy or export it again")]))
}

fn is_clearly_better(this: &Texture, other: &Texture) -> bool {
    let score = |measure: fn(&[u8]) -> u64| [this, other].map(|own| measure(&own.decode(0)));
    if this.format() == PixelFormat::Rgba8 {
        // A shift of one byte only rotates the channels, but alpha is the one most often full.
        let [this, other] = score(opaque_pixels);
        this > other
    } else {
        // Misaligned fields give noise. The margin is for the first and last pixel, which differ
        // in any case.
        let [this, other] = score(roughness);
        this + 2 * 4 * 255 < other
    }
}

fn opaque_pixels(rgba: &[u8]) -> u64 {
    rgba.chunks_exact(4).filter(|pixel| pixel[3] == 255).count() as u64
}

fn roughness(rgba: &[u8]) -> u64 {
    rgba.iter().zip(&rgba[4..]).map(|(a, b)| u64::from(a.abs_diff(*b))).sum()
}
