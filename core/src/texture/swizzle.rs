//! The PSP's tiled storage. It moves bytes, whatever the size of a pixel.
//!
//! A file has no padding, so a level that is not made of whole tiles is stored as plain rows.

use alloc::borrow::Cow;
use alloc::vec;

/// In bytes.
pub(crate) const TILE_WIDTH: usize = 16;
pub(crate) const TILE_HEIGHT: usize = 8;

pub(super) fn fills_tiles(row_bytes: usize, rows: usize) -> bool {
    row_bytes.is_multiple_of(TILE_WIDTH) && rows.is_multiple_of(TILE_HEIGHT)
}

/// Where byte `x` of row `y` is kept.
pub(crate) fn tiled_offset(x: usize, y: usize, row_bytes: usize) -> usize {
    let (column, row) = (x % TILE_WIDTH, y % TILE_HEIGHT);
    (y - row) * row_bytes + (x - column) * TILE_HEIGHT + row * TILE_WIDTH + column
}

pub(super) fn to_tiles(rows: &[u8], row_bytes: usize) -> Cow<'_, [u8]> {
    rearrange(rows, row_bytes, |plain, tiled| (plain, tiled))
}

pub(super) fn to_rows(tiles: &[u8], row_bytes: usize) -> Cow<'_, [u8]> {
    rearrange(tiles, row_bytes, |plain, tiled| (tiled, plain))
}

/// `direction` turns the plain and tiled offsets of a row of a tile into its source and target.
fn rearrange(
    level: &[u8],
    row_bytes: usize,
    direction: impl Fn(usize, usize) -> (usize, usize),
) -> Cow<'_, [u8]> {
    let rows = level.len() / row_bytes;
    if !fills_tiles(row_bytes, rows) {
        return Cow::Borrowed(level);
    }
    let mut out = vec![0; level.len()];
    for y in 0..rows {
        for x in (0..row_bytes).step_by(TILE_WIDTH) {
            let (from, to) = direction(y * row_bytes + x, tiled_offset(x, y, row_bytes));
            out[to..][..TILE_WIDTH].copy_from_slice(&level[from..][..TILE_WIDTH]);
        }
    }
    Cow::Owned(out)
}
