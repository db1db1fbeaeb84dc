//! ETC1 blocks, as the OpenGL ES extension `OES_compressed_ETC1_RGB8_texture` defines them.

use core::array;

use super::dxt::Pixels;

/// The small and the large step in brightness, for each of the eight tables.
const STEPS: [[i16; 2]; 8] =
    [[2, 8], [5, 17], [9, 29], [13, 42], [18, 60], [24, 80], [33, 106], [47, 183]];

/// A block is two halves, each with a base colour and a table of steps.
pub(super) fn decode(block: &[u8]) -> Pixels {
    let (stacked, differential) = (block[3] & 1 != 0, block[3] & 2 != 0);
    let bases: [_; 3] = array::from_fn(|channel| base_pair(block[channel], differential));
    let tables = [block[3] >> 5, (block[3] >> 2) & 7].map(|table| STEPS[usize::from(table)]);
    let [signs, sizes] = [4, 6].map(|at| u16::from_be_bytes([block[at], block[at + 1]]));
    array::from_fn(|at| {
        let (x, y) = (at % 4, at / 4);
        let half = if stacked { y / 2 } else { x / 2 };
        // The bits of the pixels run column by column.
        let bit = |plane: u16| usize::from((plane >> (4 * x + y)) & 1);
        let step = tables[half][bit(sizes)] * [1, -1][bit(signs)];
        let [r, g, b] = bases.map(|pair| (i16::from(pair[half]) + step).clamp(0, 255) as u8);
        [r, g, b, 255]
    })
}

/// One channel of both halves: 4 bits for each, or 5 bits and a signed difference of 3.
fn base_pair(byte: u8, differential: bool) -> [u8; 2] {
    if !differential {
        return [byte >> 4, byte & 15].map(|value| value * 17);
    }
    let (first, difference) = (byte >> 3, (byte << 5).cast_signed() >> 5);
    [first, first.wrapping_add_signed(difference) & 31].map(|value| value << 3 | value >> 2)
}
