//! What holds for any file: round trips, prefixes and mutations.

use std::fmt::Debug;

use chrysalis_core::level::LevelFile;
use chrysalis_core::material::MaterialFile;
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_core::text::{Document, Item, decode};
use chrysalis_core::{Parsed, Place, Severity};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::reading::{clean, codes};
use crate::samples::{LEVEL, MATERIAL, SKELETON};
use crate::strategies::{level_file, material_file, skeleton_file};

/// What is true whatever the bytes are.
fn holds<T: Debug + PartialEq>(
    bytes: &[u8],
    read: fn(&[u8]) -> Parsed<T>,
    write: fn(&T) -> String,
) {
    let (text, parsed) = (decode(bytes), read(bytes));
    for found in &parsed.diagnostics {
        let Place::Text { span, .. } = &found.place else { panic!("{found} has no place") };
        assert!(text.get(span.clone()).is_some(), "{found}");
    }
    let has_error = parsed.diagnostics.iter().any(|found| found.severity == Severity::Error);
    assert_eq!(parsed.value.is_none(), has_error);
    if let Some(value) = parsed.value {
        assert_eq!(read(write(&value).as_bytes()).value, Some(value));
    }
    match Document::parse(bytes).value {
        Some(document) => assert_eq!(document.to_bytes(), bytes),
        None => assert!(has_error),
    }
}

fn holds_for_every_format(bytes: &[u8]) {
    holds(bytes, MaterialFile::read, MaterialFile::write);
    holds(bytes, SkeletonFile::read, SkeletonFile::write);
    holds(bytes, LevelFile::read, LevelFile::write);
}

/// A prefix is cut short, unless it ends after a whole block or comment at the top level.
fn prefixes_are_cut_short<T>(text: &str, read: fn(&[u8]) -> Parsed<T>) {
    let document = clean(Document::parse(text.as_bytes()));
    let mut start = None;
    for item in document.items() {
        match item {
            Item::Word(word) => start = start.or(Some(word.span.start)),
            Item::Block(block) => {
                for end in start.take().unwrap() + 1..block.span.end {
                    let parsed = read(&text.as_bytes()[..end]);
                    assert!(parsed.value.is_none());
                    assert!(codes(&parsed.diagnostics).contains(&"cut-short"), "at {end}");
                }
            }
        }
    }
}

/// Places, how many bytes to remove at each, and what to put there.
fn edits() -> impl Strategy<Value = Vec<(Index, usize, Vec<u8>)>> {
    let pieces = &[
        "", "{", "}", "\"", "“", "'", "\\", ",", "-", ".", "0", "1", "1e38", "nan", "/*", "#", " ",
        "\n", "\r", "é", "\u{2212}", " node ", " pass ", " index ", " track ", " fix ", "0x",
    ];
    let piece = prop_oneof![4 => select(pieces).prop_map(Vec::from), 1 => vec(any::<u8>(), 1..3)];
    vec((any::<Index>(), 0usize..8, piece), 1..4)
}

fn edited(text: &str, edits: Vec<(Index, usize, Vec<u8>)>) -> Vec<u8> {
    let mut bytes = Vec::from(text);
    for (at, removed, piece) in edits {
        let at = at.index(bytes.len());
        bytes.splice(at..bytes.len().min(at + removed), piece);
    }
    bytes
}

#[test]
fn every_prefix_within_a_block_is_cut_short() {
    prefixes_are_cut_short(MATERIAL, MaterialFile::read);
    prefixes_are_cut_short(SKELETON, SkeletonFile::read);
    prefixes_are_cut_short(LEVEL, LevelFile::read);
}

#[test]
fn every_prefix_in_every_encoding_is_handled() {
    for text in [MATERIAL, SKELETON, LEVEL] {
        let wide = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [Vec::from(text), format!("\u{feff}{text}").into(), wide] {
            (0..=bytes.len()).for_each(|end| holds_for_every_format(&bytes[..end]));
        }
    }
}

proptest! {
    #![proptest_config(chrysalis_testing::seeded(256))]

    #[test]
    fn any_material_file_reads_back_equal(file in material_file()) {
        prop_assert_eq!(MaterialFile::read(file.write().as_bytes()).into_result(), Ok(file));
    }

    #[test]
    fn any_skeleton_file_reads_back_equal(file in skeleton_file()) {
        prop_assert_eq!(SkeletonFile::read(file.write().as_bytes()).into_result(), Ok(file));
    }

    #[test]
    fn any_level_file_reads_back_equal(file in level_file()) {
        prop_assert_eq!(LevelFile::read(file.write().as_bytes()).into_result(), Ok(file));
    }

    #[test]
    fn any_written_file_survives_the_tree(file in level_file()) {
        let bytes = file.write().into_bytes();
        prop_assert_eq!(clean(Document::parse(&bytes)).to_bytes(), bytes);
    }
}

proptest! {
    #![proptest_config(chrysalis_testing::seeded(4096))]

    #[test]
    fn a_mutated_material_file_is_handled(edits in edits()) {
        holds(&edited(MATERIAL, edits), MaterialFile::read, MaterialFile::write);
    }

    #[test]
    fn a_mutated_skeleton_file_is_handled(edits in edits()) {
        holds(&edited(SKELETON, edits), SkeletonFile::read, SkeletonFile::write);
    }

    #[test]
    fn a_mutated_level_file_is_handled(edits in edits()) {
        holds(&edited(LEVEL, edits), LevelFile::read, LevelFile::write);
    }

    #[test]
    fn any_bytes_are_handled(
        mark in select(vec![&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"]),
        bytes in vec(prop_oneof![any::<u8>(), select(&b"\0 \"{}\\/*a1,"[..])], 0..24),
    ) {
        holds_for_every_format(&[mark, &bytes].concat());
    }
}
