//! `docs/diagnostics.md` has each code of the source once, and no other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use chrysalis_testing::manual::{Page, repository};

/// The folders of what a user runs.
const PRODUCT: &[&str] = &[
    "android",
    "codecs",
    "core",
    "desktop",
    "editor",
    "files",
    "player",
    "plugins",
    "psp-runtime",
    "tools",
];

const SKIPPED: &[&str] = &["examples", "node_modules", "target", "tests", "tests.rs"];

/// What is spelt like a code, but names a file, a package, a processor or the like.
const NOT_CODES: &str = "aarch64-linux-android adb android arm64-v8a bevy-chrysalis \
    build-essential build-tools check-draft gcc-mingw-w64-x86-64 last-psp-package libasound2-dev \
    libudev-dev line-tables-only llvm-ar mipsel-sony-psp ndk-bundle neg-x neg-y neg-z pkg-config \
    platform-tools pos-x pos-y pos-z target-libdir";

/// A string of several words with hyphens is a code anywhere. One of a single word is a code only
/// as the first string in a call of one of these.
const REPORTERS: &[&str] =
    &["error(", "warning(", "warn(", "note(", "fault(", "fail(", "refuse(", "Error::new("];

fn sources(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if SKIPPED.iter().any(|name| path.ends_with(name)) {
            continue;
        }
        if path.is_dir() {
            sources(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
}

fn codes_in(source: &str) -> Vec<&str> {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    let pieces: Vec<_> = source.split('"').collect();
    let codes = pieces.windows(2).filter(|pair| {
        let (before, text) = (pair[0], pair[1]);
        let is_reported = || {
            let calls = REPORTERS.iter().filter_map(|name| before.rsplit_once(name));
            calls.map(|(_, between)| between).any(|between| !between.contains(['(', ')', ';']))
        };
        text.starts_with(|c: char| c.is_ascii_lowercase())
            && text.split('-').all(is_word)
            && (text.contains('-') || is_reported())
    });
    codes.map(|pair| pair[1]).collect()
}

#[test]
fn codes_are_told_from_other_strings() {
    let source = r#"
        let (code, cause) = ("cut-short", "the file ends");
        reporter.fail(&file, "unreadable", "why");
        warn(code, name("word"), "--made-for");
    "#;
    assert_eq!(codes_in(source), ["cut-short", "unreadable"]);
}

#[test]
fn the_page_has_each_code_of_the_source_once_and_no_other() {
    let mut files = Vec::new();
    PRODUCT.iter().for_each(|folder| sources(&repository().join(folder), &mut files));
    let mut given = BTreeMap::new();
    for file in &files {
        let source = std::fs::read_to_string(file).unwrap();
        given.extend(codes_in(&source).into_iter().map(|code| (code.to_owned(), file)));
    }
    given.retain(|code, _| !NOT_CODES.split(' ').any(|other| other == code));

    let page = Page::read("docs/diagnostics.md");
    let cells = page.prose.iter().filter_map(|row| row.strip_prefix('|')?.split('|').next());
    let mut listed = BTreeSet::new();
    for code in cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)) {
        assert!(listed.insert(code), "`{code}` is on the page twice");
    }

    let missing: Vec<_> = given.iter().filter(|(code, _)| !listed.contains(&code[..])).collect();
    let stale: Vec<_> = listed.iter().filter(|code| !given.contains_key(**code)).collect();
    assert!(
        missing.is_empty() && stale.is_empty(),
        "add to docs/diagnostics.md, or to NOT_CODES: {missing:#?}\nremove from it: {stale:?}"
    );
}
