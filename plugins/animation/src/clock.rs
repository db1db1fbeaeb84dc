//! Animation time in whole nanoseconds.
//!
//! Sums of integers don't depend on how they are grouped into frames, and a marker is either
//! passed or not: no rounding at a loop can drop or repeat one.

pub(crate) type Ticks = i64;

pub(crate) const SECOND: Ticks = 1_000_000_000;

/// About 30 years, which leaves room to add several without overflow.
const LONGEST: f64 = 1e18;

/// The most loops of one step whose markers are sent. It bounds the work for a clip of almost no
/// length.
const MOST_LAPS: Ticks = 10_000;

/// To the nearest microsecond, so that `0.1` is a tenth of a second exactly. NaN is 0.
pub(crate) fn ticks(seconds: f32) -> Ticks {
    scale(1_000_000, seconds.into()).clamp(-(LONGEST as Ticks) / 1000, LONGEST as Ticks / 1000)
        * 1000
}

pub(crate) fn seconds(ticks: Ticks) -> f32 {
    (ticks as f64 * 1e-9) as f32
}

/// Rounded. NaN is 0.
pub(crate) fn scale(ticks: Ticks, factor: f64) -> Ticks {
    let exact = (ticks as f64 * factor).clamp(-LONGEST, LONGEST);
    (exact + 0.5_f64.copysign(exact)) as Ticks
}

/// One frame's stretch of a cycle.
#[derive(Clone, Copy)]
pub(crate) struct Travel {
    /// From 0 to `cycle`.
    pub(crate) from: Ticks,
    /// Beyond the cycle if it loops.
    to: Ticks,
    pub(crate) cycle: Ticks,
    looping: bool,
    pub(crate) backward: bool,
}

impl Travel {
    pub(crate) fn new(from: Ticks, step: Ticks, cycle: Ticks, looping: bool) -> Self {
        let looping = looping && cycle > 0;
        let from = match from {
            _ if (0..=cycle).contains(&from) => from,
            _ if looping => from.rem_euclid(cycle),
            _ => from.clamp(0, cycle),
        };
        let to = if looping { from + step } else { (from + step).clamp(0, cycle) };
        Self { from, to, cycle, looping, backward: step < 0 }
    }

    /// How often it wrapped: negative backwards.
    pub(crate) fn laps(&self) -> Ticks {
        let within = (0..self.cycle).contains(&self.to) || self.to == self.from;
        if self.looping && !within { self.to.div_euclid(self.cycle) } else { 0 }
    }

    /// Where in the cycle it ends.
    pub(crate) fn end(&self) -> Ticks {
        self.to - self.laps() * self.cycle
    }

    /// Whether it ends where its direction of play does.
    pub(crate) fn is_at_end(&self) -> bool {
        self.to == if self.backward { 0 } else { self.cycle }
    }

    /// Calls `passed` for each marker that it reaches, in the order in which it does, with the share
    /// of the way that it had gone. `markers` are those of the lap that it starts in, and of the others.
    pub(crate) fn pass<T>(
        &self,
        markers: [&[(Ticks, T)]; 2],
        start: Start,
        mut passed: impl FnMut(&T, f32),
    ) {
        let (low, high) = (self.from.min(self.to), self.from.max(self.to));
        let mut visit = |lap: Ticks, (time, marker): &(Ticks, T)| {
            let at = lap * self.cycle + time;
            let new =
                at != self.from || start == Start::Fresh || (start == Start::AfterEnd && lap != 0);
            if *time <= self.cycle && (low..=high).contains(&at) && new {
                passed(marker, at.abs_diff(self.from) as f32 / (high - low).max(1) as f32);
            }
        };
        let (laps, of_lap) =
            (self.laps().clamp(-MOST_LAPS, MOST_LAPS), |lap| markers[usize::from(lap != 0)].iter());
        if self.backward {
            // One lap further, whose end is the same instant as this one's start.
            for lap in (laps - Ticks::from(self.looping)..=0).rev() {
                of_lap(lap).rev().for_each(|marker| visit(lap, marker));
            }
        } else {
            for lap in 0..=laps {
                of_lap(lap).for_each(|marker| visit(lap, marker));
            }
        }
    }
}

/// Which markers at the very start of a [`Travel`] have yet to be sent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start {
    /// None: the step before reached them.
    Underway,
    /// All.
    Fresh,
    /// Those beyond the seam, of a state that had finished and now loops.
    AfterEnd,
}
