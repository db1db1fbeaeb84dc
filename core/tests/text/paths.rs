//! Cleaning and folding asset paths.

use chrysalis_core::path::{clean, fold};
use proptest::prelude::*;

#[test]
fn paths_come_out_with_forward_slashes_and_no_dots() {
    for (raw, meant) in [
        (r"art\tiles.tex", "art/tiles.tex"),
        (r"art\new\x\(old)\_a.tex", "art/new/x/(old)/_a.tex"),
        (r".\art\..\a.tex", "a.tex"),
        ("art//./b/../a.tex", "art/a.tex"),
        ("..art/rig:skin.tex", "..art/rig:skin.tex"),
        (r"actors\\sea\-life\\tentacle.skeleton", "actors/sea-life/tentacle.skeleton"),
        (r"my\ art\ \(v1\.2\)\\-a.tex", "my art (v1.2)/-a.tex"),
    ] {
        assert_eq!(clean(raw).as_deref(), Ok(meant));
    }
}

#[test]
fn nothing_leaves_the_root() {
    for raw in [
        "/art/a.tex",
        r"\art\a.tex",
        r"C:\a.tex",
        "c:a.tex",
        "./C:/a.tex",
        r"\\server\share\a.tex",
        "source://a.tex",
        "art/../file://a.tex",
        "../a.tex",
        r"art\..\..\a.tex",
        r"\.\.\\a.tex",
        ".. /a.tex",
        "a\0.tex",
    ] {
        assert_eq!(clean(raw).map_err(|error| error.code), Err("path-outside-root"), "{raw}");
    }
}

#[test]
fn folding_ignores_case_and_composition() {
    assert_eq!(fold("Art/CAFE\u{301}.TEX"), "art/café.tex");
    assert_eq!(fold("ΟΔΟΣ"), fold("οδος"));
    assert_ne!(fold("cafe"), fold("café"));
}

proptest! {
    #![proptest_config(chrysalis_testing::seeded(4096))]

    #[test]
    fn a_clean_path_stays_as_it_is(raw in r#"[aC./\\: "-]{0,12}"#) {
        if let Ok(path) = clean(&raw) {
            prop_assert!(path.split('/').all(|part| !["", ".", ".."].contains(&part)));
            prop_assert!(!path.contains('\\'));
            prop_assert_eq!(clean(&path), Ok(path));
        }
    }
}
