//! Fitting a texture to the PSP.

use chrysalis_core::texture::{PixelFormat, Texture};

use crate::texture_bytes::pixels;

fn image(width: u32, height: u32, pattern: &[[u8; 4]]) -> Texture {
    let all = pattern.iter().cycle().take((width * height) as usize);
    Texture::from_rgba8(width, height, all.flatten().copied().collect()).unwrap()
}

#[test]
fn alpha_chooses_the_format_and_channels_round_to_the_nearest_step() {
    for (alpha, format, expected) in [
        (255, PixelFormat::Rgb565, [0, 4, 255, 255]),
        (0, PixelFormat::Rgba5551, [0, 0, 255, 0]),
        (128, PixelFormat::Rgba4444, [0, 0, 255, 136]),
    ] {
        let fitted = image(2, 1, &[[4, 3, 254, alpha], [5, 9, 246, 255]]).for_psp();
        assert_eq!((fitted.format(), pixels(&fitted, 0)[0]), (format, expected));
    }
    assert_eq!(image(1, 1, &[[5, 1, 250, 255]]).for_psp().decode(0), [8, 0, 247, 255]);
}

#[test]
fn sides_go_to_the_nearest_power_of_two_up_to_512() {
    for (side, expected) in [(1, 1), (3, 4), (5, 4), (383, 256), (384, 512), (5000, 512)] {
        let fitted = image(side, 3, &[[255, 0, 132, 255]]).for_psp();
        assert_eq!(fitted.level_size(0), (expected, 4));
        assert!(pixels(&fitted, 0).iter().all(|&pixel| pixel == [255, 0, 132, 255]));
    }
}

#[test]
fn shrinking_averages_instead_of_skipping() {
    let black = [0, 0, 0, 255];
    let fitted = image(2048, 1, &[[255; 4], black, black, black]).for_psp();
    assert!(pixels(&fitted, 0)[1..511].iter().all(|&pixel| pixel == [66, 65, 66, 255]));
}

#[test]
fn hidden_colors_do_not_bleed() {
    let red = [255, 0, 0, 255];
    let fitted = image(2048, 1, &[red, red, red, [0, 255, 0, 0]]).for_psp();
    assert_eq!(pixels(&fitted, 0), [red; 512]);
}

#[test]
fn mip_levels_keep_their_own_pictures() {
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let chain = |width: u32, count: usize| {
        let level = |at: usize| colors[at % 3].repeat((width as usize >> at).max(1));
        let levels: Vec<_> = (0..count).map(level).collect();
        let fitted = Texture::from_levels(PixelFormat::Rgba8, width, 1, &levels).unwrap().for_psp();
        (0..fitted.levels()).map(|level| pixels(&fitted, level)[0]).collect::<Vec<_>>()
    };
    assert_eq!(chain(16, 3), colors);
    assert_eq!(chain(1024, 11), colors.repeat(4)[1..11]);
    assert_eq!(chain(7, 3).len(), 4);
}

#[test]
fn only_what_the_psp_cannot_hold_compactly_is_converted() {
    let build = |format, width, size| Texture::from_levels(format, width, 4, &[vec![90; size]]);
    for (format, size) in [(PixelFormat::Rgba4444, 32), (PixelFormat::Dxt5, 16)] {
        let texture = build(format, 4, size).unwrap();
        assert_eq!(texture.for_psp(), texture);
    }
    for (format, width, size) in [(PixelFormat::Etc1, 4, 8), (PixelFormat::Dxt1, 12, 24)] {
        assert_eq!(build(format, width, size).unwrap().for_psp().format(), PixelFormat::Rgb565);
    }
}
