//! Finds a few colours that stand for many: cuts the cluster with the greatest error until there
//! are enough, then takes some steps of Lloyd's algorithm. All of it is integer arithmetic, so every
//! machine finds the same.

use alloc::vec;
use alloc::vec::Vec;
use core::array;

use super::Color;
use super::nearest::{Point, Search, color, point};

/// Near colours are merged until there are no more than this, which bounds the time.
const MOST_SAMPLES: usize = 1 << 14;
/// The error hardly falls with more.
const LLOYD_STEPS: usize = 3;

/// A colour of the picture, and how much it matters.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub point: Point,
    weight: u32,
}

/// The distinct colours among `texels`, or the means of near ones if there are very many.
pub(super) fn samples(texels: impl Iterator<Item = Color>) -> Vec<Sample> {
    let mut keys: Vec<_> = texels.map(interleave).collect();
    keys.sort_unstable();
    let alike = |dropped: u32| move |a: &u32, b: &u32| (a ^ b) >> dropped == 0;
    let few_enough = |&dropped: &u32| keys.chunk_by(alike(dropped)).nth(MOST_SAMPLES).is_none();
    let dropped = (0..32).step_by(4).find(few_enough).unwrap_or_default();
    let mut samples = Vec::new();
    for near in keys.chunk_by(alike(dropped)) {
        let mut by_alpha = [Sums::default(); 3];
        for same in near.chunk_by(alike(0)) {
            let color = separate(same[0]);
            let class = usize::from(color[3] > 0) + usize::from(color[3] == 255);
            by_alpha[class].add(&Sample { point: point(color), weight: same.len() as u32 });
        }
        samples.extend(by_alpha.iter().filter_map(|sums| {
            // The root gives rare colours a say, and it is they that have the worst errors.
            Some(Sample { point: sums.mean()?, weight: (16 * sums.weight as u32).isqrt() })
        }));
    }
    samples
}

/// The channels' bits in turn, so that near colours sort together.
fn interleave(color: Color) -> u32 {
    let spread = |channel: usize| {
        let bits = u32::from(color[channel]);
        let bits = (bits | bits << 12) & 0x000F_000F;
        let bits = (bits | bits << 6) & 0x0303_0303;
        ((bits | bits << 3) & 0x1111_1111) << channel
    };
    (0..4).map(spread).sum()
}

fn separate(key: u32) -> Color {
    array::from_fn(|channel| {
        let bits = key >> channel & 0x1111_1111;
        let bits = (bits | bits >> 3) & 0x0303_0303;
        let bits = (bits | bits >> 6) & 0x000F_000F;
        (bits | bits >> 12) as u8
    })
}

/// At most `count` colours for the samples, which it reorders.
pub(super) fn quantize(samples: &mut [Sample], count: usize) -> Vec<Color> {
    if samples.is_empty() || count == 0 {
        return Vec::new();
    }
    let mut centers = cut(samples, count);
    for _ in 0..LLOYD_STEPS {
        let search = Search::new(centers.iter().copied());
        let mut clusters = vec![Sums::default(); centers.len()];
        for sample in &*samples {
            clusters[usize::from(search.nearest(sample.point).1)].add(sample);
        }
        centers = clusters.iter().filter_map(Sums::mean).collect();
    }
    centers.into_iter().map(color).collect()
}

fn cut(samples: &mut [Sample], count: usize) -> Vec<Point> {
    let mut clusters = vec![Cluster::new(samples)];
    while clusters.len() < count {
        let worst = (0..clusters.len()).max_by_key(|&at| clusters[at].error);
        let Some(worst) = worst.filter(|&at| clusters[at].error > 0) else { break };
        let halves = clusters.swap_remove(worst).halves();
        clusters.extend(halves);
    }
    clusters.iter().map(|cluster| cluster.mean).collect()
}

struct Cluster<'a> {
    samples: &'a mut [Sample],
    mean: Point,
    error: u64,
    /// The channel with the most error.
    widest: usize,
}

impl<'a> Cluster<'a> {
    fn new(samples: &'a mut [Sample]) -> Self {
        let mut sums = Sums::default();
        samples.iter().for_each(|sample| sums.add(sample));
        let mean = sums.mean().unwrap_or_default();
        let errors: [u64; 4] = array::from_fn(|channel| {
            let squared = |own: &Sample| (own.point[channel] - mean[channel]).pow(2) as u64;
            samples.iter().map(|sample| u64::from(sample.weight) * squared(sample)).sum()
        });
        let widest = (0..4).max_by_key(|&channel| errors[channel]).unwrap_or_default();
        Self { samples, mean, error: errors.iter().sum(), widest }
    }

    fn halves(self) -> [Self; 2] {
        let Self { samples, mean, widest, .. } = self;
        // The mean is rounded, and may be the highest value itself.
        let any_above = samples.iter().any(|sample| sample.point[widest] > mean[widest]);
        let limit = mean[widest] + i32::from(any_above);
        let mut lower = 0;
        for at in 0..samples.len() {
            if samples[at].point[widest] < limit {
                samples.swap(at, lower);
                lower += 1;
            }
        }
        <[_; 2]>::from(samples.split_at_mut(lower)).map(Self::new)
    }
}

#[derive(Clone, Copy, Default)]
struct Sums {
    channels: [i64; 4],
    weight: i64,
}

impl Sums {
    fn add(&mut self, sample: &Sample) {
        let weight = i64::from(sample.weight);
        self.channels = array::from_fn(|at| self.channels[at] + weight * sample.point[at] as i64);
        self.weight += weight;
    }

    fn mean(&self) -> Option<Point> {
        let rounded = |sum: i64| (sum + self.weight / 2).div_euclid(self.weight) as i32;
        (self.weight > 0).then(|| self.channels.map(rounded))
    }
}
