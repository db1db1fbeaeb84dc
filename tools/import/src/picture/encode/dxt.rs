//! DXT blocks, in the standard order.

use chrysalis_core::texture::PixelFormat;
use texpresso::{Algorithm, COLOUR_WEIGHTS_UNIFORM, Format, Params};

use super::blocks::Block;

pub fn compress(block: &Block, format: PixelFormat, out: &mut [u8]) {
    let format = match format {
        PixelFormat::Dxt1 => Format::Bc1,
        PixelFormat::Dxt3 => Format::Bc2,
        _ => Format::Bc3,
    };
    let params = Params {
        algorithm: Algorithm::ClusterFit,
        // A texture may hold directions or masks, in which blue matters as much as green.
        weights: COLOUR_WEIGHTS_UNIFORM,
        weigh_colour_by_alpha: format != Format::Bc1,
    };
    format.compress_block_masked(block.pixels, block.inside, params, out);
}

/// Reverses the first `rows` rows of a block.
pub fn flip(format: PixelFormat, block: &mut [u8], rows: usize) {
    let color_indices = block.len() - 4;
    reverse_rows(&mut block[color_indices..], rows);
    match format {
        PixelFormat::Dxt3 => reverse_rows(&mut block[..8], rows),
        PixelFormat::Dxt5 => reverse_rows(&mut block[2..8], rows),
        _ => {}
    }
}

/// `field` is four rows of equally many bits, lowest first.
fn reverse_rows(field: &mut [u8], rows: usize) {
    let bits = field.len() * 2;
    let old = field.iter().rfold(0, |all, &byte| all << 8 | u64::from(byte));
    let source = |row: usize| if row < rows { rows - 1 - row } else { row };
    let moved = |row: usize| (old >> (source(row) * bits) & ((1 << bits) - 1)) << (row * bits);
    field.copy_from_slice(&(0..4).map(moved).sum::<u64>().to_le_bytes()[..bits / 2]);
}
