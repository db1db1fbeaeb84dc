//! Textures that ChrisslyEngine's own tools wrote.

use std::fs::read;
use std::path::Path;

use chrysalis_core::texture::{Origin, PixelFormat, Texture};
use chrysalis_testing::{corpus, files};

use crate::findings::{clean, refused};
use crate::texture_bytes::{pixels, tex};

const REFUSALS: [(&str, &str, usize); 3] = [
    ("invalid_format0.tex", "unknown-format", 0),
    ("invalid_short_payload.tex", "cut-short", 7),
    ("mage_etc1.tex", "no-header", 0),
];

fn load(path: &Path) -> Texture {
    clean(Texture::read(&read(path).unwrap()))
}

#[test]
fn every_texture_loads_and_survives_but_for_three_refusals() {
    let Some(corpus) = corpus() else { return };
    let mut refusals = 0;
    for path in files(&corpus, "tex") {
        let bytes = read(&path).unwrap();
        if let Some((_, code, at)) = REFUSALS.iter().find(|(name, ..)| path.ends_with(name)) {
            refused(Texture::read(&bytes), code, *at);
            refusals += 1;
        } else if path.ends_with("sphere_env_map_6byte_header.tex") {
            assert!(load(&path) == load(&corpus.join("cli/psp/sphere_env_map.tex")));
        } else {
            assert!(load(&path).write() == bytes, "{path:?}");
            let cut = Texture::read(&bytes[..bytes.len() - 1]);
            // Shifted by a byte, the ramp of alpha is a perfectly good opaque ramp of red.
            let code =
                if path.ends_with("alpha ramp.tex") { "ambiguous-header" } else { "cut-short" };
            assert_eq!(cut.diagnostics[0].code, code, "{path:?}");
        }
    }
    assert_eq!(refusals, 3);
}

#[test]
fn textures_match_an_independent_decoder() {
    let Some(corpus) = corpus() else { return };
    let pictures = files(&corpus.join("decoded"), "png");
    assert_eq!(pictures.len(), 10);
    for path in pictures {
        let texture = match path.file_stem().unwrap().to_str().unwrap().split_once('_') {
            Some((root, name)) => load(&corpus.join(format!("cli/{root}/{name}.tex"))),
            None => {
                let bare = read(corpus.join("historical/mage_2012/mage_etc1.tex")).unwrap();
                clean(Texture::read(&tex(13, 256, 256, [0, 0], &bare)))
            }
        };
        let expected = image::open(&path).unwrap().flipv().into_rgba8();
        assert_eq!(texture.level_size(0), expected.dimensions());
        let found = texture.decode(0);
        let worst = found.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        // Decoders may widen 5 and 6 bits by scaling or by repeating them.
        assert!(worst <= 1, "{path:?} is off by {worst}");
    }
}

#[test]
fn the_block_order_of_real_pictures_is_recognised_both_ways() {
    let Some(corpus) = corpus() else { return };
    for (name, origin) in [
        ("psp/sphere_env_map", Origin::Psp),
        ("windows/gothic_solid", Origin::Desktop),
        ("windows/gothic_alpha", Origin::Desktop),
    ] {
        let texture = load(&corpus.join(format!("cli/{name}.tex")));
        assert_eq!(texture.origin(), origin);
        let (format, (width, height)) = (texture.format(), texture.level_size(0));
        let blocks = texture.blocks(0).unwrap();
        let mut variants = vec![Texture::from_levels(format, width, height, &[&blocks]).unwrap()];
        if format == PixelFormat::Dxt1 {
            for (format, alpha) in [
                (PixelFormat::Dxt3, [255; 8]),
                (PixelFormat::Dxt5, [255, 255, 0, 0, 0, 0, 0, 0]),
                (PixelFormat::Dxt5, [0, 5, 255, 255, 255, 255, 255, 255]),
            ] {
                let level: Vec<u8> =
                    blocks.chunks(8).flat_map(|own| [&alpha, own].concat()).collect();
                variants.push(Texture::from_levels(format, width, height, &[level]).unwrap());
            }
        }
        for variant in variants.iter().flat_map(|own| [own.clone(), own.to_psp_order()]) {
            let found = clean(Texture::read(&variant.write())).origin();
            assert_eq!(found, variant.origin(), "{name} as {}", variant.format());
        }
    }
}

#[test]
fn levels_and_rows_are_where_the_probes_put_them() {
    let Some(corpus) = corpus() else { return };
    let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let mips = load(&corpus.join("cli/probes/mips.tex"));
    assert_eq!([0, 1, 2, 3].map(|level| pixels(&mips, level)[0]), [red, green, blue, [255; 4]]);
    let corners = pixels(&load(&corpus.join("blender/static/export/corners.tex")), 0);
    assert_eq!([corners[0], corners[15], corners[7 * 16]], [red, green, blue]);
}
