//! Decodes blocks.
//!
//! A block is the two samples before it, in 16 bits, and four *groups*. A group is a byte that
//! chooses a predictor and a scale, and 32 errors of prediction in 4 bits each. It is decoded in
//! floating point, since the mixer wants that, and since nothing then has to be clamped.

use core::f32::consts::SQRT_2;

pub const GROUP: usize = 32;
pub const GROUP_BYTES: usize = 1 + GROUP / 2;
pub const FRAMES: usize = 4 * GROUP;
pub const BYTES: usize = 4 + 4 * GROUP_BYTES;

/// The weights of the last sample and of the one before. All are stable, so no bytes can make a
/// block grow without bound. They suit noise, hiss, dull noise, and tones from high to low.
pub static PREDICTORS: [[f32; 2]; 8] = [
    [0.0, 0.0],
    [-0.6, -0.2],
    [0.9375, 0.0],
    [0.9, -0.6],
    [1.531_25, -0.859_375],
    [1.796_875, -0.8125],
    [1.906_25, -0.9375],
    [1.984_375, -0.988_281_25],
];

/// In steps of half an octave, from a quarter of the last of 16 bits.
pub static SCALES: [f32; 32] = {
    let (mut scales, mut index) = ([0.0; 32], 0);
    while index < scales.len() {
        let octave = (1 << (index / 2)) as f32 / (1 << 17) as f32;
        scales[index] = if index % 2 == 0 { octave } else { octave * SQRT_2 };
        index += 1;
    }
    scales
};

/// The two errors in each byte, low half first. Looking them up takes the PSP half the instructions.
static ERRORS: [[f32; 2]; 256] = {
    let (mut errors, mut byte) = ([[0.0; 2]; 256], 0);
    while byte < errors.len() {
        errors[byte] = [((byte << 4) as i8 >> 4) as f32, (byte as i8 >> 4) as f32];
        byte += 1;
    }
    errors
};

/// The sample that follows `last` and `before`, if its error is 0.
#[inline(always)]
pub fn predict([near, far]: [f32; 2], last: f32, before: f32) -> f32 {
    near * last + far * before
}

#[inline(never)]
fn decode(block: &[u8; BYTES], samples: &mut [f32; FRAMES]) {
    let history = |at: usize| f32::from(i16::from_le_bytes([block[at], block[at + 1]]));
    let (mut before, mut last) = (history(0) * (1.0 / 32768.0), history(2) * (1.0 / 32768.0));
    let groups = block[4..].as_chunks::<GROUP_BYTES>().0;
    for ([choice, errors @ ..], samples) in groups.iter().zip(samples.as_chunks_mut::<GROUP>().0) {
        let (weights, scale) =
            (PREDICTORS[usize::from(choice >> 5)], SCALES[usize::from(choice & 31)]);
        let mut pair = |byte: u8| {
            let [first, second] = ERRORS[usize::from(byte)];
            before = predict(weights, last, before) + first * scale;
            last = predict(weights, before, last) + second * scale;
            [before, last]
        };
        // Eight samples a turn, since the loop itself costs as much as half a sample.
        let eights = samples.as_chunks_mut::<2>().0.as_chunks_mut::<4>().0;
        for (&[a, b, c, d], samples) in errors.as_chunks().0.iter().zip(eights) {
            samples[0] = pair(a);
            samples[1] = pair(b);
            samples[2] = pair(c);
            samples[3] = pair(d);
        }
    }
}

/// The block of one sound that a read last ended in, for the next read to go on with.
pub struct Cache {
    block: Option<usize>,
    sides: [[f32; FRAMES]; 2],
}

impl Default for Cache {
    fn default() -> Self {
        Self { block: None, sides: [[0.0; FRAMES]; 2] }
    }
}

impl Cache {
    /// Fills `sides` from the frame `at` on. `find` gives the bytes from a block's start on.
    pub fn copy<'a>(
        &mut self,
        at: u32,
        sides: [&mut [f32]; 2],
        channels: usize,
        find: impl Fn(usize) -> &'a [u8],
    ) {
        let (mut done, length) = (0, sides[0].len());
        while done < length {
            let (block, skipped) = ((at as usize + done) / FRAMES, (at as usize + done) % FRAMES);
            let count = (FRAMES - skipped).min(length - done);
            let stored = find(block).as_chunks::<BYTES>().0;
            for channel in 0..channels {
                let (part, kept) = (&mut sides[channel][done..][..count], &mut self.sides[channel]);
                if let Ok(whole) = <&mut [f32; FRAMES]>::try_from(&mut *part) {
                    decode(&stored[channel], whole);
                    continue;
                }
                if self.block != Some(block) {
                    decode(&stored[channel], kept);
                }
                part.copy_from_slice(&kept[skipped..][..count]);
            }
            if count < FRAMES {
                self.block = Some(block);
            }
            done += count;
        }
    }
}
