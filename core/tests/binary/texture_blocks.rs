//! Compressed formats, against values worked out from their definitions.

use chrysalis_core::texture::{Origin, PixelFormat, Texture};

use crate::findings::clean;
use crate::texture_bytes::{pixels, tex};

const RED: [u8; 2] = [0x00, 0xf8];
const BLUE: [u8; 2] = [0x1f, 0x00];
/// Indices 0, 1, 2, 3 along each row.
const RAMP: [u8; 4] = [0b1110_0100; 4];
/// Alpha indices 0 to 7, twice.
const ALPHA_RAMP: [u8; 6] = [0x88, 0xc6, 0xfa, 0x88, 0xc6, 0xfa];

/// Decodes a block given in both orders, checking that each is recognised and that they agree.
fn decode(format: u8, standard: &[&[u8]], psp: &[&[u8]]) -> Vec<[u8; 4]> {
    let files = [standard, psp].map(|fields| tex(format, 4, 4, [0, 0], &fields.concat()));
    let [first, second] = files.each_ref().map(|file| clean(Texture::read(file)));
    assert_eq!((first.origin(), second.origin()), (Origin::Desktop, Origin::Psp));
    assert_eq!(second.blocks(0).unwrap(), standard.concat());
    assert_eq!(first.to_psp_order().write(), files[1]);
    assert_eq!(first.decode(0), second.decode(0));
    pixels(&first, 0)
}

#[test]
fn dxt1_has_four_colors_or_three_and_a_hole() {
    let four = decode(6, &[&RED, &BLUE, &RAMP], &[&RAMP, &RED, &BLUE]);
    let row = [[255, 0, 0, 255], [0, 0, 255, 255], [170, 0, 85, 255], [85, 0, 170, 255]];
    assert_eq!(four, row.repeat(4));
    let three = decode(6, &[&BLUE, &RED, &RAMP], &[&RAMP, &BLUE, &RED]);
    assert_eq!(three[2..4], [[127, 0, 127, 255], [0; 4]]);
}

#[test]
fn dxt3_has_explicit_alpha_and_always_four_colors() {
    let alpha = [0x10, 0x32, 0x54, 0x76, 0x98, 0xba, 0xdc, 0xfe];
    let psp = [&RAMP[..], &BLUE, &RED, &alpha].concat();
    let texture = clean(Texture::read_as(&tex(7, 4, 4, [0, 0], &psp), Origin::Psp));
    assert_eq!(texture.blocks(0).unwrap(), [&alpha[..], &BLUE, &RED, &RAMP].concat());
    let found = pixels(&texture, 0);
    assert_eq!(found[2..4], [[85, 0, 170, 34], [170, 0, 85, 51]]);
    assert!(found.iter().zip(0..16).all(|(pixel, at)| pixel[3] == 17 * at));
}

#[test]
fn dxt5_interpolates_alpha_in_two_modes() {
    for (ends, expected) in [
        ([210, 70], [210, 70, 190, 170, 150, 130, 110, 90]),
        ([50, 150], [50, 150, 70, 90, 110, 130, 0, 255]),
    ] {
        let standard = [&ends[..], &ALPHA_RAMP, &BLUE, &RED, &RAMP].concat();
        let psp = [&RAMP[..], &BLUE, &RED, &ALPHA_RAMP, &ends].concat();
        for (block, origin) in [(&standard, Origin::Desktop), (&psp, Origin::Psp)] {
            let texture = clean(Texture::read_as(&tex(8, 4, 4, [0, 0], block), origin));
            let found = pixels(&texture, 0);
            assert_eq!(found.iter().map(|pixel| pixel[3]).collect::<Vec<_>>(), expected.repeat(2));
            assert_eq!(found[3][..3], [170, 0, 85]);
            assert_eq!(texture.to_psp_order().write()[7..], psp);
        }
    }
}

#[test]
fn etc1_adds_a_step_to_the_base_color_of_each_half() {
    let decode = |block: [u8; 8]| pixels(&clean(Texture::read(&tex(13, 4, 4, [0, 0], &block))), 0);
    // Side by side, tables 0 and 7. The second pixel of the first row takes the large step down.
    let found = decode([0x1f, 0x20, 0x38, 0b0001_1100, 0, 0x10, 0, 0x10]);
    assert_eq!(found[..3], [[19, 36, 53, 255], [9, 26, 43, 255], [255, 47, 183, 255]]);
    // Stacked, from 16 in each channel with differences of 3, -4 and 0.
    let found = decode([0x83, 0x84, 0x80, 0b0000_0011, 0, 0, 0, 0]);
    assert_eq!([found[7], found[8]], [[134, 134, 134, 255], [158, 101, 134, 255]]);
}

#[test]
fn levels_smaller_than_a_block_take_a_whole_one() {
    let solid = |color: [u8; 2]| [&color[..], &[0; 6]].concat();
    let payload = [RED, BLUE, BLUE, RED].map(solid).concat();
    let texture = clean(Texture::read(&tex(6, 5, 2, [2, 0], &payload)));
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    assert_eq!(pixels(&texture, 0), [red, red, red, red, blue].repeat(2));
    assert_eq!([pixels(&texture, 1), pixels(&texture, 2)], [vec![blue; 2], vec![red]]);
    assert_eq!(texture.blocks(3), None);
}

/// A checkerboard of solid, opaque blocks.
fn checkerboard(format: PixelFormat, blocks: u32, colors: [[u8; 2]; 2]) -> Texture {
    let alpha: &[u8] = match format {
        PixelFormat::Dxt1 => &[],
        PixelFormat::Dxt3 => &[255; 8],
        _ => &[255, 255, 0, 0, 0, 0, 0, 0],
    };
    let block = |at: u32| {
        let color = colors[(at % blocks + at / blocks) as usize % 2];
        [alpha, &color, &color, &[0; 4]].concat()
    };
    let level: Vec<u8> = (0..blocks * blocks).flat_map(block).collect();
    Texture::from_levels(format, 4 * blocks, 4 * blocks, &[level]).unwrap()
}

#[test]
fn flat_blocks_are_recognised_in_either_order() {
    for format in [PixelFormat::Dxt1, PixelFormat::Dxt3, PixelFormat::Dxt5] {
        for (blocks, colors) in [(1, [RED; 2]), (4, [BLUE; 2]), (2, [RED, BLUE]), (16, [RED, BLUE])]
        {
            let standard = checkerboard(format, blocks, colors);
            for texture in [standard.to_psp_order(), standard] {
                assert_eq!(clean(Texture::read(&texture.write())), texture);
            }
        }
    }
}

#[test]
fn blocks_that_make_sense_both_ways_are_standard() {
    for format in [PixelFormat::Dxt1, PixelFormat::Dxt3, PixelFormat::Dxt5] {
        for colors in [[[0; 2]; 2], [[255; 2]; 2], [[0; 2], [255; 2]]] {
            let file = checkerboard(format, 8, colors).write();
            assert_eq!(clean(Texture::read(&file)).origin(), Origin::Desktop);
        }
    }
}
