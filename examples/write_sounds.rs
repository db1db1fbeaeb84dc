//! Makes the sounds in `assets/sounds`: `cargo run --example write_sounds -- FOLDER`.
//!
//! `tune.ogg` is `tune.wav` after `oggenc -q2`.

use std::f64::consts::TAU;
use std::path::Path;

const RATE: u32 = 22_050;
/// In semitones above A, a quarter of a second each.
const TUNE: [i8; 16] = [0, 7, 12, 15, -4, 3, 8, 12, -2, 5, 10, 14, -5, 2, 7, 10];

fn main() -> hound::Result<()> {
    write_all(std::env::args_os().nth(1).unwrap_or("assets/sounds".into()).as_ref())
}

/// Writes the three files into a folder.
pub fn write_all(folder: &Path) -> hound::Result<()> {
    std::fs::create_dir_all(folder)?;
    write(&folder.join("step.wav"), 0.15, |at| {
        let thud = (TAU * 110.0 * at * (1.0 - 2.0 * at)).sin() * (-at * 40.0).exp();
        0.6 * thud + 0.25 * noise(at * 4000.0, 600) * (-at * 90.0).exp() * (at * 1000.0).min(1.0)
    })?;
    // Each noise repeats in just the length of the file, which therefore loops.
    write(&folder.join("fountain.wav"), 2.0, |at| {
        let splash = 0.7 + 0.3 * noise(at * 14.0, 28);
        splash * (0.2 * noise(at * 7000.0, 14_000) + 0.15 * noise(at * 1500.0, 3000))
    })?;
    write(&folder.join("tune.wav"), 4.0, |at| {
        let pluck = |(index, &note): (usize, &i8)| {
            let age = (at - index as f64 / 4.0).rem_euclid(4.0);
            let angle = TAU * 220.0 * (f64::from(note) / 12.0).exp2() * age;
            (angle + 1.5 * (-age * 6.0).exp() * (2.0 * angle).sin()).sin()
                * (-age * 4.0).exp()
                * (age * 300.0).min(1.0)
        };
        0.4 * TUNE.iter().enumerate().map(pluck).sum::<f64>()
    })
}

/// Lines between random values from -1 to 1, at whole numbers. It repeats after `period`.
fn noise(at: f64, period: u32) -> f64 {
    let random = |index: u32| {
        let mixed = (index % period + period).wrapping_mul(0x9E37_79B9);
        f64::from((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) as i32) / f64::from(i32::MAX)
    };
    random(at as u32) * (1.0 - at.fract()) + random(at as u32 + 1) * at.fract()
}

fn write(file: &Path, seconds: f64, sample: impl Fn(f64) -> f64) -> hound::Result<()> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(file, format)?;
    for frame in 0..(seconds * f64::from(RATE)) as u32 {
        writer
            .write_sample((sample(f64::from(frame) / f64::from(RATE)) * 32767.0).round() as i16)?;
    }
    writer.finalize()
}
