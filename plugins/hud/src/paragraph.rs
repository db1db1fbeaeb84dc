//! Sets glyphs in lines.

use alloc::vec::Vec;
use core::ops::Range;

use bevy::math::ops::round;
use bevy::prelude::*;
use chrysalis_render::{Paint, Quad, Quads};

use crate::font::{Glyph, Ink, Postponed, Typeface};

/// Of one text or menu. It bounds the memory, and the time, that a runaway string can take.
const MOST_CHARACTERS: usize = 8192;
/// In ems: from the middle of a line down to its baseline, and from a letter to its shadow.
const BASELINE: f32 = 0.35;
const SHADOW: f32 = 0.05;

struct Line {
    /// Its letters end where the next line's start.
    first: usize,
    /// Where it starts along the unbroken text.
    start: f32,
    width: f32,
}

/// It is kept, so that its memory serves again. All measures are in pixels.
#[derive(Default)]
pub(crate) struct Paragraph {
    size: f32,
    /// Of the glyphs as they were drawn: 1, unless they would be too large for a sheet.
    zoom: f32,
    /// Each with its distance along the unbroken text.
    letters: Vec<(f32, Ink)>,
    lines: Vec<Line>,
    characters: usize,
}

impl Paragraph {
    /// Starts again, with an em of `size`.
    pub fn clear(&mut self, size: f32) {
        (self.size, self.characters) = (size, 0);
        self.letters.clear();
        self.lines.clear();
    }

    /// Adds the lines of a text. They break at spaces, and within a word that is too wide by itself.
    pub fn add(&mut self, text: &str, face: &mut Typeface, width: f32) -> Result<(), Postponed> {
        // Too small to see, or no number at all: an empty line keeps its place.
        let text = if (1.0..1e5).contains(&self.size) { text } else { "" };
        self.zoom = face.set_size(self.size);
        let mut line = Line { first: self.letters.len(), start: 0.0, width: 0.0 };
        // The line as it was at its last space, and where the word after that starts.
        let mut before_word: Option<(usize, f32, f32)> = None;
        let (mut pen, mut previous) = (0.0, None::<Glyph>);
        for character in text.chars() {
            self.characters += 1;
            if self.characters > MOST_CHARACTERS {
                face.report_cut(MOST_CHARACTERS);
                break;
            }
            if character == '\n' {
                self.end_line(&mut line, (self.letters.len(), None), pen);
                (before_word, previous) = (None, None);
                continue;
            }
            let space = matches!(character, ' ' | '\t');
            if !space && (character.is_control() || matches!(character, '\u{ad}' | '\u{feff}')) {
                continue;
            }
            let glyph = face.glyph(if space { ' ' } else { character })?;
            pen += previous.map_or(0.0, |previous| face.kerning(&previous, &glyph)) * self.zoom;
            let end = pen + glyph.advance * self.zoom;
            if space {
                before_word = (line.width > 0.0).then_some((self.letters.len(), line.width, end));
            } else {
                if end - line.start > width
                    && let Some((letter, own, next)) = before_word.take()
                {
                    self.end_line(&mut line, (letter, Some(own)), next);
                    line.width = pen - next;
                }
                if end - line.start > width && line.first < self.letters.len() {
                    self.end_line(&mut line, (self.letters.len(), None), pen);
                }
                self.letters.extend(glyph.ink.map(|ink| (pen, ink)));
                line.width = end - line.start;
            }
            (pen, previous) = (end, Some(glyph));
        }
        self.end_line(&mut line, (self.letters.len(), None), pen);
        Ok(())
    }

    /// Ends `line` before a letter, with another width if one is given. It goes on as the next.
    fn end_line(&mut self, line: &mut Line, (letter, width): (usize, Option<f32>), next: f32) {
        self.lines.push(Line { width: width.unwrap_or(line.width), ..*line });
        *line = Line { first: letter, start: next, width: 0.0 };
    }

    pub fn lines(&self) -> usize {
        self.lines.len()
    }

    /// Of the widest of these lines.
    pub fn width(&self, lines: Range<usize>) -> f32 {
        self.lines[lines].iter().fold(0.0, |most, line| line.width.max(most))
    }

    /// Makes the quads of some lines, `pitch` apart from `top` down. `align` is the part of each
    /// that lies to the left of that.
    pub fn stamp(
        &self,
        lines: Range<usize>,
        (top, align, pitch): (Vec2, f32, f32),
        (color, shadowed): (Color, bool),
        quads: &mut Quads,
    ) {
        let color = color.to_srgba().to_u8_array();
        let shadow = (round(SHADOW * self.size).max(1.0), [0, 0, 0, color[3] - color[3] / 4]);
        let smooth = self.zoom != 1.0;
        for (shift, color) in shadowed.then_some(shadow).into_iter().chain([(0.0, color)]) {
            let mut at = top + shift + Vec2::Y * round(pitch / 2.0 + BASELINE * self.size);
            for index in lines.clone() {
                let line = &self.lines[index];
                let end = self.lines.get(index + 1).map_or(self.letters.len(), |next| next.first);
                let left = at.x - round(align * line.width) - line.start;
                for (pen, ink) in &self.letters[line.first..end] {
                    let mut corners =
                        ink.corners.map(|own| Vec2::new(left + pen, at.y) + own * self.zoom);
                    if smooth {
                        corners = corners.map(Vec2::round);
                    }
                    let paint = Paint::Sheet { index: ink.sheet, smooth };
                    quads.push(&paint, Quad { corners, uv: ink.uv, color });
                }
                at.y += pitch;
            }
        }
    }
}
