//! Keys as 16-bit integers, a group of bones side by side.
//!
//! Each component of each bone is rounded within its own range, so a joint that hardly moves is
//! stored far more finely than 1 part in 65,535. A key of rotation and translation takes 14 bytes.
//! Keeping all four components of a quaternion costs 2 of them, and saves a square root and a
//! shuffle for each key that is read. A group that holds still has no keys, and one that is at
//! rest has no entry.

use alloc::boxed::Box;
use alloc::vec;

use super::keys::Keys;
use crate::pose::BoneTransform;
use crate::pose::simd::vector::{load, store};
use crate::pose::simd::{GROUP, Octet, Wide};
use crate::pose::span::Span;

/// A change below this, relative to the component's unit, is no change. Tuned to absorb the noise
/// of matrices printed to six decimals, which would give every real clip scale keys.
const NOISE: f32 = 2e-6;

/// The rotations, translations or scales of a clip, in order of group.
#[derive(Clone, Debug, Default)]
pub struct Channel<const N: usize>(Box<[Packed<N>]>);

/// The value of a key is `middle + step * integer`.
#[derive(Clone, Debug)]
pub struct Packed<const N: usize> {
    middle: [Octet; N],
    step: [Octet; N],
    group: usize,
    keys: Box<[[[i16; GROUP]; N]]>,
}

impl<const N: usize> Channel<N> {
    /// `tracks` are in order of bone, and all with more than one key have the same times.
    pub fn new(
        tracks: &[Keys],
        part: impl Fn(&BoneTransform) -> [f32; N],
        unit: impl Fn(&Keys) -> f32,
    ) -> Self {
        let groups = tracks.chunk_by(|a, b| a.bone / GROUP == b.bone / GROUP);
        Self(groups.filter_map(|tracks| Packed::new(tracks, &part, &unit)).collect())
    }

    pub fn find(&self, group: usize) -> Option<&Packed<N>> {
        self.0.binary_search_by_key(&group, |packed| packed.group).ok().map(|at| &self.0[at])
    }

    pub fn cursor(&self) -> Cursor<'_, N> {
        Cursor(&self.0)
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.iter().map(|packed| size_of_val(packed) + size_of_val(&*packed.keys)).sum()
    }
}

/// Finds the entries of a channel for one who asks for every group in turn.
pub struct Cursor<'a, const N: usize>(&'a [Packed<N>]);

impl<'a, const N: usize> Cursor<'a, N> {
    #[inline(always)]
    pub fn take(&mut self, group: usize) -> Option<&'a Packed<N>> {
        let (next, rest) = self.0.split_first().filter(|(next, _)| next.group == group)?;
        self.0 = rest;
        Some(next)
    }
}

impl<const N: usize> Packed<N> {
    /// `None` if the whole group is at rest.
    fn new(
        tracks: &[Keys],
        part: impl Fn(&BoneTransform) -> [f32; N],
        unit: impl Fn(&Keys) -> f32,
    ) -> Option<Self> {
        let rest = part(&BoneTransform::IDENTITY).map(|value| Octet([value; GROUP]));
        let group = tracks.first()?.bone / GROUP;
        let mut packed = Self { middle: rest, step: [Octet::ZERO; N], group, keys: Box::default() };
        for track in tracks {
            for axis in 0..N {
                let values = track.values.iter().map(|key| part(key)[axis]);
                packed.fill(axis, track.bone % GROUP, values, NOISE * unit(track));
            }
        }
        (packed.middle != rest || !packed.keys.is_empty()).then_some(packed)
    }

    fn fill(
        &mut self,
        axis: usize,
        lane: usize,
        values: impl ExactSizeIterator<Item = f32> + Clone,
        noise: f32,
    ) {
        let low = values.clone().fold(f32::MAX, f32::min);
        let high = values.clone().fold(f32::MIN, f32::max);
        let rest = self.middle[axis].0[lane];
        if (high - rest).max(rest - low) <= noise {
            return;
        }
        let (middle, half) = ((low + high) / 2.0, (high - low) / 2.0);
        self.middle[axis].0[lane] = middle;
        if half <= noise {
            return;
        }
        let step = half / f32::from(i16::MAX);
        self.step[axis].0[lane] = step;
        if self.keys.is_empty() {
            self.keys = vec![[[0; GROUP]; N]; values.len()].into();
        }
        for (key, value) in self.keys.iter_mut().zip(values) {
            key[axis][lane] = libm::roundf((value - middle) / step) as i16;
        }
    }

    #[inline(always)]
    pub fn sample<W: Wide>(&self, span: Span, part: usize) -> [W; N] {
        let mut value = load::<W, N>(&self.middle, part);
        if let (Some(from), Some(to)) = (self.keys.get(span.from), self.keys.get(span.to)) {
            for axis in 0..N {
                let start = W::load_integers(&from[axis], part);
                let change = W::load_integers(&to[axis], part) - start;
                let steps = change.mul_add(W::splat(span.share), start);
                value[axis] = steps.mul_add(W::load(&self.step[axis], part), value[axis]);
            }
        }
        value
    }

    #[inline(always)]
    pub fn sample_group<W: Wide>(&self, span: Span, out: &mut [Octet; N]) {
        for part in W::PARTS {
            store(self.sample::<W>(span, part), out, part);
        }
    }
}
