//! Pixels of 16 bits, rounded or dithered.
//!
//! The dither is ordered. Unlike diffused error, it tiles, carries nothing from hidden pixels to
//! visible ones, and leaves a value alone that the format holds exactly.

use super::{Raster, each_pixel};

/// `bits` is the size of red, green, blue and alpha.
pub fn encode(raster: &Raster, bits: [u32; 4], red_highest: bool, dither: bool) -> Vec<u8> {
    let below = |channel: usize| if red_highest { &bits[channel + 1..] } else { &bits[..channel] };
    let shifts = [0, 1, 2, 3].map(|channel| below(channel).iter().sum::<u32>());
    each_pixel(raster, |x, y| {
        let threshold = if dither { bayer(x, y) } else { 0.5 };
        let values = raster.display(x, y) * 255.0;
        let field = |channel: usize| match bits[channel] {
            0 => 0,
            // A dithered outline would fray.
            1 => u32::from(values[channel] >= 127.5) << shifts[channel],
            bits => step(values[channel], bits, threshold) << shifts[channel],
        };
        ((0..4).map(field).sum::<u32>() as u16).to_le_bytes()
    })
}

/// The step below `value`, or the one above if `value` is more than `threshold` of the way there.
fn step(value: f32, bits: u32, threshold: f32) -> u32 {
    // Graphics hardware fills a byte by repeating the bits, so the steps are not quite even.
    let shown = |step: u32| (step << (8 - bits) | step >> (2 * bits - 8)) as f32;
    let mut low = (value as u32 >> (8 - bits)).clamp(1, (1 << bits) - 1);
    if shown(low) >= value || low == (1 << bits) - 1 {
        low -= 1;
    }
    low + u32::from(value - shown(low) > threshold * (shown(low + 1) - shown(low)))
}

/// Bayer's 8x8 matrix, between 0 and 1.
fn bayer(x: u32, y: u32) -> f32 {
    let rank = (0..3).fold(0, |rank, bit| rank << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1);
    (rank as f32 + 0.5) / 64.0
}
