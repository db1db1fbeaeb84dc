//! What a picture uses its alpha for.

use super::raster::Raster;

/// Alpha this near to 0 or 255 counts as that, since lossy sources leave it a little off.
const SLACK: u8 = 4;
/// The widest smoothed edge of a cut-out, in pixels to each side of its middle.
const EDGE_REACH: u32 = 2;
/// The share of a cut-out's visible pixels that may be partly transparent away from an edge.
const MOST_VEILED: f64 = 0.02;

/// How a texture has to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opacity {
    /// Nothing shows through.
    Opaque,
    /// It is solid or clear, apart from smoothed edges. An alpha test will do.
    Cutout,
    /// It needs blending.
    Translucent,
}

impl Opacity {
    pub(super) fn of(raster: &Raster) -> Self {
        let counts = histogram(raster);
        let clear: u64 = counts[..=usize::from(SLACK)].iter().sum();
        let solid: u64 = counts[usize::from(255 - SLACK)..].iter().sum();
        let partial = counts.iter().sum::<u64>() - clear - solid;
        let veiled = || raster.places().filter(|&(x, y)| is_veiled(raster, x, y)).count() as f64;
        match (clear, partial, solid) {
            (0, 0, _) => Self::Opaque,
            (_, 0, _) => Self::Cutout,
            (1.., _, 1..) if veiled() <= MOST_VEILED * (partial + solid) as f64 => Self::Cutout,
            _ => Self::Translucent,
        }
    }
}

pub fn is_partial(alpha: u8) -> bool {
    alpha > SLACK && alpha < 255 - SLACK
}

/// Whether a pixel is partly transparent without lying between clear and solid ones.
fn is_veiled(raster: &Raster, x: u32, y: u32) -> bool {
    let around =
        |at: u32, side: u32| at.saturating_sub(EDGE_REACH)..(at + EDGE_REACH + 1).min(side);
    let near = |wanted: fn(u8) -> bool| {
        around(y, raster.height)
            .any(|y| around(x, raster.width).any(|x| wanted(raster.alpha(x, y))))
    };
    let alpha = raster.alpha(x, y);
    // A faint or nearly solid pixel is the fringe of an edge if its own side is near.
    is_partial(alpha)
        && !((alpha >= 192 || near(|own| own <= SLACK))
            && (alpha < 64 || near(|own| own >= 255 - SLACK)))
}

/// The share of pixels that pass an alpha test at one half.
pub fn coverage(raster: &Raster) -> f64 {
    let counts = histogram(raster);
    counts[128..].iter().sum::<u64>() as f64 / counts.iter().sum::<u64>() as f64
}

/// Bends alpha so that the [`coverage`] is as near to `wanted` as it can be. Averaging alone would
/// make leaves and wire thin out with distance.
pub fn with_coverage(raster: &Raster, wanted: f64) -> Raster {
    let counts = histogram(raster);
    let wanted = (wanted * counts.iter().sum::<u64>() as f64).round() as u64;
    let miss = |least: &usize| {
        (counts[*least..].iter().sum::<u64>().abs_diff(wanted), least.abs_diff(128))
    };
    let pivot = match (1..256).min_by_key(miss) {
        None | Some(128) => return raster.clone(),
        Some(least) => least as f32,
    };
    Raster::from_fn(raster.size(), raster.is_linear(), |x, y| {
        let alpha = f32::from(raster.alpha(x, y));
        let bent = if alpha < pivot {
            alpha * 127.0 / pivot
        } else {
            255.0 - (255.0 - alpha) * 127.0 / (256.0 - pivot)
        };
        raster.get(x, y).with_w(bent / 255.0)
    })
}

fn histogram(raster: &Raster) -> [u64; 256] {
    let mut counts = [0; 256];
    raster.places().for_each(|(x, y)| counts[usize::from(raster.alpha(x, y))] += 1);
    counts
}
