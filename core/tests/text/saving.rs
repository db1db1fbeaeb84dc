//! However a file is saved or typed, it reads like the clean one.

use chrysalis_core::level::LevelFile;
use chrysalis_core::material::MaterialFile;
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_core::text::Document;

use crate::reading::{clean, level, materials, skeleton};
use crate::samples::{LEVEL, MATERIAL, SKELETON};

#[track_caller]
fn reads_the_same<B: Into<Vec<u8>>>(change: impl Fn(&str) -> B) {
    let changed = [MATERIAL, SKELETON, LEVEL].map(|text| change(text).into());
    assert_ne!(changed[0], MATERIAL.as_bytes());
    assert_eq!(clean(MaterialFile::read(&changed[0])), clean(materials(MATERIAL)));
    assert_eq!(clean(SkeletonFile::read(&changed[1])), clean(skeleton(SKELETON)));
    assert_eq!(clean(LevelFile::read(&changed[2])), clean(level(LEVEL)));
    for bytes in changed {
        assert_eq!(clean(Document::parse(&bytes)).to_bytes(), bytes);
    }
}

fn utf16(text: &str, pair: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(pair).collect()
}

/// Rebuilds the text with something else for each quoted string.
fn with_strings(text: &str, change: impl Fn(&str) -> String) -> String {
    let part = |(n, part): (usize, &str)| if n % 2 == 1 { change(part) } else { part.into() };
    text.split('"').enumerate().map(part).collect()
}

fn with_words(text: &str, change: impl Fn(&str) -> String) -> String {
    let line = |line: &str| line.split(' ').map(&change).collect::<Vec<_>>().join(" ") + "\n";
    text.lines().map(line).collect()
}

fn with_numbers(text: &str, change: impl Fn(&str) -> String) -> String {
    with_words(text, |word| if word.parse::<f32>().is_ok() { change(word) } else { word.into() })
}

/// Puts `separator` in place of each space between two numbers.
fn with_separator(text: &str, separator: &str) -> String {
    with_numbers(text, |number| format!("<{number}>"))
        .replace("> <", separator)
        .replace(['<', '>'], "")
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    reads_the_same(|text| format!("\u{feff}{text}"));
}

#[test]
fn utf16_reads_in_either_order_with_or_without_a_mark() {
    for pair in [u16::to_le_bytes, u16::to_be_bytes] {
        reads_the_same(|text| utf16(text, pair));
        reads_the_same(|text| utf16(&format!("\u{feff}{text}"), pair));
        reads_the_same(|text| utf16(&format!("// 一つの材質\n{text}"), pair));
    }
}

#[test]
fn windows_1252_keeps_its_accents_and_quotes() {
    let byte = |c| match c {
        '“' => 0x93,
        '”' => 0x94,
        _ => c as u8,
    };
    reads_the_same(|text| {
        with_strings(text, |inside| format!("“{inside}”")).chars().map(byte).collect::<Vec<_>>()
    });
}

#[test]
fn any_line_end_will_do() {
    for end in ["\r\n", "\r", "\r\r\n"] {
        reads_the_same(|text| text.replace('\n', end));
    }
}

#[test]
fn line_breaks_mean_nothing() {
    reads_the_same(|text| text.replace("// Café tiles", "").replace('\n', " "));
    reads_the_same(|text| text.replace("// Café tiles", "").replace(' ', "\n"));
}

#[test]
fn tabs_and_invisible_spaces_are_spaces() {
    for space in ["\t", "\u{a0}", "\u{200b}", " \u{feff}", "\u{202f}", "\u{3000}"] {
        reads_the_same(|text| text.replace(' ', space));
    }
}

#[test]
fn padding_at_the_end_is_ignored() {
    for end in ["\x1a", "\0\0\0\0", "\x1a\0\r\n"] {
        reads_the_same(|text| format!("{text}{end}"));
    }
    reads_the_same(|text| format!("{text}{}", "\0".repeat(4096)));
    reads_the_same(|text| [utf16(text, u16::to_le_bytes), vec![0x1a]].concat());
}

#[test]
fn keywords_take_any_letter_case() {
    reads_the_same(|text| {
        with_words(text, |word| if word.contains('"') { word.into() } else { word.to_uppercase() })
    });
}

#[test]
fn color_is_colour() {
    reads_the_same(|text| text.replace("colour", "color"));
    reads_the_same(|text| text.replace("colour", "Color"));
}

#[test]
fn on_and_true_are_alike() {
    let other = |word: &str| {
        let swaps = [("on", "true"), ("off", "false"), ("true", "on"), ("false", "off")];
        swaps.iter().find(|(from, _)| *from == word).map_or(word, |(_, to)| to).into()
    };
    reads_the_same(|text| with_words(text, other));
}

#[test]
fn numbers_take_every_usual_form() {
    let forms: [fn(&str) -> String; 7] = [
        |number| number.trim_end_matches(".0").into(),
        |number| number.replace("0.5", ".5"),
        |number| number.replace(".0", "."),
        |number| format!("{:E}", number.parse::<f32>().unwrap()),
        |number| format!("{number}f"),
        |number| format!("+{number}").replace("+-", "-"),
        |number| number.replace('-', "\u{2212}"),
    ];
    for form in forms {
        reads_the_same(|text| with_numbers(text, form));
    }
}

#[test]
fn commas_may_separate_numbers() {
    for separator in [",", ", ", " , "] {
        reads_the_same(|text| with_separator(text, separator));
    }
}

#[test]
fn semicolons_may_end_lines() {
    reads_the_same(|text| text.replace('\n', ";\n"));
}

#[test]
fn any_quotes_will_do() {
    for (open, close) in ["“”", "„“", "\"”", "“\"", "''", "‘’"].map(|pair| {
        let mut chars = pair.chars();
        (chars.next().unwrap(), chars.next().unwrap())
    }) {
        reads_the_same(|text| with_strings(text, |inside| format!("{open}{inside}{close}\n")));
    }
}

#[test]
fn names_and_paths_need_no_quotes() {
    reads_the_same(|text| text.replace('"', ""));
}

#[test]
fn paths_take_backslashes() {
    reads_the_same(|text| text.replace("art/", r"art\"));
    reads_the_same(|text| text.replace("art/", r"art\\"));
    reads_the_same(|text| text.replace("art/", r".\art\").replace('"', ""));
}

#[test]
fn accents_may_be_decomposed() {
    reads_the_same(|text| text.replace('é', "e\u{301}"));
}
