use std::io::Cursor;

use chrysalis_core::sound::Encoding;
use chrysalis_testing::sound::*;

use crate::decoded::*;

/// The samples -1, -0.5, 0 and 0.5.
const DATA: [u8; 8] = [0, 0x80, 0, 0xC0, 0, 0, 0, 0x40];
const SAMPLES: [f32; 4] = [-1.0, -0.5, 0.0, 0.5];

fn usual() -> Vec<u8> {
    chunk(b"fmt ", &format(1, 1, 8000, 16))
}

fn file(format: &[u8], data: &[u8]) -> Vec<u8> {
    riff(&[chunk(b"fmt ", format), chunk(b"data", data)])
}

fn extensible(tag: u8, channels: u16, bits: u16, valid_bits: u8, mask: u8) -> Vec<u8> {
    let more = [22, 0, valid_bits, 0, mask, 0, 0, 0, tag, 0];
    [&format(0xFFFE, channels, 8000, bits)[..], &more, b"\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71"]
        .concat()
}

#[test]
fn each_depth_that_sox_writes_decodes_as_sox_decodes_it() {
    let source = wav(22_050, 2, &music(22_050, 2, 3000));
    for (options, encoding) in [
        ("-e unsigned -b 8", Encoding::Integer(8)),
        ("-e signed -b 16", Encoding::Integer(16)),
        ("-e signed -b 24", Encoding::Integer(24)),
        ("-e signed -b 32", Encoding::Integer(32)),
        ("-e float -b 32", Encoding::Float(32)),
        ("-e float -b 64", Encoding::Float(64)),
    ] {
        let file = pipe(&format!("sox -V1 -t wav - {options} -t wav -"), &source);
        let theirs = pipe("sox -V1 -t wav - -t f32 -", &file);
        let theirs: Vec<_> =
            theirs.as_chunks().0.iter().map(|own| f32::from_le_bytes(*own)).collect();
        let (format, samples) = decoded(&file);
        assert_eq!((format.sample_rate, format.channels, format.frames), (22_050, 2, 3000));
        assert_eq!(format.encoding, encoding);
        assert!(distance(&samples, &theirs) < 2e-7, "{options}");
        expect_exact_seeks(
            &mut *chrysalis_codecs::open(Cursor::new(file)).value.unwrap(),
            &samples,
        );
    }
}

#[test]
fn eight_bits_are_centred_on_128() {
    assert_eq!(decoded(&file(&format(1, 1, 8000, 8), &[0, 64, 128, 192])).1, SAMPLES);
}

#[test]
fn sloppy_headers_that_players_accept_are_read() {
    let (plain, data) = (format(1, 1, 8000, 16), chunk(b"data", &DATA));
    let longer = |extra: usize| file(&[&plain[..], &vec![0; extra]].concat(), &DATA);
    let patched = |at: usize, bytes: &[u8]| {
        let mut file = file(&plain, &DATA);
        file[at..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    let unpadded = |name, size: usize| chunk(name, &vec![b'x'; size])[..8 + size].to_vec();
    let wide: Vec<u8> = DATA.chunks(2).flat_map(|own| [0, 0, own[0], own[1]]).collect();
    let cases = [
        ("an 18-byte fmt", longer(2)),
        ("an odd-sized fmt", longer(3)),
        ("a 40-byte fmt that is not extensible", longer(24)),
        ("extensible", file(&extensible(1, 1, 16, 16, 4), &DATA)),
        ("24 bits in 32", file(&extensible(1, 1, 32, 24, 0), &wide)),
        ("12 bits in 16", patched(34, &[12])),
        ("a data size of 0xFFFFFFFF", patched(40, &[0xFF; 4])),
        ("a data size of 0", patched(40, &[0; 4])),
        ("a RIFF size of 0", patched(4, &[0; 4])),
        ("a wrong byte rate", patched(28, &[1, 2, 3])),
        ("a frame size in bits", patched(32, &[16])),
        ("an odd chunk before data", riff(&[usual(), chunk(b"LIST", b"odd"), data.clone()])),
        ("an odd chunk without padding", riff(&[usual(), unpadded(b"LIST", 3), data.clone()])),
        (
            "two of those",
            riff(&[unpadded(b"JUNK", 1), unpadded(b"bext", 5), usual(), data.clone()]),
        ),
        ("a long fact", riff(&[usual(), chunk(b"fact", &[0; 8]), data.clone()])),
        ("data before fmt", riff(&[data.clone(), usual()])),
        ("rubbish at the end", [file(&plain, &DATA), b"TAG\0\x01\x02\x03\x04\x05".into()].concat()),
    ];
    for (case, file) in cases {
        let read = parsed(&file);
        assert_eq!(
            (read.value.map(|own| own.1), read.diagnostics),
            (Some(SAMPLES.into()), vec![]),
            "{case}"
        );
    }
}

#[test]
fn a_ragged_last_frame_is_left_out_with_a_warning() {
    let ragged = file(&format(1, 2, 8000, 16), &DATA[..7]);
    assert_eq!((decoded(&ragged).1, codes(&ragged)), (vec![-1.0, -0.5], vec!["ragged-data"]));
}

#[test]
fn a_sampler_loop_includes_its_last_frame() {
    let fields = [0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 1, 2, 0, 0].map(u32::to_le_bytes);
    let looped = riff(&[usual(), chunk(b"data", &DATA), chunk(b"smpl", fields.as_flattened())]);
    assert_eq!(decoded(&looped).0.loop_points, Some(1..3));
}

#[test]
fn surround_is_mixed_down_without_its_bass() {
    let frame = [0.1_f32, 0.2, 0.3, 0.9, 0.4, 0.5].map(f32::to_le_bytes);
    let surround = file(&extensible(3, 6, 32, 32, 0x3F), frame.as_flattened());
    let expected = [0.1 + (0.3 + 0.4) * 0.5_f32.sqrt(), 0.2 + (0.3 + 0.5) * 0.5_f32.sqrt()];
    assert!(distance(&decoded(&surround).1, &expected) < 1e-6);
    assert_eq!(codes(&surround), ["mixed-down"]);
}

#[test]
fn floats_that_are_not_finite_are_silence() {
    assert_eq!(decoded(&wav(8000, 1, &[f32::NAN, f32::INFINITY, 1.5])).1, [0.0, 0.0, 1.5]);
}

#[test]
fn what_cannot_be_played_says_why() {
    for (file, code, words) in [
        (Vec::new(), "unknown-format", "empty"),
        (b"ID3\x04 and so on".into(), "unknown-format", "MP3"),
        (file(&format(7, 1, 8000, 8), &DATA), "unknown-format", "µ-law"),
        (file(&format(1, 1, 8000, 40), &DATA), "unknown-format", "40 bits"),
        (file(&format(1, 0, 8000, 16), &DATA), "bad-header", "no channels"),
        (file(&format(1, 1, 0, 16), &DATA), "bad-header", "sample rate is 0"),
        (file(&[1, 0], &DATA), "bad-header", "too short"),
        (riff(&[usual(), vec![0; 20]]), "bad-header", "no chunk"),
    ] {
        let found = parsed(&file).into_result().unwrap_err();
        assert!(found[0].code == code && found[0].message.contains(words), "{found:?}");
    }
}

#[test]
fn every_prefix_is_refused_and_no_changed_byte_panics() {
    let whole = file(&extensible(1, 2, 16, 16, 3), &DATA);
    for length in 4..whole.len() {
        assert_eq!(codes(&whole[..length]), ["cut-short"], "{length}");
    }
    for (at, byte) in (0..whole.len()).flat_map(|at| [0, 1, 3, 0x7F, 0xFF].map(|byte| (at, byte))) {
        let mut changed = whole.clone();
        changed[at] = byte;
        let read = parsed(&changed);
        assert!(
            read.value.map_or(!read.diagnostics.is_empty(), |own| level(&own.1) != f32::INFINITY)
        );
    }
}
