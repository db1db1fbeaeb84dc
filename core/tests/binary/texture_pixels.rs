//! Uncompressed formats, against values worked out from their layouts.

use chrysalis_core::texture::{Origin, PixelFormat, Texture};

use crate::findings::clean;
use crate::texture_bytes::{pixels, tex};

#[test]
fn sixteen_bit_channels_run_in_opposite_orders_on_psp_and_android() {
    // Red is full, green has only its top bit, and blue only its lowest.
    for (format, psp, android, expected) in [
        (1, [(1, 11), (32, 5), (31, 0)], [(31, 11), (32, 5), (1, 0)], [255, 130, 8, 255]),
        (3, [(0x31, 8), (8, 4), (15, 0)], [(15, 12), (8, 8), (0x13, 0)], [255, 136, 17, 51]),
        (4, [(1, 10), (16, 5), (31, 0)], [(31, 11), (16, 6), (1, 1)], [255, 132, 8, 0]),
        (4, [(1, 15), (0, 5), (1, 0)], [(1, 11), (0, 6), (1, 0)], [8, 0, 0, 255]),
    ] {
        let file = |fields: [(u16, u32); 3], swizzled| {
            let pixel: u16 = fields.iter().map(|(value, shift)| value << shift).sum();
            tex(format, 1, 1, [0, swizzled], &pixel.to_le_bytes())
        };
        let for_android = |file: Vec<u8>| clean(Texture::read_as(&file, Origin::Android));
        assert_eq!(clean(Texture::read(&file(psp, 0))).decode(0), expected);
        assert_eq!(for_android(file(android, 0)).decode(0), expected);
        assert_eq!(for_android(file(psp, 1)).decode(0), expected);
        assert_eq!(for_android(file(android, 0)).to_psp_order().write(), file(psp, 1));
    }
}

#[test]
fn twenty_four_bit_rows_have_no_padding() {
    let texture = clean(Texture::read(&tex(2, 1, 2, [0, 0], &[1, 2, 3, 4, 5, 6])));
    assert_eq!(pixels(&texture, 0), [[1, 2, 3, 255], [4, 5, 6, 255]]);
}

#[test]
fn floats_are_clamped() {
    let payload = crate::mesh_bytes::floats(&[-1.0, 0.5, 7.0, f32::NAN]);
    assert_eq!(clean(Texture::read(&tex(14, 1, 1, [0, 0], &payload))).decode(0), [0, 128, 255, 0]);
}

#[test]
fn each_side_halves_down_to_one() {
    let payload = [&[1; 40][..], &[2; 8], &[3; 4]].concat();
    let texture = clean(Texture::read(&tex(5, 5, 2, [2, 0], &payload)));
    assert_eq!(
        [0, 1, 2, 99].map(|level| texture.level_size(level)),
        [(5, 2), (2, 1), (1, 1), (1, 1)]
    );
    assert_eq!([1, 2, 3].map(|level| texture.decode(level)), [vec![2; 8], vec![3; 4], vec![]]);
    assert_eq!((texture.levels(), texture.blocks(0)), (3, None));
}

#[test]
fn each_level_of_whole_tiles_is_swizzled_by_itself() {
    let levels = [16, 8, 4, 2].map(|side: usize| -> Vec<u8> {
        (0..4 * side * side).map(|at| (at % 251 + side) as u8).collect()
    });
    let tiled = |plain: &[u8], row: usize| {
        let mut out = vec![0; plain.len()];
        for (at, &byte) in plain.iter().enumerate() {
            let (x, y) = (at % row, at / row);
            out[((y / 8) * (row / 16) + x / 16) * 128 + (y % 8) * 16 + x % 16] = byte;
        }
        out
    };
    let payload = [tiled(&levels[0], 64), tiled(&levels[1], 32), levels[2..].concat()].concat();
    let file = tex(5, 16, 16, [3, 1], &payload);
    let texture = clean(Texture::read(&file));
    assert!(texture.is_swizzled() && texture.origin() == Origin::Psp);
    assert_eq!([0, 1, 2, 3].map(|level| texture.decode(level)), levels);
    let plain = Texture::from_levels(PixelFormat::Rgba8, 16, 16, &levels).unwrap();
    assert_eq!(plain.to_psp_order().write(), file);
}
