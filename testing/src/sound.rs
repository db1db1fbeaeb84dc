//! Signals, the files that hold them, and measures of them.

use std::f64::consts::TAU;
use std::io::Write;
use std::process::{Command, Stdio};

/// Samples of a sine that starts at 0.
pub fn sine(hertz: f64, amplitude: f64, sample_rate: u32, frames: usize) -> Vec<f32> {
    let at = |frame| (TAU * hertz * frame as f64 / f64::from(sample_rate)).sin() * amplitude;
    (0..frames).map(|frame| at(frame) as f32).collect()
}

/// Interleaved samples of tones that differ by channel, with a burst of noise now and then. No
/// stretch is like another, and an encoder needs both its short and its long blocks.
pub fn music(sample_rate: u32, channels: usize, frames: usize) -> Vec<f32> {
    let mut random = 1_u32;
    let sample = |index: usize| {
        let (seconds, side) =
            ((index / channels) as f64 / f64::from(sample_rate), (index % channels) as f64);
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let burst =
            (f64::from(random) / f64::from(u32::MAX) - 0.5) * (-(seconds % 0.37) * 150.0).exp();
        let tone = |hertz: f64| {
            (TAU * hertz * (1.0 + 0.25 * side) * seconds * (1.0 + 0.05 * seconds)).sin()
        };
        (0.3 * tone(220.0) + 0.1 * tone(1310.0) + 0.2 * burst) as f32
    };
    (0..frames * channels).map(sample).collect()
}

/// A RIFF chunk, with its padding.
pub fn chunk(name: &[u8; 4], contents: &[u8]) -> Vec<u8> {
    [name, &(contents.len() as u32).to_le_bytes(), contents, &[0][..contents.len() % 2]].concat()
}

/// The 16 bytes that start a `fmt` chunk.
pub fn format(tag: u16, channels: u16, sample_rate: u32, bits: u16) -> Vec<u8> {
    let frame = channels * bits.div_ceil(8);
    let rates = [sample_rate, sample_rate * u32::from(frame)].map(u32::to_le_bytes);
    let [first, last] = [[tag, channels], [frame, bits]].map(|pair| pair.map(u16::to_le_bytes));
    [first.as_flattened(), rates.as_flattened(), last.as_flattened()].concat()
}

/// A WAV file of these chunks.
pub fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// A WAV file that holds interleaved samples exactly.
pub fn wav(sample_rate: u32, channels: u16, samples: &[f32]) -> Vec<u8> {
    let data: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    riff(&[chunk(b"fmt ", &format(3, channels, sample_rate, 32)), chunk(b"data", &data)])
}

/// What a program, such as `sox` or `oggenc`, prints for an input. Arguments are split at spaces.
#[track_caller]
pub fn pipe(command: &str, input: &[u8]) -> Vec<u8> {
    let mut words = command.split(' ');
    let mut program = Command::new(words.next().expect("there is a first word"));
    let mut child = (program.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
        .expect("it can be run; `./dev test` installs it");
    let mut stdin = child.stdin.take().expect("it was piped");
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().expect("it ends")
    });
    assert!(output.status.success(), "{command} failed");
    output.stdout
}

/// Samples of 16 bits, at a full scale of 1.
pub fn from_i16(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|own| f32::from(i16::from_le_bytes(*own)) / 32768.0).collect()
}

/// The largest difference between two signals of one length, which must be finite.
#[track_caller]
pub fn distance(found: &[f32], expected: &[f32]) -> f32 {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().all(|sample| sample.is_finite()));
    found.iter().zip(expected).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

/// The largest step from one sample to the next.
#[track_caller]
pub fn steepest(samples: &[f32]) -> f32 {
    distance(&samples[1..], &samples[..samples.len() - 1])
}

/// The root of the mean square.
pub fn level(samples: &[f32]) -> f32 {
    (samples.iter().map(|&own| f64::from(own).powi(2)).sum::<f64>() / samples.len() as f64).sqrt()
        as f32
}

/// How far the difference of two signals is below the second, in decibels.
#[track_caller]
pub fn signal_to_noise(found: &[f32], expected: &[f32]) -> f32 {
    assert_eq!(found.len(), expected.len());
    let noise: Vec<_> = found.iter().zip(expected).map(|(a, b)| a - b).collect();
    20.0 * (level(expected) / level(&noise)).log10()
}
