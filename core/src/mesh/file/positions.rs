//! The positions-only format: an optional box, then triangles. It has no tags or counts, so it is
//! recognised by its numbers.

use alloc::format;

use glam::Vec3;

use super::MeshFile;
use super::words::{floats, is_plausible, words};
use crate::{Diagnostic, Place};

const BOX_SIZE: usize = 24;
const TRIANGLE_SIZE: usize = 36;

/// `None` if the bytes do not look like this format at all.
pub(super) fn read(bytes: &[u8]) -> Option<Result<MeshFile, Diagnostic>> {
    // Zeros and the digits of a text both read as small, harmless numbers.
    let is_text = bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    if bytes.len() < TRIANGLE_SIZE || is_text || bytes.iter().all(|&byte| byte == 0) {
        return None;
    }
    let corners = [floats(bytes), floats(&bytes[12..])];
    let has_box = match bytes.len() % TRIANGLE_SIZE {
        0 => is_box(corners) && is_unlike_an_edge(corners, &bytes[BOX_SIZE..]),
        _ => is_box(corners),
    };
    // A few bad numbers are a fault of the model. In an ordinary mesh the white vertex colour alone
    // makes one word in 17 or more implausible, however it is aligned.
    let allowed = bytes.len() / 4 / 32 + if has_box { 3 } else { 0 };
    if words(bytes).filter(|&word| !is_plausible(f32::from_bits(word))).nth(allowed).is_some() {
        return None;
    }
    let body = if has_box { &bytes[BOX_SIZE..] } else { bytes };
    let extra = body.len() % TRIANGLE_SIZE;
    if extra != 0 {
        let message = format!(
            "the file seems to hold only positions, and ends after {extra} of the \
             {TRIANGLE_SIZE} bytes of a triangle"
        );
        let fault = Diagnostic::error("cut-short", Place::Byte(bytes.len() - extra), message);
        let fault = fault.with_hint("it was cut short; copy or export it again");
        // With room for a box, a file whose box is out of order is not this format.
        return (has_box || extra != BOX_SIZE).then_some(Err(fault));
    }
    let positions = body.chunks_exact(12).map(floats).collect();
    Some(Ok(MeshFile::Positions { corners: has_box.then_some(corners), positions }))
}

/// The lowest and highest corner. The file has their Z values swapped.
fn extremes([first, second]: [[f32; 3]; 2]) -> (Vec3, Vec3) {
    (Vec3::new(first[0], first[1], second[2]), Vec3::new(second[0], second[1], first[2]))
}

fn is_box(corners: [[f32; 3]; 2]) -> bool {
    let (min, max) = extremes(corners);
    corners.into_iter().flatten().all(is_plausible) && min.cmple(max).all()
}

/// Tells a file with a box that was cut at a multiple of 36 bytes from a whole file without one,
/// whose first edge is in the order of a box one time in eight. The box ignores object transforms,
/// so it either holds what follows or, typically, is centred on the origin.
fn is_unlike_an_edge(corners: [[f32; 3]; 2], rest: &[u8]) -> bool {
    let (min, max) = extremes(corners);
    let inside = |point: Vec3| point.cmpge(min).all() && point.cmple(max).all();
    let mut points = rest.chunks_exact(12).map(|point| Vec3::from(floats(point)));
    min.cmplt(max).all() && (min == -max || points.all(inside))
}
