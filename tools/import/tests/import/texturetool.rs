//! `texturetool`, beside the original's results.

use std::ffi::OsString;
use std::path::Path;

use chrysalis_core::texture::PixelFormat;
use chrysalis_import::legacy::{Failure, texturetool};
use chrysalis_testing::corpus;

use crate::folder::Folder;

/// The file and the codes of the warnings, or else the code or the complaint about the flags.
fn run(data: &[u8], flags: &str) -> Result<(Vec<u8>, Vec<&'static str>), String> {
    let folder = Folder::new();
    folder.write("data", data);
    let paths =
        ["-out".into(), folder.path("a.tex").into(), "-data".into(), folder.path("data").into()];
    let result =
        texturetool::run(&flags.split(' ').map(OsString::from).chain(paths).collect::<Vec<_>>());
    assert_eq!(folder.path("a.tex").exists(), result.is_ok());
    match result {
        Ok(said) => {
            Ok((read(&folder.path("a.tex")), said.iter().map(|own| own.diagnostic.code).collect()))
        }
        Err(Failure::Input(finding)) => Err(finding.diagnostic.code.into()),
        Err(Failure::Usage(complaint)) => Err(complaint),
    }
}

fn read(file: &Path) -> Vec<u8> {
    std::fs::read(file).unwrap()
}

#[test]
fn the_originals_valid_files_are_reproduced() {
    let Some(corpus) = corpus() else { return };
    let square = |format, side| format!("-format {format} -width {side} -height {side}");
    let swizzled = |format, side| square(format, side) + " -swizzled";
    let cases = [
        ("psp/floor", "floor.raw", swizzled("PF_R5G6B5", 256)),
        ("psp/water", "water.raw", swizzled("PF_R5G6B5", 256)),
        ("psp/gothic_solid", "gothic_solid.raw", swizzled("PF_R5G6B5", 512)),
        ("psp/cerberus", "cerberus.raw", swizzled("PF_R5G6B5", 512)),
        ("psp/gothic_alpha", "gothic_alpha.raw", swizzled("PF_A4R4G4B4", 512)),
        ("psp/sphere_env_map", "sphere_env_map.raw", square("PF_DXT1", 256)),
        ("windows/gothic_solid", "gothic_solid_dxt1.raw", square("PF_DXT1", 512)),
        ("windows/gothic_alpha", "gothic_alpha_dxt3.raw", square("PF_DXT3", 512)),
        ("android/cerberus", "cerberus_etc1.pkm", "-pkm".into()),
        (
            "probes/mips",
            "../../../cli/probes/inputs/mips.raw",
            square("PF_R8G8B8A8", 8) + " -mipmaps 3",
        ),
    ];
    for (name, data, flags) in cases {
        let (ours, said) =
            run(&read(&corpus.join("sources/original_assets/textures").join(data)), &flags)
                .unwrap();
        assert!(said.is_empty() && ours == read(&corpus.join(format!("cli/{name}.tex"))), "{name}");
    }
}

#[test]
fn the_originals_invalid_files_are_not() {
    let Some(corpus) = corpus() else { return };
    let data = read(&corpus.join("cli/probes/inputs/mips.raw"));
    assert!(
        run(&data, "-format PF_NONE -width 8 -height 8")
            .unwrap_err()
            .starts_with("there is no format `PF_NONE`; use one of PF_R5G6B5,")
    );
    assert_eq!(run(&data, "-format PF_FLOAT32_RGBA -width 99 -height 7").unwrap_err(), "cut-short");
}

#[test]
fn the_header_goes_before_the_data() {
    assert_eq!(
        run(&[1, 2, 3, 4, 5, 6], "-mipmaps 1 -height 1 -swizzled -width 2 -format PF_R5G6B5"),
        Ok((vec![1, 2, 0, 1, 0, 1, 1, 1, 2, 3, 4, 5, 6], vec![]))
    );
}

#[test]
fn a_pkm_gives_its_true_size_whatever_the_flags_say() {
    let pkm = b"PKM 10\0\0\0\x04\0\x04\0\x03\0\x02blockone";
    let file = b"\x0d\x03\0\x02\0\0\0blockone".to_vec();
    assert_eq!(run(pkm, "-pkm -format PF_ETC1_RGB8"), Ok((file.clone(), vec![])));
    assert_eq!(run(pkm, "-pkm -width 4"), Ok((file, vec!["setting-ignored"])));
    assert_eq!(run(pkm, "-pkm -mipmaps 1").unwrap_err(), "cut-short");
    assert_eq!(run(pkm, "-format PF_ETC1_RGB8 -width 3 -height 2").unwrap_err(), "not-raw");
    assert_eq!(run(&[0; 24], "-pkm").unwrap_err(), "bad-picture");
}

#[test]
fn too_little_data_is_refused_and_too_much_is_said() {
    let flags = "-format PF_R8G8B8A8 -width 2 -height 1";
    assert_eq!(run(&[0; 7], flags).unwrap_err(), "cut-short");
    assert_eq!(run(&[0; 9], flags).unwrap().1, ["trailing-bytes"]);
}

#[test]
fn wrong_flags_are_named() {
    let cases = [
        ("-width 1 -height 1", "`-format` is required"),
        ("-format PF_DXT1 -width 0 -height 1", "`-width` takes a number from 1 to 16384, not `0`"),
        ("-format PF_DXT1 -width 1 -height 65537", "`-height` takes a number from 1 to 16384"),
        ("-format PF_DXT1 -width 1 -height 1 -mipmaps 256", "`-mipmaps` takes"),
        ("-format PF_COLOR_INDEX8 -width 1 -height 1", "`PF_COLOR_INDEX8` needs a palette"),
    ];
    for (flags, complaint) in cases {
        assert!(run(&[0; 8], flags).unwrap_err().starts_with(complaint), "{flags}");
    }
}

#[test]
fn the_usage_names_every_format() {
    assert!(PixelFormat::ALL.iter().all(|format| texturetool::USAGE.contains(format.name())));
}
