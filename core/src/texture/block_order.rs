//! Judges whether DXT blocks are in the standard order or the PSP's.
//!
//! In the wrong order a picture turns to noise, so colours jump at the edges of blocks. That alone
//! misleads for flat blocks: their repeating indices become two equal end points, and the result is
//! smoother than the real picture. Those are judged by whether an encoder could have made them.

use super::dxt::{self, Colors, Pixels};
use super::{PixelFormat, Shape};

/// Enough for a clear vote, and it keeps the cost from growing with the texture.
const SAMPLES: usize = 2048;
/// A senseless block outvotes its four edges, and is enough to decide a texture of one block.
const SENSELESS_VOTES: u32 = 4;

/// Whether the base level, with which `payload` starts, is clearly in the PSP's order.
pub(super) fn is_psp(shape: Shape, payload: &[u8]) -> bool {
    let (columns, rows) = shape.grid(0);
    let size = shape.format.unit_size();
    let block = |at: usize| &payload[at * size..][..size];
    let readings = |at| [false, true].map(|psp| Reading::new(shape.format, block(at), psp));
    // For the standard order, then for the PSP's.
    let mut votes = [0; 2];
    // An odd step, so that it does not stay in the same columns.
    for at in (0..columns * rows).step_by((columns * rows / SAMPLES) | 1) {
        let here = readings(at);
        if here[0].senseless != here[1].senseless {
            votes[usize::from(here[0].senseless)] += SENSELESS_VOTES;
        }
        let right = (at % columns + 1 < columns).then_some((at + 1, Edge::Right));
        let above = (at / columns + 1 < rows).then_some((at + columns, Edge::Top));
        for (next, edge) in right.into_iter().chain(above) {
            let there = readings(next);
            // A repeated block is a pattern, whose edges need not match.
            if block(at) == block(next) || here.iter().chain(&there).any(|own| own.flat) {
                continue;
            }
            let [standard, psp] = [0, 1].map(|order| edge.jump(&here[order], &there[order]));
            votes[0] += u32::from(2 * standard < psp);
            votes[1] += u32::from(2 * psp < standard);
        }
    }
    votes[1] >= 2 * votes[0] + SENSELESS_VOTES
}

/// What a block holds if it is in one of the orders.
struct Reading {
    pixels: Pixels,
    /// Both end points are the same colour.
    flat: bool,
    /// It is flat, yet its indices choose between the colours.
    senseless: bool,
}

impl Reading {
    fn new(format: PixelFormat, stored: &[u8], psp: bool) -> Self {
        let block = &mut [0; 16][..stored.len()];
        block.copy_from_slice(stored);
        if psp {
            dxt::to_standard(format, block);
        }
        let colors = Colors::of(block);
        let flat = colors.ends[0] == colors.ends[1];
        let used = (0..16).fold(0u8, |used, pixel| used | 1 << colors.index(pixel));
        // Index 3 is how DXT1 says transparent. In the others, it is what solid alpha looks like
        // when it is taken for colour.
        let chooses =
            (used & 0b0111).count_ones() > 1 || (format != PixelFormat::Dxt1 && used & 0b1000 != 0);
        Self { pixels: dxt::decode(format, block), flat, senseless: flat && chooses }
    }
}

#[derive(Clone, Copy)]
enum Edge {
    Right,
    Top,
}

impl Edge {
    /// The summed difference between the pixels that face each other across the edge.
    fn jump(self, here: &Reading, there: &Reading) -> u32 {
        let facing = (0..4).map(|at| match self {
            Self::Right => (here.pixels[4 * at + 3], there.pixels[4 * at]),
            Self::Top => (here.pixels[12 + at], there.pixels[at]),
        });
        facing.flat_map(|(a, b)| a.into_iter().zip(b)).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
    }
}
