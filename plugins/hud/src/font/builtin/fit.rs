//! Scales strokes to pixels, so that upright and level ones fill whole pixels and stay crisp.

use alloc::vec::Vec;

use bevy::math::ops::round;

use super::path::Stroke;

/// Heights that all letters share: of descenders, the baseline, capitals and ascenders.
const LINES: [f32; 4] = [-6.0, 0.0, 20.0, 21.0];
const X_HEIGHT: f32 = 14.0;

/// Places along one axis that go to whole pixels, each with its pixel, in order.
struct Pins(Vec<(f32, f32)>);

impl Pins {
    /// At the ends of the strokes that run square to `axis` there, and at the ends in `always`.
    fn find(strokes: &[Stroke], axis: usize, always: &[f32], pixel: impl Fn(f32) -> f32) -> Self {
        let mut pins: Vec<(f32, f32)> = Vec::with_capacity(8);
        for &[start, first, second, end] in strokes {
            let toward = if start == first { [end, start] } else { [first, second] };
            for (at, next) in [(start[axis], toward[0][axis]), (end[axis], toward[1][axis])] {
                let index = pins.partition_point(|pin| pin.0 < at);
                if ((at - next).abs() < 0.01 || always.contains(&at))
                    && pins.get(index).is_none_or(|pin| pin.0 != at)
                {
                    pins.insert(index, (at, pixel(at)));
                }
            }
        }
        Self(pins)
    }

    /// What lies between two pins is stretched with them.
    fn place(&self, at: f32, step: f32) -> f32 {
        let (before, after) = self.0.split_at(self.0.partition_point(|pin| pin.0 < at));
        match (before.last(), after.first()) {
            (Some(low), Some(high)) => low.1 + (high.1 - low.1) * (at - low.0) / (high.0 - low.0),
            (Some(pin), None) | (None, Some(pin)) => pin.1 + (at - pin.0) * step,
            (None, None) => at * step,
        }
    }
}

/// `step` is the pixels in a step of the letterforms. Gives the width, in whole pixels.
pub(super) fn to_pixels(strokes: &mut [Stroke], step: f32, small_letter: bool) -> f32 {
    let ends = || strokes.iter().flat_map(|stroke| [stroke[0].x, stroke[3].x]);
    let width = ends().fold(0.0, |most, x| if x > most { x } else { most });
    // A stem in the middle needs as many pixels on one side as on the other.
    let centred = |stroke: &Stroke| stroke[0].x == width / 2.0 && stroke[3].x == width / 2.0;
    let halves = if strokes.iter().any(centred) { 2.0 } else { 1.0 };
    let pixels = round(width * step / halves) * halves;
    let across = Pins::find(strokes, 0, &[0.0, width], |x| match x > 0.0 {
        true => round(x * pixels / width),
        false => 0.0,
    });

    let top = if small_letter { X_HEIGHT } else { LINES[2] };
    let lines = [LINES[0], LINES[1], LINES[2], LINES[3], top];
    let rise = round(top * step) / top;
    let up =
        Pins::find(strokes, 1, &lines, |y| round(y * if lines.contains(&y) { step } else { rise }));
    for point in strokes.as_flattened_mut() {
        (point.x, point.y) = (across.place(point.x, step), up.place(point.y, step));
    }
    pixels
}
