//! A value that changes over a particle's life.

use alloc::vec::Vec;
use core::ops::{Add, Mul, Sub};

/// Straight lines between steps, and level before the first and after the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve<T> {
    /// Off, it has no effect but keeps its steps. On by default.
    pub enabled: bool,
    steps: Vec<(f32, T)>,
}

impl<T> Default for Curve<T> {
    fn default() -> Self {
        Self { enabled: true, steps: Vec::new() }
    }
}

impl<T> Curve<T> {
    /// Each step is a share of the life, from 0 to 1, and the value there. They may come in any
    /// order. Two at one share make a jump.
    pub fn new(steps: impl IntoIterator<Item = (f32, T)>) -> Self {
        // Unlike `clamp`, this turns NaN into 0, and -0 too.
        let within = |share: f32| if share > 0.0 { share.min(1.0) } else { 0.0 };
        let mut steps: Vec<_> = steps.into_iter().map(|(at, value)| (within(at), value)).collect();
        steps.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { enabled: true, steps }
    }

    /// In order.
    pub fn steps(&self) -> &[(f32, T)] {
        &self.steps
    }
}

/// A straight stretch of a curve.
#[derive(Clone, Copy)]
struct Piece<T> {
    start: f32,
    value: T,
    slope: T,
    /// Under the curve, up to `start`.
    area: T,
}

/// A curve, ready to be read for many particles. It has no pieces if the curve has no effect.
pub(super) struct Pieces<T>(Vec<Piece<T>>);

impl<T> Default for Pieces<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Pieces<T> {
    pub(super) fn follow(&mut self, curve: &Curve<T>) {
        self.0.clear();
        let Some(&(_, first)) = curve.steps.first().filter(|_| curve.enabled) else { return };
        let mut last = Piece { start: 0.0, value: first, slope: T::default(), area: T::default() };
        for &(start, value) in &curve.steps {
            let length = start - last.start;
            if length > 1e-6 {
                self.0.push(Piece { slope: (value - last.value) * (1.0 / length), ..last });
            }
            last = Piece {
                start,
                value,
                area: last.area + (last.value + value) * (length / 2.0),
                ..last
            };
        }
        self.0.push(last);
    }

    #[inline(always)]
    fn piece(&self, share: f32) -> Option<&Piece<T>> {
        // Counted and not searched for, since which it is cannot be predicted.
        self.0.get(self.0.iter().skip(1).filter(|piece| piece.start <= share).count())
    }

    #[inline(always)]
    pub(super) fn at(&self, share: f32) -> Option<T> {
        self.piece(share).map(|piece| piece.value + piece.slope * (share - piece.start))
    }

    /// The exact area under it between two shares, so that the size of a step does not matter.
    #[inline(always)]
    pub(super) fn area(&self, from: f32, to: f32) -> Option<T> {
        let until = |share: f32| {
            let piece = self.piece(share)?;
            let length = share - piece.start;
            Some(piece.area + (piece.value + piece.slope * (length / 2.0)) * length)
        };
        Some(until(to)? - until(from)?)
    }
}
