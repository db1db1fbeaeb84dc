//! What holds for every texture file, good or bad.

use chrysalis_core::texture::Texture;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::findings::assert_coherent;
use crate::texture_bytes::{level_bytes, tex};

fn good_file() -> impl Strategy<Value = Vec<u8>> {
    let side = || prop_oneof![1..12usize, Just(16)];
    let format = select(&[1u8, 2, 3, 4, 5, 6, 7, 8, 13, 14]);
    (format, side(), side(), 0..5u32, 0..3u8).prop_flat_map(
        |(format, width, height, extra, flag)| {
            let extra = extra.min(width.max(height).ilog2());
            let level = |at: u32| level_bytes(format, (width >> at).max(1), (height >> at).max(1));
            vec(any::<u8>(), (0..=extra).map(level).sum::<usize>()).prop_map(move |payload| {
                tex(format, width as u16, height as u16, [extra as u8, flag], &payload)
            })
        },
    )
}

/// Reads anything, and uses all of what is accepted.
fn exercise(bytes: &[u8]) {
    let parsed = Texture::read(bytes);
    assert_coherent(&parsed, bytes.len());
    let Some(texture) = parsed.value else { return };
    let reordered = texture.to_psp_order();
    for level in 0..texture.levels() {
        let (width, height) = texture.level_size(level);
        assert_eq!(texture.decode(level).len() as u32, 4 * width * height);
        assert_eq!(reordered.decode(level), texture.decode(level));
        assert_eq!(texture.blocks(level).is_some(), texture.format().is_compressed());
    }
    let fitted = texture.for_psp();
    assert!(fitted.width().is_power_of_two() && fitted.height().is_power_of_two());
    assert_eq!(Texture::read_as(&fitted.write(), fitted.origin()).value.as_ref(), Some(&fitted));
    assert_eq!(fitted.for_psp(), fitted);
}

proptest! {
    #![proptest_config(chrysalis_testing::seeded(256))]

    #[test]
    fn a_file_survives_byte_for_byte(bytes in good_file()) {
        prop_assert_eq!(&Texture::read(&bytes).value.unwrap().write(), &bytes);
        exercise(&bytes);
    }

    #[test]
    fn every_prefix_is_cut_short_unless_it_fits_the_old_header(mut bytes in good_file()) {
        bytes[6] &= 1;
        let side = |at: usize| usize::from(bytes[at]);
        let old_size = 6 + level_bytes(bytes[0], side(1), side(3));
        for size in 1..bytes.len() {
            let code = Texture::read(&bytes[..size]).diagnostics[0].code;
            let excused = size == old_size && code == "ambiguous-header";
            prop_assert!(code == "cut-short" || excused, "{} at {}", code, size);
        }
        exercise(&bytes[..old_size]);
    }

    #[test]
    fn trailing_bytes_are_kept_and_change_nothing(
        bytes in good_file(),
        rest in vec(any::<u8>(), 1..40),
    ) {
        let longer = [&bytes[..], &rest].concat();
        let parsed = Texture::read(&longer);
        prop_assert_eq!(parsed.diagnostics.last().unwrap().code, "trailing-bytes");
        let texture = parsed.value.unwrap();
        prop_assert_eq!(texture.decode(0), Texture::read(&bytes).value.unwrap().decode(0));
        prop_assert_eq!(texture.write(), longer);
    }

    #[test]
    fn a_mutated_header_is_refused_or_usable(
        bytes in good_file(),
        changes in vec((any::<Index>(), prop_oneof![any::<u8>(), 0..15u8]), 1..12),
    ) {
        for (at, value) in changes {
            let mut changed = bytes.clone();
            changed[at.index(7)] = value;
            exercise(&changed);
        }
    }
}
