//! The lossless tree, and the functions on names.

use chrysalis_core::text::{Document, Item, Items, closest, decode, normalized};

use crate::reading::{clean, codes};

fn outline(items: Items, text: &str) -> String {
    let part = |item| match item {
        Item::Word(word) if word.quoted => format!("<{}|{}>", word.text, &text[word.span]),
        Item::Word(word) => text[word.span].into(),
        Item::Block(block) => format!("{:?}[{}]", block.span, outline(block.items, text)),
    };
    items.map(part).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_tree_has_every_word_and_block() {
    let document = clean(Document::parse(b"a 'b c'{d,1;{}/*e*/}f// g"));
    assert_eq!(outline(document.items(), document.text()), "a <b c|'b c'> 7..20[d 1 12..14[]] f");
}

#[test]
fn there_is_no_tree_for_broken_syntax() {
    let parsed = Document::parse(b"a { b");
    assert_eq!((codes(&parsed.diagnostics), parsed.value), (vec!["cut-short"], None));
}

#[test]
fn every_byte_of_windows_1252_survives() {
    let bytes: Vec<u8> = b"// ".iter().copied().chain(0x80..=0xff).collect();
    assert!(decode(&bytes).starts_with("// €"));
    assert_eq!(clean(Document::parse(&bytes)).to_bytes(), bytes);
}

#[test]
fn the_nearest_candidate_is_suggested() {
    let words = ["scale", "scroll", "texture", "texture_unit"];
    assert_eq!(closest("scael", words), Some("scale"));
    assert_eq!(closest("SCROL", words), Some("scroll"));
    assert_eq!(closest("textureunit", words), Some("texture_unit"));
    assert_eq!(closest("rotate", words), None);
    assert_eq!(closest("", words), None);
}

#[test]
fn names_are_composed() {
    assert_eq!(normalized("cafe\u{301}"), "café");
}
