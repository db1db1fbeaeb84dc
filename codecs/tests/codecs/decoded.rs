//! What a file turns into.

use chrysalis_core::sound::{Decode, SoundFormat};
use chrysalis_core::{Diagnostic, Parsed};

/// Interleaved samples.
pub fn frames(sound: &mut dyn Decode, at: u32, count: usize) -> Result<Vec<f32>, Diagnostic> {
    let [mut left, mut right] = [0, 1].map(|_| vec![0.0; count]);
    sound.read(at, &mut left, &mut right)?;
    let channels = sound.format().channels;
    Ok(left
        .into_iter()
        .zip(right)
        .flat_map(|(left, right)| [left, right].into_iter().take(channels))
        .collect())
}

pub fn all(sound: &mut dyn Decode) -> Result<Vec<f32>, Diagnostic> {
    let count = sound.format().frames as usize;
    frames(sound, 0, count)
}

pub fn parsed(file: &[u8]) -> Parsed<(SoundFormat, Vec<f32>)> {
    chrysalis_codecs::read(file, |sound| Ok((sound.format().clone(), all(sound)?)))
}

#[track_caller]
pub fn decoded(file: &[u8]) -> (SoundFormat, Vec<f32>) {
    parsed(file).into_result().unwrap()
}

pub fn codes(file: &[u8]) -> Vec<&'static str> {
    parsed(file).diagnostics.iter().map(|found| found.code).collect()
}

/// Reads here and there, backwards too, and expects what reading straight through gave.
#[track_caller]
pub fn expect_exact_seeks(sound: &mut dyn Decode, whole: &[f32]) {
    let &SoundFormat { frames: length, channels, .. } = sound.format();
    let scattered = (1..40_u64).map(|turn| (turn * turn * 7919 * 31 % u64::from(length)) as u32);
    for at in scattered.chain([length - 1, 0, 1, length / 2, length / 2 - 100]) {
        let count = 700.min(length - at) as usize;
        let expected = &whole[at as usize * channels..][..count * channels];
        assert!(frames(sound, at, count).unwrap() == expected, "from frame {at}");
    }
}
