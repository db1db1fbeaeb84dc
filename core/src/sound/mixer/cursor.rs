//! A place in a sound that may loop.

use core::ops::Range;

use crate::sound::SoundFormat;

/// The frames that repeat: at least one, and within the sound that it was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Loop {
    /// What the sound has of `points`, or else the file's own, or else the whole sound. `None` for a
    /// sound with no frames.
    pub fn new(format: &SoundFormat, points: Option<&Range<u32>>) -> Option<Self> {
        let whole = 0..format.frames;
        let choices = points.into_iter().chain(&format.loop_points).chain([&whole]);
        choices.filter_map(|own| Self::within(own.start, own.end, format.frames)).next()
    }

    pub(super) fn within(start: u32, end: u32, frames: u32) -> Option<Self> {
        (start < end.min(frames)).then(|| Self { start, end: end.min(frames) })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// At most `frames`.
    pub at: u32,
    pub frames: u32,
    pub looping: Option<Loop>,
}

impl Cursor {
    /// Passes at most `most` frames that lie side by side, and gives the first and their number.
    /// From beyond the loop it plays to the end of the sound, and only then goes back.
    pub fn take(&mut self, most: usize) -> (u32, usize) {
        if let Some(repeat) = self.looping.filter(|_| self.at == self.frames) {
            self.at = repeat.start;
        }
        let start = self.at;
        let limit = self.looping.map(|own| own.end).filter(|&end| start < end);
        let limit = limit.unwrap_or(self.frames);
        let count = most.min((limit - start) as usize);
        self.at += count as u32;
        if let Some(repeat) = self.looping.filter(|_| self.at == limit) {
            self.at = repeat.start;
        }
        (start, count)
    }

    /// Passes `count` frames, or as many as are left, and gives their number.
    pub fn skip(&mut self, count: usize) -> usize {
        let mut done = 0;
        while done < count && !self.is_at_end() {
            done += self.take(count - done).1;
        }
        done
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.frames && self.looping.is_none()
    }
}
