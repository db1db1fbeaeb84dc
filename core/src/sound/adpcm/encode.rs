//! Encodes blocks, by trying the likeliest predictors and scales.

use super::block::{BYTES, FRAMES, GROUP, GROUP_BYTES, PREDICTORS, SCALES, predict};
use crate::sound::to_i16;

/// A group in one predictor and scale.
struct Attempt {
    bytes: [u8; GROUP_BYTES],
    squared_error: f32,
    /// The last two samples, as they decode.
    history: [f32; 2],
}

/// Encodes at most [`FRAMES`] samples. `before` is the two that precede them, and is moved on.
pub fn block(samples: &[f32], before: &mut [f32; 2]) -> [u8; BYTES] {
    // Going on with the last sample keeps a step, which would coarsen its group, out of the padding.
    let samples: [f32; FRAMES] =
        core::array::from_fn(|at| samples[at.min(samples.len() - 1)].clamp(-1.0, 1.0));
    let stored = core::mem::replace(before, [samples[FRAMES - 2], samples[FRAMES - 1]]).map(to_i16);
    let mut history = stored.map(|sample| f32::from(sample) / 32768.0);
    let mut bytes = [0; BYTES];
    bytes[..4].copy_from_slice(stored.map(i16::to_le_bytes).as_flattened());
    for (samples, bytes) in samples.as_chunks().0.iter().zip(bytes[4..].as_chunks_mut().0) {
        Attempt { bytes: *bytes, history, .. } = best(samples, history);
    }
    bytes
}

fn best(samples: &[f32; GROUP], history: [f32; 2]) -> Attempt {
    let mut ranked: [(usize, f32); 8] = core::array::from_fn(|predictor| {
        let ([mut before, mut last], mut peak) = (history, 0.0_f32);
        for &sample in samples {
            peak = peak.max((sample - predict(PREDICTORS[predictor], last, before)).abs());
            (before, last) = (last, sample);
        }
        (predictor, peak)
    });
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let attempts = ranked[..3].iter().flat_map(|&(predictor, peak)| {
        let fitting = SCALES.partition_point(|scale| scale * 7.0 < peak).clamp(1, SCALES.len() - 2);
        (fitting - 1..=fitting + 1).map(move |scale| attempt(samples, history, predictor, scale))
    });
    attempts.min_by(|a, b| a.squared_error.total_cmp(&b.squared_error)).expect("there are nine")
}

fn attempt(samples: &[f32; GROUP], history: [f32; 2], predictor: usize, scale: usize) -> Attempt {
    let ([mut before, mut last], mut squared_error) = (history, 0.0);
    let (mut bytes, inverse) = ([0; GROUP_BYTES], 1.0 / SCALES[scale]);
    bytes[0] = (predictor << 5 | scale) as u8;
    for (at, &sample) in samples.iter().enumerate() {
        let predicted = predict(PREDICTORS[predictor], last, before);
        let error = ((sample - predicted) * inverse + 8.5).clamp(0.0, 15.0) as i32 - 8;
        bytes[1 + at / 2] |= (error as u8 & 15) << (at % 2 * 4);
        (before, last) = (last, predicted + error as f32 * SCALES[scale]);
        squared_error += (sample - last) * (sample - last);
    }
    Attempt { bytes, squared_error, history: [before, last] }
}
