use chrysalis_core::sound::{Clip, adpcm};
use chrysalis_testing::corpus;
use chrysalis_testing::sound::*;

use crate::decoded::*;

fn cooked(sample_rate: u32, channels: usize, samples: &[f32]) -> Vec<u8> {
    adpcm::cook(&mut Clip::new(sample_rate, channels, samples).unwrap()).unwrap()
}

fn clip(entry: &[u8]) -> Clip {
    Clip::from_adpcm(entry.into()).unwrap()
}

/// The signal-to-noise ratios of our codec and of SoX's IMA ADPCM.
fn beside_ima(sample_rate: u32, channels: usize, samples: &[f32]) -> [f32; 2] {
    let ima = pipe(
        "sox -V1 -D -t wav - -e ima-adpcm -t wav -",
        &wav(sample_rate, channels as u16, samples),
    );
    let theirs = from_i16(&pipe("sox -V1 -t wav - -t s16 -", &ima));
    let ours = all(&mut clip(&cooked(sample_rate, channels, samples))).unwrap();
    [&ours, &theirs[..samples.len()]].map(|decoded| signal_to_noise(decoded, samples))
}

#[test]
fn it_takes_four_and_a_half_bits_a_sample_and_is_cleaner_than_ima() {
    let samples = music(44_100, 2, 50_000);
    let entry = cooked(44_100, 2, &samples);
    assert_eq!(entry.len() as u64, adpcm::size(clip(&entry).format()));
    assert!((4.5..4.53).contains(&(entry.len() as f32 * 8.0 / samples.len() as f32)));
    let [ours, ima] = beside_ima(44_100, 2, &samples);
    assert!(ours > ima + 3.0, "{ours} dB, and IMA {ima} dB");
}

#[test]
fn it_is_cleaner_than_ima_on_the_intro_of_the_corpus() {
    let Some(corpus) = corpus() else { return };
    let (format, samples) = decoded(&std::fs::read(corpus.join("cli/windows/intro.ogg")).unwrap());
    let [ours, ima] = beside_ima(format.sample_rate, format.channels, &samples);
    println!("intro.ogg: {ours:.1} dB, and IMA {ima:.1} dB");
    assert!(ours > ima + 3.0, "{ours} dB, and IMA {ima} dB");
}

#[test]
fn silence_is_exact_and_full_scale_does_not_wrap() {
    assert_eq!(all(&mut clip(&cooked(8000, 1, &[0.0; 300]))).unwrap(), [0.0; 300]);
    let square: Vec<f32> = (0..1000).map(|at| if at % 50 < 25 { 1.0 } else { -1.0 }).collect();
    assert!(distance(&all(&mut clip(&cooked(8000, 1, &square))).unwrap(), &square) < 0.2);
}

#[test]
fn read_in_parts_it_equals_read_whole() {
    for (channels, frames) in [(1, 8192), (2, 20_001), (1, 201)] {
        let entry = cooked(8000, channels, &music(8000, channels, frames));
        let whole = all(&mut clip(&entry)).unwrap();
        let mut parts = adpcm::Reader::new(entry.len(), |at, bytes: &mut [u8]| {
            bytes.copy_from_slice(&entry[at..][..bytes.len()]);
            Ok(())
        })
        .unwrap();
        assert_eq!(all(&mut parts).unwrap(), whole);
        expect_exact_seeks(&mut parts, &whole);
    }
}

#[test]
fn every_prefix_extra_byte_and_changed_byte_is_refused() {
    let entry = cooked(8000, 2, &music(8000, 2, 300));
    let code = |bytes: &[u8]| adpcm::check(bytes).unwrap_err().code;
    (0..entry.len()).for_each(|length| assert_eq!(code(&entry[..length]), "cut-short"));
    assert_eq!(code(&[&entry[..], &[0]].concat()), "trailing-bytes");
    for at in 0..entry.len() {
        let mut changed = entry.clone();
        changed[at] ^= 2;
        assert_eq!(code(&changed), if at == 7 { "newer-version" } else { "bad-entry" });
    }
}
