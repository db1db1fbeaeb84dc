//! Commas between numbers, and commas within them.

use glam::{Vec2, Vec3, Vec4};

use crate::reading::{clean, codes, level, pass, unit};

#[test]
fn a_list_with_commas_is_a_list() {
    for (text, meant) in [
        ("1,0,0,1", [1.0, 0.0, 0.0, 1.0]),
        ("1, 0, 0, 1", [1.0, 0.0, 0.0, 1.0]),
        ("1,0,0, 1", [1.0, 0.0, 0.0, 1.0]),
        ("0,1,1", [0.0, 1.0, 1.0, 1.0]),
        ("0.5,0.5,0.5,1", [0.5, 0.5, 0.5, 1.0]),
        (".5,.5,.5,1,", [0.5, 0.5, 0.5, 1.0]),
    ] {
        assert_eq!(clean(pass(&format!("diffuse {text}"))).diffuse, Vec4::from(meant), "{text}");
    }
    assert_eq!(clean(pass("specular 1,1,1,1,32")).shininess, 32.0);
    assert_eq!(clean(pass("specular 1,1,1 32")).shininess, 32.0);
    assert_eq!(clean(unit("scale 1, 5")).scale, Vec2::new(1.0, 5.0));
    assert_eq!(clean(unit("scale 0.5,2 scroll 0,0")).scale, Vec2::new(0.5, 2.0));
    assert_eq!(clean(level("node { position 1,5,-2 }")).nodes[0].position, Vec3::new(1., 5., -2.));
}

#[test]
fn a_decimal_comma_in_a_colour_is_never_misread() {
    for text in [
        "0,5 0,5 0,5 1",
        "0,5 0,5",
        "0,5 1 1",
        "0,5, 0,5, 0,5",
        "0,5; 0,5; 0,5",
        "0,5,0,5,0,5",
        "0,5,1,1",
        "1,0,0,75",
        "1 ,5 ,5",
        ",5 1 1",
        "0,800000 0,800000 0,800000 1,000000",
        "0,5f 1 1",
    ] {
        let found = pass(&format!("diffuse {text}"));
        assert_eq!(
            (codes(&found.diagnostics), found.value),
            (vec!["decimal-comma"], None),
            "{text}"
        );
    }
}

#[test]
fn a_decimal_comma_elsewhere_is_never_misread() {
    assert_eq!(codes(&unit("scale 1,5").diagnostics), ["decimal-comma"]);
    assert_eq!(codes(&unit("scroll -0,5").diagnostics), ["decimal-comma"]);
    assert_eq!(codes(&pass("alpha_test less 0,5").diagnostics), ["decimal-comma"]);
    assert_eq!(codes(&level("light { type spot cone 22,5 }").diagnostics), ["decimal-comma"]);
    for text in ["1,5 2 3", "1,5 2", "1 2,5e3", "1,000,000", "1,000.5 2", "1,05,2", "1,5,2,3"] {
        let found = level(&format!("node {{ position {text} }}"));
        assert_eq!(codes(&found.diagnostics), ["decimal-comma"], "{text}");
    }
}

#[test]
fn too_few_or_too_many_numbers_are_an_error() {
    for text in ["diffuse", "diffuse 1 1", "diffuse 1 1 1 1 1", "specular 1 1 1", "diffuse #f00"] {
        assert_eq!(codes(&pass(text).diagnostics), ["number-count"], "{text}");
    }
    assert_eq!(codes(&pass("scene_blend fix fix 1 1 1").diagnostics), ["number-count"]);
    assert_eq!(codes(&pass("scene_blend one one 1 1 1").diagnostics), ["number-count"]);
}

#[test]
fn numbers_must_be_finite() {
    for word in ["nan", "-NaN", "inf", "-Infinity", "1e39", "∞", "1.#INF00", "-1.#IND"] {
        assert_eq!(codes(&unit(&format!("scale 1 {word}")).diagnostics), ["not-finite"], "{word}");
    }
}

#[test]
fn a_mistyped_number_is_named() {
    for text in ["1 1.2.3", "50% 1", "1 --1", "1 0x10", "1 -", "big", "\"1\" \"1\""] {
        assert_eq!(codes(&unit(&format!("scale {text}")).diagnostics), ["bad-number"], "{text}");
    }
}
