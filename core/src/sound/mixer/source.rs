//! Where a channel's frames come from.

use alloc::boxed::Box;

use super::cursor::Cursor;
use super::{Loop, Stream};
use crate::sound::{Clip, SoundFormat, adpcm};

enum Kind {
    Clip(Clip, Cursor, Box<adpcm::Cache>),
    Stream(Stream),
}

/// A [`Clip`] or a [`Stream`].
pub struct Source(Kind);

impl From<Clip> for Source {
    fn from(clip: Clip) -> Self {
        let cursor = Cursor { frames: clip.format().frames, ..Cursor::default() };
        Self(Kind::Clip(clip, cursor, Box::default()))
    }
}

impl From<Stream> for Source {
    fn from(stream: Stream) -> Self {
        Self(Kind::Stream(stream))
    }
}

impl Source {
    /// Its length and layout.
    pub fn format(&self) -> &SoundFormat {
        match &self.0 {
            Kind::Clip(clip, ..) => clip.format(),
            Kind::Stream(stream) => stream.format(),
        }
    }

    pub(super) fn seek(&mut self, frame: u32) {
        match &mut self.0 {
            Kind::Clip(_, cursor, _) => cursor.at = frame.min(cursor.frames),
            Kind::Stream(stream) => stream.seek(frame),
        }
    }

    pub(super) fn set_loop(&mut self, looping: Option<Loop>) {
        let frames = self.format().frames;
        let looping = looping.and_then(|own| Loop::within(own.start, own.end, frames));
        match &mut self.0 {
            Kind::Clip(_, cursor, _) => cursor.looping = looping,
            Kind::Stream(stream) => stream.set_loop(looping),
        }
    }

    /// Where the next frame will be read.
    pub(super) fn cursor(&self) -> Cursor {
        match &self.0 {
            Kind::Clip(_, cursor, _) => *cursor,
            Kind::Stream(stream) => stream.cursor(),
        }
    }

    /// Whether this many frames can be read now, or else all that there will ever be.
    pub(super) fn has(&mut self, frames: usize) -> bool {
        match &mut self.0 {
            Kind::Clip(..) => true,
            Kind::Stream(stream) => stream.has(frames),
        }
    }

    /// Whether it will never have more than it has, though it is not at its end.
    pub(super) fn is_broken(&self) -> bool {
        matches!(&self.0, Kind::Stream(stream) if stream.is_broken())
    }

    pub(super) fn is_over(&mut self) -> bool {
        match &mut self.0 {
            Kind::Clip(_, cursor, _) => cursor.is_at_end(),
            Kind::Stream(stream) => stream.is_over(),
        }
    }

    /// Passes over frames, and gives their number.
    pub(super) fn skip(&mut self, count: usize) -> usize {
        match &mut self.0 {
            Kind::Clip(_, cursor, _) => cursor.skip(count),
            Kind::Stream(stream) => stream.take(count, |_, _| {}),
        }
    }

    /// Fills the start of `left`, and of `right` for a stereo sound, and gives the number of frames.
    pub(super) fn read(&mut self, left: &mut [f32], right: &mut [f32]) -> usize {
        match &mut self.0 {
            Kind::Clip(clip, cursor, cache) => {
                let mut done = 0;
                while done < left.len() && !cursor.is_at_end() {
                    let (at, count) = cursor.take(left.len() - done);
                    clip.copy(at, [&mut left[done..][..count], &mut right[done..][..count]], cache);
                    done += count;
                }
                done
            }
            Kind::Stream(stream) => stream.take(left.len(), |at, [first, second]| {
                left[at..][..first.len()].copy_from_slice(first);
                right[at..][..second.len()].copy_from_slice(second);
            }),
        }
    }
}
