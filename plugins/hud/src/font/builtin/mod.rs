//! The engine's own font: rounded letters of one weight, drawn at the size that is wanted.

mod fit;
mod glyphs;
mod path;
mod pen;

use alloc::vec::Vec;

use bevy::math::Vec2;
use bevy::math::ops::round;

use self::path::Stroke;
use self::pen::Dash;
use super::bitmap::{Bitmap, Margins};

/// These are in ems. A step is the unit of the letterforms.
const STEP: f32 = 1.0 / 32.0;
const WEIGHT: f32 = 0.106;
const GAP: f32 = 0.112;
const SPACE: f32 = 0.3;
/// The most empty space between two letters that kerning counts. It takes out half.
const LOOSEST: f32 = 0.22;

/// In steps: how much higher an accent is on a capital.
const CAPITAL_RISE: f32 = 6.0;

/// The character that is drawn for this one.
pub(super) fn shown_for(character: char) -> char {
    if glyphs::letterform(character).is_some() { character } else { glyphs::MISSING }
}

/// Draws a character with an em of `size` pixels.
pub(super) fn draw(character: char, size: f32) -> Bitmap {
    let mut strokes = strokes_of(character);
    if strokes.is_empty() {
        return Bitmap { advance: round(SPACE * size), ..Bitmap::default() };
    }
    let width = fit::to_pixels(&mut strokes, STEP * size, is_small(character));
    let narrow = width == 0.0 && character.is_ascii_punctuation();
    let [stem, gap] =
        [WEIGHT, if narrow { 1.5 * GAP } else { GAP }].map(|ems| round(ems * size).max(1.0));
    // Stems are whole pixels wide. Where that is too thin, a wider pen gives back some weight.
    let radius = (stem + (WEIGHT * size - stem).clamp(0.0, 0.2)) / 2.0;
    let origin = Vec2::new(round(gap / 2.0 - 0.1) + stem / 2.0, -stem / 2.0);
    for point in strokes.as_flattened_mut() {
        *point = origin + Vec2::new(point.x, -point.y);
    }
    let dashes = pen::dashes(&strokes, radius);
    let mut bitmap = Bitmap { advance: width + stem + gap, ..Bitmap::default() };
    if character.is_ascii_digit() {
        // All are as wide, so that a number that counts does not shake.
        bitmap.advance = round(12.0 * STEP * size) + stem + gap;
    } else {
        bitmap.margins = margins(&dashes, origin, width, size);
    }
    pen::draw(&dashes, &mut bitmap);
    bitmap
}

/// What to add to the advance between two glyphs, in whole pixels.
pub(super) fn kerning([_, right]: &Margins, [left, _]: &Margins, size: f32) -> f32 {
    let gaps = right.iter().zip(left).map(|(&right, &left)| u32::from(right) + u32::from(left));
    let quarters = gaps.fold((4.0 * LOOSEST * size) as u32, u32::min);
    -(((quarters + 2) / 8) as f32)
}

/// `char::is_lowercase` would bring Unicode's tables along.
fn is_small(character: char) -> bool {
    matches!(character, 'a'..='z' | 'µ' | 'ß'..='ÿ' | 'ı' | 'œ')
}

fn strokes_of(character: char) -> Vec<Stroke> {
    let mut strokes = Vec::with_capacity(16);
    let Some(form) = glyphs::letterform(character) else { return strokes };
    path::read(form.strokes, &mut strokes);
    let own = strokes.len();
    path::read(form.accent, &mut strokes);
    if strokes.len() > own {
        let (letter, accent) = strokes.split_at_mut(own);
        let width = |strokes: &[Stroke]| {
            strokes.iter().fold(0.0, |most: f32, stroke| most.max(stroke[0].x).max(stroke[3].x))
        };
        let spare = round((width(letter) - width(accent)) / 2.0);
        let above = !is_small(character) && accent[0][0].y > 0.0;
        let shift = Vec2::new(spare.max(0.0), if above { CAPITAL_RISE } else { 0.0 });
        accent.as_flattened_mut().iter_mut().for_each(|point| *point += shift);
        letter.as_flattened_mut().iter_mut().for_each(|point| point.x -= spare.min(0.0));
    }
    strokes
}

fn margins(dashes: &[Dash], origin: Vec2, width: f32, size: f32) -> Margins {
    let mut margins = [[u8::MAX; 8]; 2];
    // Bands are 4 steps high, from 8 below the baseline. Ink also counts just above and below.
    let per_pixel = 1.0 / (4.0 * STEP * size);
    let band = |y: f32, reach: f32| (((origin.y - y) * per_pixel + 2.0 + reach) as usize).min(7);
    for dash in dashes {
        let (low, high) = (dash.from.min(dash.to), dash.from.max(dash.to));
        let sides = [low.x - origin.x, origin.x + width - high.x].map(|gap| (4.0 * gap) as u8);
        let bands = band(high.y, -0.6)..band(low.y, 0.6) + 1;
        for (side, gap) in margins.iter_mut().zip(sides) {
            side[bands.clone()].iter_mut().for_each(|margin| *margin = gap.min(*margin));
        }
    }
    margins
}
