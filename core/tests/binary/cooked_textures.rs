//! Textures as the GE samples them.

use std::sync::Arc;

use chrysalis_core::pack::Block;
use chrysalis_core::psp::{CookedTexture, TexelFormat};
use chrysalis_core::texture::{PixelFormat, Texture};

type Color = [u8; 4];

const RED: Color = [255, 0, 0, 255];
const BLUE: Color = [0, 0, 255, 255];

fn paint(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Texture {
    let texels = (0..width * height).flat_map(|at| color(at % width, at / width));
    Texture::from_rgba8(width, height, texels.collect()).unwrap()
}

fn noise(x: u32, y: u32) -> Color {
    let mixed = (x + 1024 * y).wrapping_mul(0x9E37_79B1);
    let [r, g, b, _] = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B).to_be_bytes();
    [r, g, b, 255]
}

fn texels(cooked: &CookedTexture, level: u32) -> Vec<Color> {
    cooked.decode(level).as_chunks().0.to_vec()
}

fn sizes(cooked: &CookedTexture) -> Vec<(u32, u32)> {
    cooked.levels().map(|level| (level.width, level.height)).collect()
}

fn worst_error(texture: &Texture, cooked: &CookedTexture) -> u8 {
    texture.decode(0).iter().zip(cooked.decode(0)).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[test]
fn few_colors_are_kept_exactly_in_the_smaller_palette_that_holds_them() {
    for (count, format) in [(2, TexelFormat::Indexed4), (256, TexelFormat::Indexed8)] {
        let texture = paint(64, 64, |x, y| noise((x + 64 * y) % count, 7));
        let cooked = CookedTexture::new(&texture);
        assert_eq!((cooked.format(), worst_error(&texture, &cooked)), (format, 0));
        assert_eq!(cooked.palette().unwrap().len(), 4 << format.bits());
    }
}

#[test]
fn spare_entries_go_to_the_smaller_levels() {
    let cooked = CookedTexture::new(&paint(64, 64, |x, _| [RED, BLUE][x as usize % 2]));
    assert_eq!(texels(&cooked, 3), [[128, 0, 128, 255]; 64]);
}

#[test]
fn a_palette_is_used_only_where_it_does_not_show() {
    let wood = paint(256, 256, |x, y| [x as u8, (x / 2) as u8 + noise(x, y)[0] / 64, 20, 255]);
    let cooked = CookedTexture::new(&wood);
    assert_eq!(cooked.format(), TexelFormat::Indexed8);
    assert!(worst_error(&wood, &cooked) <= 4);
    assert_eq!(CookedTexture::quickly(&wood).format(), TexelFormat::Rgb565);

    let gradient = |x: u32, y: u32| [x as u8 * 4, y as u8 * 4, 0, 255];
    let detail_on_black =
        paint(256, 256, |x, y| if x < 64 && y < 64 { noise(x, y) } else { [0, 0, 0, 255] });
    for texture in [paint(64, 64, gradient), paint(64, 64, noise), detail_on_black] {
        assert_eq!(CookedTexture::new(&texture).format(), TexelFormat::Rgb565);
    }
}

#[test]
fn a_palette_never_makes_the_entry_larger() {
    for (side, colors) in [(1, 1), (8, 2), (16, 2), (16, 200), (32, 200)] {
        let texture = paint(side, side, |x, y| noise((x + side * y) % colors, 0));
        let [with, without] = [CookedTexture::new, CookedTexture::quickly].map(|to| to(&texture));
        assert!(with.block().len() <= without.block().len());
    }
}

#[test]
fn alpha_chooses_among_the_sixteen_bit_formats() {
    use TexelFormat::*;
    for (alpha, format) in [(255, Rgb565), (0, Rgba5551), (136, Rgba4444)] {
        let cooked = CookedTexture::new(&paint(2, 1, |x, _| [RED, [0, 0, 255, alpha]][x as usize]));
        assert_eq!((cooked.format(), cooked.palette()), (format, None));
        assert_eq!(texels(&cooked, 0), [RED, [0, 0, 255, alpha]]);
    }
}

#[test]
fn clear_and_solid_texels_stay_so_under_a_palette() {
    let smoke = paint(256, 64, |x, y| [y as u8 / 4, 0, 0, x as u8]);
    let cooked = CookedTexture::new(&smoke);
    assert_eq!(cooked.format(), TexelFormat::Indexed8);
    assert!(texels(&cooked, 0).chunks(256).all(|row| (row[0][3], row[255][3]) == (0, 255)));
}

#[test]
fn levels_are_generated_down_to_eight_texels() {
    let cook = |width, height| sizes(&CookedTexture::quickly(&paint(width, height, |_, _| RED)));
    assert_eq!(cook(30, 2), [(32, 2), (16, 1), (8, 1)]);
    assert_eq!(cook(4, 4), [(4, 4)]);
    assert_eq!(cook(1, 2000).len(), 7);
}

#[test]
fn painted_levels_are_kept_and_missing_ones_follow_from_the_last() {
    let cook = |side: usize, count| {
        let level = |at: usize| noise(at as u32, 0).repeat((side >> at).pow(2));
        let levels: Vec<_> = (0..count).map(level).collect();
        let texture = Texture::from_levels(PixelFormat::Rgba8, side as u32, side as u32, &levels);
        let cooked = CookedTexture::new(&texture.unwrap());
        (0..cooked.levels().len() as u32).map(|at| texels(&cooked, at)[0]).collect::<Vec<_>>()
    };
    assert_eq!(cook(64, 7), [0, 1, 2, 3, 4, 5, 6].map(|at| noise(at, 0)));
    assert_eq!(cook(64, 2), [0, 1, 1, 1].map(|at| noise(at, 0)));
    assert_eq!(cook(256, 9).len(), 8);
}

#[test]
fn a_cut_out_keeps_its_coverage_and_hides_its_hidden_color_at_every_level() {
    let fence: fn(u32, u32) -> bool = |x, _| x.is_multiple_of(4);
    for (side, solid) in [(128, fence), (100, fence), (128, |x, y| noise(x, y)[0] < 64)] {
        let texture = paint(side, side, |x, y| if solid(x, y) { RED } else { [0, 255, 0, 0] });
        for cooked in [CookedTexture::new(&texture), CookedTexture::quickly(&texture)] {
            for level in (0..5).map(|level| texels(&cooked, level)) {
                assert!(level.iter().all(|&texel| texel == RED || texel[3] == 0));
                let coverage =
                    level.iter().filter(|texel| texel[3] > 0).count() * 100 / level.len();
                assert!((21..=29).contains(&coverage), "{coverage}% of {}", level.len());
            }
        }
    }
}

#[test]
fn levels_are_aligned_whole_tiles() {
    let cooked =
        CookedTexture::new(&paint(64, 4, |x, y| if (x, y) == (33, 1) { BLUE } else { RED }));
    let places: Vec<_> = cooked.levels().map(|level| (level.stride, level.bytes)).collect();
    assert_eq!(places, [(64, 128..384), (32, 384..512), (32, 512..640), (32, 640..768)]);
    assert_eq!(cooked.block()[cooked.palette().unwrap()][..8], [RED, BLUE].concat());
    // The second tile, its second row, and the high half of the byte.
    let marked: Vec<_> = (0..).zip(&cooked.block()[128..384]).filter(|it| *it.1 != 0).collect();
    assert_eq!(marked, [(128 + 16, &0x10)]);
}

#[test]
fn mirroring_appends_the_same_texels_in_reverse() {
    for (texture, skipped) in [(paint(32, 2, noise), 0), (paint(512, 4, |x, y| noise(x / 9, y)), 1)]
    {
        let cooked = CookedTexture::new(&texture);
        assert_eq!(cooked.mirrored([false; 2]), cooked);
        let mirrored = cooked.mirrored([true; 2]);
        assert_eq!(CookedTexture::read(mirrored.block().clone()).as_ref(), Ok(&mirrored));
        for (level, (width, height)) in (0..).zip(sizes(&mirrored)) {
            let source = texels(&cooked, level + skipped);
            let rows = source.chunks(width as usize / 2);
            let rows = rows.clone().chain(rows.rev()).take(height as usize);
            let expected = rows.flat_map(|row| row.iter().chain(row.iter().rev())).copied();
            assert_eq!(texels(&mirrored, level), expected.collect::<Vec<_>>());
        }
    }
    let again = |cooked: CookedTexture, _| cooked.mirrored([true, false]);
    let worn = (0..12).fold(CookedTexture::new(&paint(8, 1, |_, _| RED)), again);
    assert_eq!(texels(&worn, 0), [RED; 512]);
}

#[test]
fn a_texture_made_of_a_cooked_one_decodes_it_and_shares_it() {
    let cooked = CookedTexture::new(&paint(16, 8, noise));
    let texture = Texture::from(cooked.clone());
    for own in [&texture, &Texture::read(&texture.write()).value.unwrap()] {
        assert_eq!(
            (own.format(), own.level_size(0), own.levels()),
            (PixelFormat::Rgba8, (16, 8), 2)
        );
        assert_eq!([own.decode(1), own.decode(2)], [cooked.decode(1), Vec::new()]);
    }
    assert!(Arc::ptr_eq(CookedTexture::new(&texture).block(), cooked.block()));
}

#[test]
fn a_damaged_entry_is_refused() {
    let good = CookedTexture::new(&paint(32, 32, |_, _| RED)).block().to_vec();
    let code =
        |bytes: &[u8]| CookedTexture::read(Block::from(bytes).into()).err().map(|it| it.code);
    assert_eq!(code(&good), None);
    (0..good.len()).for_each(|length| assert_eq!(code(&good[..length]), Some("cut-short")));
    assert_eq!(code(&[&good[..], &[0]].concat()), Some("trailing-bytes"));
    for at in 0..64 {
        let mut bytes = good.clone();
        bytes[at] ^= 0xFF;
        assert_eq!(code(&bytes), Some(if at == 7 { "newer-version" } else { "bad-entry" }));
    }
}
