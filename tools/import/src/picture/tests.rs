//! A model's textures, and damaged files by the thousand, which would be slow through a folder.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};

use super::*;

fn opacity(format: TextureFormat, alpha: impl Fn(f32) -> f32) -> Opacity {
    let from_middle = |x: u32, y: u32| (x as f32 - 16.0).hypot(y as f32 - 16.0);
    let picture = RgbaImage::from_fn(32, 32, |x, y| {
        [9, 9, 9, (alpha(from_middle(x, y)) * 255.0) as u8].into()
    });
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Tga).unwrap();
    let settings = TextureSettings { format, ..Default::default() };
    convert(&mut Source::new("a.obj"), "leaf", file.get_ref(), &settings).unwrap().1
}

#[test]
fn a_smoothed_edge_is_a_cut_out_but_a_glow_or_a_pane_is_not() {
    assert_eq!(opacity(TextureFormat::Auto, |_| 1.0), Opacity::Opaque);
    assert_eq!(opacity(TextureFormat::Auto, |radius| (12.0 - radius) / 1.5), Opacity::Cutout);
    assert_eq!(opacity(TextureFormat::Auto, |radius| (14.0 - radius) / 10.0), Opacity::Translucent);
    let framed = |radius| [0.5, 1.0, 1.0, 0.0, 0.0][radius as usize / 5];
    assert_eq!(opacity(TextureFormat::Auto, framed), Opacity::Translucent);
}

#[test]
fn opacity_is_no_more_than_the_format_holds() {
    assert_eq!(opacity(TextureFormat::Dxt1, |_| 0.6), Opacity::Cutout);
    assert_eq!(opacity(TextureFormat::Rgb565, |_| 0.6), Opacity::Opaque);
}

#[test]
fn a_fault_in_a_models_texture_names_it() {
    let fault = convert(&mut Source::new("a.obj"), "leaf", b"DDS ", &TextureSettings::default())
        .unwrap_err();
    assert_eq!(
        (fault.place, &*fault.message),
        (Place::File, "leaf, byte 0: the file ends after 4 of the 128 bytes of the DDS header")
    );
}

/// `fields` are offsets and their words.
fn dds(fields: &[(usize, u32)], length: usize) -> Vec<u8> {
    let mut file: Vec<_> =
        (0..length).map(|at| if at < 128 { 0 } else { (at * 73) as u8 }).collect();
    file[..4].copy_from_slice(b"DDS ");
    fields.iter().for_each(|&(at, word)| file[at..][..4].copy_from_slice(&word.to_le_bytes()));
    file
}

/// DXT5 with levels, a DX10 cube of DXT1, masked pixels with levels, and ETC1.
fn small_files() -> [Vec<u8>; 4] {
    let [dxt5, dx10] = [*b"DXT5", *b"DX10"].map(u32::from_le_bytes);
    [
        dds(&[(12, 4), (16, 4), (28, 3), (80, 4), (84, dxt5)], 128 + 48),
        dds(&[(12, 1), (16, 1), (80, 4), (84, dx10), (128, 71), (136, 4), (140, 1)], 148 + 48),
        dds(
            &[(12, 2), (16, 2), (28, 2), (80, 0x41), (88, 16), (92, 0xff), (104, 0xff00)],
            128 + 10,
        ),
        b"PKM 10\0\0\0\x08\0\x04\0\x05\0\x03two whole blocks".into(),
    ]
}

fn converted(file: &[u8]) -> Option<Vec<u8>> {
    let settings = TextureSettings { mipmaps: true, ..Default::default() };
    convert(&mut Source::new("a.obj"), "leaf", file, &settings).ok().map(|(bytes, _)| bytes)
}

#[test]
fn every_prefix_is_refused() {
    for file in small_files() {
        assert!(converted(&file).is_some());
        assert!((0..file.len()).all(|length| converted(&file[..length]).is_none()));
    }
}

#[test]
fn a_changed_byte_gives_a_refusal_or_a_valid_texture() {
    for file in small_files() {
        for at in 0..file.len() {
            for value in (0..8).map(|bit| file[at] ^ (1 << bit)).chain([0, 3, 0xff]) {
                let changed = [&file[..at], &[value], &file[at + 1..]].concat();
                if let Some(texture) = converted(&changed) {
                    assert_eq!(Texture::read(&texture).diagnostics, [], "byte {at} as {value}");
                }
            }
        }
    }
}
