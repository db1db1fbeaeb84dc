//! Scales an image with a tent filter that widens with the reduction, so that every source pixel
//! counts.

use alloc::vec::Vec;

use glam::Vec4;

/// Colours are weighted by alpha, so that hidden ones do not bleed into visible ones. This is added
/// to the weight, so that a wholly transparent area still keeps its colour.
const LEAST_WEIGHT: f32 = 1.0 / 64.0;

/// Scales RGBA pixels from one width and height to another.
pub(super) fn resize(rgba: &[u8], from: (u32, u32), to: (u32, u32)) -> Vec<u8> {
    if from == to {
        return rgba.to_vec();
    }
    let (across, down) = (filters(from.0, to.0), filters(from.1, to.1));
    let mut narrow = Vec::with_capacity(across.len() * from.1 as usize);
    for row in rgba.as_chunks::<4>().0.chunks_exact(from.0 as usize) {
        narrow.extend(across.iter().map(|filter| filter.apply(|x| weighted(row[x]))));
    }
    let mut out = Vec::with_capacity(across.len() * down.len());
    for filter in &down {
        let column = |x| unweighted(filter.apply(|y| narrow[y * across.len() + x]));
        out.extend((0..across.len()).map(column));
    }
    out.into_flattened()
}

/// The source pixels that make up one target pixel along one axis.
struct Filter {
    first: usize,
    weights: Vec<f32>,
}

impl Filter {
    fn apply(&self, source: impl Fn(usize) -> Vec4) -> Vec4 {
        (self.first..).zip(&self.weights).map(|(at, &weight)| source(at) * weight).sum()
    }
}

fn filters(from: u32, to: u32) -> Vec<Filter> {
    let scale = from as f32 / to as f32;
    let reach = scale.max(1.0);
    let filter = |target: u32| {
        let center = (target as f32 + 0.5) * scale;
        let first = (center - reach) as usize;
        let end = ((center + reach) as usize + 1).min(from as usize);
        let tent = |at: usize| (reach - (at as f32 + 0.5 - center).abs()).max(0.0);
        let sum: f32 = (first..end).map(tent).sum();
        Filter { first, weights: (first..end).map(|at| tent(at) / sum).collect() }
    };
    (0..to).map(filter).collect()
}

fn weighted([r, g, b, a]: [u8; 4]) -> Vec4 {
    Vec4::new(r.into(), g.into(), b.into(), 1.0) * (f32::from(a) + LEAST_WEIGHT)
}

fn unweighted(sum: Vec4) -> [u8; 4] {
    let pixel = (sum.truncate() / sum.w).extend(sum.w - LEAST_WEIGHT);
    pixel.to_array().map(|value| (value + 0.5) as u8)
}
