//! The distance between colours, and the search for a palette's nearest entry.

use alloc::vec::Vec;

use super::Color;

/// Sets clear and solid texels far apart from all others, so that they never share an entry with
/// them. A sprite's border would otherwise show, and an alpha test would cut elsewhere.
const ALPHA_GAP: i32 = 1024;

/// A colour in the space in which errors are measured. Alpha does not weight the other channels,
/// since a material may ignore it.
pub(super) type Point = [i32; 4];

pub(super) fn point(color: Color) -> Point {
    let [r, g, b, a] = color.map(i32::from);
    [r, g, b, a + ALPHA_GAP * (i32::from(a == 255) - i32::from(a == 0))]
}

pub(super) fn color(point: Point) -> Color {
    point.map(|channel| channel.clamp(0, 255) as u8)
}

pub(super) fn distance_squared(a: Point, b: Point) -> u32 {
    (0..4).map(|channel| (a[channel] - b[channel]).pow(2) as u32).sum()
}

/// Entries in order of the sum of their channels, along which most pictures vary most.
pub(super) struct Search(Vec<(i32, Point, u8)>);

impl Search {
    /// For 1 to 256 entries.
    pub fn new(entries: impl Iterator<Item = Point>) -> Self {
        let mut sorted: Vec<_> =
            entries.zip(0..=255).map(|(entry, index)| (entry.iter().sum(), entry, index)).collect();
        sorted.sort_unstable();
        Self(sorted)
    }

    /// The squared distance to the nearest entry, and its index.
    pub fn nearest(&self, to: Point) -> (u32, u8) {
        let sum: i32 = to.iter().sum();
        let (below, above) = self.0.split_at(self.0.partition_point(|entry| entry.0 < sum));
        let mut best = (u32::MAX / 4, 0);
        let mut visit = |entry: Option<&(i32, Point, u8)>| {
            // Four channels whose sums differ by d are at least d / 2 apart.
            let near = entry.filter(|entry| (entry.0 - sum).pow(2) as u32 <= 4 * best.0);
            near.map(|&(_, entry, index)| best = best.min((distance_squared(entry, to), index)))
        };
        let (mut below, mut above) = (below.iter().rev(), above.iter());
        while visit(below.next()).or(visit(above.next())).is_some() {}
        best
    }
}
