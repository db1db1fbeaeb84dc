use std::io::Cursor;
use std::ops::Range;
use std::sync::mpsc::channel;
use std::time::Duration;

use chrysalis_core::Place;
use chrysalis_testing::corpus;
use chrysalis_testing::sound::*;

use crate::decoded::*;

fn encoded(options: &str, sample_rate: u32, channels: u16, frames: usize) -> Vec<u8> {
    let source = wav(sample_rate, channels, &music(sample_rate, channels.into(), frames));
    pipe(&format!("oggenc -Q {options} -"), &source)
}

/// To within the rounding of the other's 16 bits.
#[track_caller]
fn expect_as_oggdec(file: &[u8]) {
    let ours = decoded(file).1;
    let cut_off: Vec<_> = ours.iter().map(|sample| sample.clamp(-1.0, 1.0)).collect();
    assert!(distance(&cut_off, &from_i16(&pipe("oggdec -Q -R -o - -", file))) < 1.01 / 32768.0);
    expect_exact_seeks(&mut *chrysalis_codecs::open(Cursor::new(file)).value.unwrap(), &ours);
}

fn pages(file: &[u8]) -> Vec<Range<usize>> {
    let page = |start: usize| {
        let lacing = &file.get(start + 27..)?[..file[start + 26].into()];
        Some(
            start
                ..start
                    + 27
                    + lacing.len()
                    + lacing.iter().map(|&own| usize::from(own)).sum::<usize>(),
        )
    };
    std::iter::successors(page(0), |last| page(last.end)).collect()
}

/// Gives a page the checksum of what it now holds, as RFC 3533 defines it.
fn reseal(page: &mut [u8]) {
    page[22..26].fill(0);
    let sum = page.iter().fold(0_u32, |sum, &byte| {
        (0..8).fold(sum ^ u32::from(byte) << 24, |sum, _| sum << 1 ^ ((sum >> 31) * 0x04C1_1DB7))
    });
    page[22..26].copy_from_slice(&sum.to_le_bytes());
}

#[test]
fn the_intro_of_the_corpus_decodes_as_oggdec_decodes_it() {
    let Some(corpus) = corpus() else { return };
    expect_as_oggdec(&std::fs::read(corpus.join("cli/windows/intro.ogg")).unwrap());
}

#[test]
fn any_rate_and_length_decodes_as_oggdec_decodes_it_and_seeks_exactly() {
    for (quality, rate, channels, frames) in [
        (10, 44_100, 2, 150_001),
        (0, 8000, 1, 60_000),
        (3, 96_000, 2, 70_000),
        (3, 22_050, 1, 300),
    ] {
        let file = encoded(&format!("-q {quality}"), rate, channels, frames);
        let format = decoded(&file).0;
        assert_eq!(
            (format.sample_rate, format.channels, format.frames),
            (rate, channels.into(), frames as u32)
        );
        expect_as_oggdec(&file);
    }
}

#[test]
fn comments_give_loop_points() {
    for (comments, points) in [
        ("-c LOOPSTART=100 -c LOOPLENGTH=50", Some(100..150)),
        ("-c loop_start=100 -c LoopEnd=9999", Some(100..1000)),
        ("-c LOOPSTART=100", Some(100..1000)),
        ("-c LOOPSTART=5000", None),
    ] {
        assert_eq!(decoded(&encoded(comments, 8000, 1, 1000)).0.loop_points, points, "{comments}");
    }
}

#[test]
fn only_the_first_of_a_chain_plays_and_a_tag_at_the_end_is_passed_over() {
    let (first, second) = (encoded("-s 1", 8000, 1, 1000), encoded("-s 2", 11_025, 2, 500));
    let chain = [&first[..], &second].concat();
    assert_eq!((decoded(&chain), codes(&chain)), (decoded(&first), vec!["chained-sound"]));
    assert_eq!(parsed(&[&first[..], b"TAG, and more"].concat()), parsed(&first));
}

#[test]
fn damage_is_found_on_opening_at_its_page() {
    let file = encoded("-q 5", 44_100, 2, 100_000);
    let page = pages(&file)[3].clone();
    let (mut flipped, mut dropped) = (file.clone(), file);
    flipped[page.start + 500] ^= 1;
    dropped.drain(page.clone());
    for damaged in [flipped, dropped] {
        let found = chrysalis_codecs::open(Cursor::new(damaged)).diagnostics;
        assert_eq!((found[0].code, &found[0].place), ("bad-data", &Place::Byte(page.start)));
    }
}

#[test]
fn no_prefix_passes_for_whole_and_no_change_hangs_or_panics() {
    let file = encoded("-s 1 -q 0", 8000, 1, 3000);
    let (done, finished) = channel();
    std::thread::spawn(move || {
        for length in
            (4..file.len()).step_by(7).chain(pages(&file).iter().skip(1).map(|page| page.start))
        {
            assert!(matches!(codes(&file[..length])[..], ["cut-short" | "no-end"]), "{length}");
        }
        // The checksum is put right, or the decoder would never see the change.
        let mut refused = 0;
        for page in pages(&file) {
            for at in page.clone().step_by(3) {
                let mut changed = file.clone();
                changed[at] = [0, 0xFF, changed[at] ^ 1, changed[at] ^ 0x10][at % 4];
                reseal(&mut changed[page.clone()]);
                let read = parsed(&changed);
                refused += usize::from(read.value.is_none());
                assert!(read.value.is_none_or(|own| own.1.iter().all(|sample| sample.is_finite())));
            }
        }
        done.send(refused)
    });
    assert!(finished.recv_timeout(Duration::from_secs(120)).unwrap() > 100);
}
