//! The encoders on real pictures, beside the encoders that ChrisslyEngine's author used.

use std::path::Path;

use chrysalis_import::TextureFormat::{self, Dxt1, Dxt3, Etc1};
use chrysalis_testing::corpus;
use image::RgbaImage;

use super::{import, import_png, psnr, stored, upright};

fn decoded(corpus: &Path, name: &str) -> RgbaImage {
    image::open(corpus.join(format!("decoded/{name}.png"))).unwrap().into_rgba8()
}

fn ours(source: &RgbaImage, format: TextureFormat) -> f64 {
    psnr(source, &upright(&import_png(source, |own| own.format = format).0, 0))
}

#[test]
fn real_pictures_are_compressed_well() {
    let Some(corpus) = corpus() else { return };
    for name in ["psp_floor", "psp_water"] {
        for format in [Dxt1, Etc1] {
            let ours = ours(&decoded(&corpus, name), format);
            println!("{name} as {format}: {ours:.2} dB");
            assert!(ours > 34.0);
        }
    }
}

/// The source here is the PSP's 16-bit copy, whereas theirs was the full picture, which favours ours.
#[test]
fn the_encoders_are_no_worse_than_those_of_the_samples() {
    let Some(corpus) = corpus() else { return };
    for (name, platform, format) in [
        ("gothic_solid", "windows", Dxt1),
        ("gothic_alpha", "windows", Dxt3),
        ("cerberus", "android", Etc1),
    ] {
        let source = decoded(&corpus, &format!("psp_{name}"));
        let (ours, theirs) = (
            ours(&source, format),
            psnr(&source, &decoded(&corpus, &format!("{platform}_{name}"))),
        );
        println!("{name} as {format}: {ours:.2} dB, beside {theirs:.2} dB");
        assert!(ours >= theirs);
    }
}

#[test]
fn a_pkm_from_etc1tool_loses_almost_nothing() {
    let Some(corpus) = corpus() else { return };
    let file =
        std::fs::read(corpus.join("sources/original_assets/textures/cerberus_etc1.pkm")).unwrap();
    // Its author turned the picture over for texturetool, so here it comes out upside down.
    let psnr =
        psnr(&decoded(&corpus, "android_cerberus"), &stored(&import("pkm", &file, |_| {}).0, 0));
    println!("cerberus_etc1.pkm, turned over: {psnr:.2} dB");
    assert!(psnr > 50.0);
}
