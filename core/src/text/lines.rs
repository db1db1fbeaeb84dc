//! From byte offsets to lines and columns, in constant time even if the file is one long line.

use alloc::vec::Vec;

/// Bytes between two stored positions: the most that a look-up scans.
const STRIDE: usize = 128;

/// A line and a column, both from 1.
type Position = (u32, u32);

pub(super) struct Lines<'a> {
    text: &'a [u8],
    checkpoints: Vec<Position>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lines = Self { text: text.as_bytes(), checkpoints: Vec::new() };
        let mut position = (1, 1);
        for start in (0..=text.len()).step_by(STRIDE) {
            lines.checkpoints.push(position);
            position = lines.advance(position, start, text.len().min(start + STRIDE));
        }
        lines
    }

    /// `offset` is at most the length of the text.
    pub fn position(&self, offset: usize) -> Position {
        self.advance(self.checkpoints[offset / STRIDE], offset - offset % STRIDE, offset)
    }

    fn advance(&self, from: Position, start: usize, end: usize) -> Position {
        (start..end).fold(from, |(line, column), at| match self.text[at] {
            b'\r' if self.text.get(at + 1) == Some(&b'\n') => (line, column),
            b'\r' | b'\n' => (line + 1, 1),
            // The later bytes of a character.
            0x80..=0xbf => (line, column),
            _ => (line, column + 1),
        })
    }
}
