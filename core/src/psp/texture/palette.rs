//! Decides whether a texture gets a palette.

use alloc::vec;
use alloc::vec::Vec;

use super::mips::Chain;
use super::nearest::{Search, distance_squared, point};
use super::quantize::{quantize, samples};
use super::{Color, TexelFormat};
use crate::texture::psp::Alpha;

/// A palette, and an index for each texel of each level.
pub(super) struct Indexed {
    pub format: TexelFormat,
    pub colors: Vec<Color>,
    pub indices: Vec<Vec<u8>>,
}

/// The errors that a level may have, as squared distances in steps of 8 bits.
#[derive(Clone, Copy)]
struct Tolerance {
    mean: u32,
    /// For all but one texel in [`OUTLIERS`]. This is what keeps a gradient from banding.
    most: u32,
    worst: u32,
}

const OUTLIERS: usize = 256;

impl Tolerance {
    /// Rounding to 5551 has a mean of 17. `most` is one step of 5 bits in each colour.
    const INVISIBLE: Self = Self { mean: 17, most: 3 * 8 * 8, worst: 3 * 16 * 16 };
    /// Half the mean of rounding to 4444, which is what soft alpha would get instead.
    const BETTER_THAN_4444: Self = Self { mean: 48, most: 4 * 8 * 8, worst: 4 * 16 * 16 };
    const ANY: Self = Self::of_mean(u32::MAX);

    const fn of_mean(mean: u32) -> Self {
        Self { mean, most: u32::MAX, worst: u32::MAX }
    }

    /// Smaller levels are seen small and blended, so twice the error passes.
    const fn for_smaller_levels(self) -> Self {
        Self::of_mean(4 * self.mean)
    }
}

/// The first that is good enough of: the base level's own colours in 4 bits, then in 8, and
/// quantised ones in 4 bits, then in 8. None that is larger than 16 bits a texel is tried.
pub(super) fn choose(chain: &Chain) -> Option<Indexed> {
    let plain = chain.layout(TexelFormat::Rgb565).size();
    let mut formats = vec![TexelFormat::Indexed4, TexelFormat::Indexed8];
    formats.retain(|&format| chain.layout(format).size() <= plain);
    let own = distinct(chain.level(0), formats.last()?.palette_entries());
    let exact = own.and_then(|own| formats.iter().find_map(|&format| exact(chain, format, &own)));
    exact.or_else(|| {
        let mut samples = samples(chain.levels().flatten().copied());
        formats.iter().find_map(|&format| {
            let base = match (format, chain.alpha) {
                (TexelFormat::Indexed8, Alpha::Soft) => Tolerance::BETTER_THAN_4444,
                _ => Tolerance::INVISIBLE,
            };
            let colors = quantize(&mut samples, format.palette_entries());
            index(chain, format, colors, |level| match level {
                0 => base,
                _ => base.for_smaller_levels(),
            })
        })
    })
}

/// In order, or `None` if there are more than `limit`.
fn distinct(texels: &[Color], limit: usize) -> Option<Vec<u32>> {
    let mut found = Vec::new();
    for texel in texels.iter().map(|&texel| u32::from_le_bytes(texel)) {
        match found.binary_search(&texel) {
            Ok(_) => {}
            Err(_) if found.len() == limit => return None,
            Err(at) => found.insert(at, texel),
        }
    }
    Some(found)
}

/// The base level's `own` colours, with any spare entries given to the other levels.
fn exact(chain: &Chain, format: TexelFormat, own: &[u32]) -> Option<Indexed> {
    let spare = format.palette_entries().checked_sub(own.len())?;
    let is_new = |texel: &Color| own.binary_search(&u32::from_le_bytes(*texel)).is_err();
    let mut others = samples(chain.levels().skip(1).flatten().copied().filter(is_new));
    let mut colors: Vec<_> = own.iter().map(|color| color.to_le_bytes()).collect();
    colors.extend(quantize(&mut others, spare));
    let painted = Tolerance::INVISIBLE.for_smaller_levels();
    index(chain, format, colors, |level| match format {
        _ if level < chain.own_levels => painted,
        // Past this the picture changes colour in the distance, and 8 bits have room to mend it.
        TexelFormat::Indexed4 => painted.for_smaller_levels(),
        _ => Tolerance::ANY,
    })
}

/// Gives each texel its nearest colour. `None` as soon as a level passes its tolerance.
fn index(
    chain: &Chain,
    format: TexelFormat,
    colors: Vec<Color>,
    tolerance: impl Fn(usize) -> Tolerance,
) -> Option<Indexed> {
    const REMEMBERED_BITS: u32 = 14;
    let points: Vec<_> = colors.iter().copied().map(point).collect();
    let search = Search::new(points.iter().copied());
    let mut remembered = vec![(colors[0], 0); 1 << REMEMBERED_BITS];
    let mut index_level = |(level, texels): (usize, &[Color])| {
        let Tolerance { mean, most, worst } = tolerance(level);
        let mut errors_left = u64::from(mean) * texels.len() as u64;
        let mut outliers_left = texels.len() / OUTLIERS;
        let index_texel = |&texel: &Color| {
            let hash = u32::from_le_bytes(texel).wrapping_mul(0x9E37_79B1);
            let slot = &mut remembered[(hash >> (32 - REMEMBERED_BITS)) as usize];
            if slot.0 != texel {
                *slot = (texel, search.nearest(point(texel)).1);
            }
            let error = distance_squared(point(texel), points[usize::from(slot.1)]);
            errors_left = errors_left.checked_sub(error.into())?;
            outliers_left = outliers_left.checked_sub((error > most).into())?;
            (error <= worst).then_some(slot.1)
        };
        texels.iter().map(index_texel).collect()
    };
    let indices = chain.levels().enumerate().map(&mut index_level).collect::<Option<_>>()?;
    Some(Indexed { format, colors, indices })
}
