//! Frames that another thread decodes just ahead of the mixer.

use alloc::sync::Arc;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use rtrb::{Consumer, Producer, RingBuffer};

use super::Loop;
use super::cursor::Cursor;
use crate::Diagnostic;
use crate::sound::{Decode, SoundFormat};

const CHUNK: usize = 512;
/// Together 0.74 seconds of a CD, in 256 KiB: enough to outlast a memory stick that is busy.
const CHUNKS: usize = 64;

/// Each is full, unless it met the end of the sound while there was no loop.
struct Chunk {
    /// The seek that it follows from.
    seek: u32,
    /// At its first frame.
    cursor: Cursor,
    count: usize,
    sides: [[f32; CHUNK]; 2],
}

impl Default for Chunk {
    fn default() -> Self {
        Self { seek: 0, cursor: Cursor::default(), count: 0, sides: [[0.0; CHUNK]; 2] }
    }
}

#[derive(Default)]
struct Shared {
    /// The number of seeks. Nothing is read before the first.
    seek: AtomicU32,
    target: AtomicU32,
    /// Odd while `looping` is being written.
    loop_version: AtomicU32,
    looping: [AtomicU32; 2],
    /// The last seek from which the feeder has reached the end.
    finished: AtomicU32,
}

/// The two ends of a stream of a sound.
pub fn stream(format: SoundFormat) -> (Feeder, Stream) {
    let ((producer, chunks), shared) = (RingBuffer::new(CHUNKS), Arc::<Shared>::default());
    let cursor = Cursor { frames: format.frames, ..Cursor::default() };
    let feeder = Feeder { chunks: producer, shared: shared.clone(), seek: 0, cursor };
    (feeder, Stream { format, chunks, shared, seek: 0, used: 0, cursor, looping: None })
}

/// The end of a stream that decodes. If it is dropped, the sound fades out as it runs dry.
pub struct Feeder {
    chunks: Producer<Chunk>,
    shared: Arc<Shared>,
    seek: u32,
    cursor: Cursor,
}

impl Feeder {
    /// Whether the other end is gone.
    pub fn is_abandoned(&self) -> bool {
        self.chunks.is_abandoned()
    }

    /// Decodes a little, and says whether there was anything to do.
    pub fn feed(&mut self, sound: &mut dyn Decode) -> Result<bool, Diagnostic> {
        let Self { chunks, shared, cursor, .. } = self;
        let seek = shared.seek.load(Acquire);
        if core::mem::replace(&mut self.seek, seek) != seek {
            cursor.at = shared.target.load(Relaxed).min(cursor.frames);
        }
        let version = shared.loop_version.load(Acquire);
        let [start, end] = shared.looping.each_ref().map(|point| point.load(Acquire));
        if version % 2 == 1 || version != shared.loop_version.load(Relaxed) {
            return Ok(false);
        }
        cursor.looping = Loop::within(start, end, cursor.frames);
        if shared.finished.load(Relaxed) == seek {
            // Before the first seek, both numbers are 0.
            if seek == 0 || cursor.looping.is_none() {
                return Ok(false);
            }
            // A loop that is asked for after the end has been read goes on from there.
            shared.finished.store(seek - 1, Release);
        }
        let Ok(mut room) = chunks.write_chunk(1) else { return Ok(false) };
        let chunk = &mut room.as_mut_slices().0[0];
        (chunk.seek, chunk.cursor) = (seek, *cursor);
        while chunk.count < CHUNK && !cursor.is_at_end() {
            let (at, count) = cursor.take(CHUNK - chunk.count);
            let [left, right] =
                chunk.sides.each_mut().map(|side| &mut side[chunk.count..][..count]);
            sound.read(at, left, right)?;
            chunk.count += count;
        }
        room.commit_all();
        if cursor.is_at_end() {
            shared.finished.store(seek, Release);
        }
        Ok(true)
    }
}

/// The end of a stream that plays.
pub struct Stream {
    format: SoundFormat,
    chunks: Consumer<Chunk>,
    shared: Arc<Shared>,
    seek: u32,
    /// The frames of the first chunk that have been taken.
    used: usize,
    /// It follows the loop that the chunks were read with.
    cursor: Cursor,
    /// The one that was asked for last.
    looping: Option<Loop>,
}

impl Stream {
    /// Its length and layout.
    pub fn format(&self) -> &SoundFormat {
        &self.format
    }

    pub(super) fn cursor(&self) -> Cursor {
        self.cursor
    }

    pub(super) fn seek(&mut self, frame: u32) {
        (self.seek, self.used) = (self.seek.wrapping_add(1), 0);
        self.cursor.at = frame.min(self.cursor.frames);
        self.shared.target.store(frame, Relaxed);
        self.shared.seek.store(self.seek, Release);
    }

    /// What has been decoded already still plays, so that there is no gap.
    pub(super) fn set_loop(&mut self, looping: Option<Loop>) {
        self.looping = looping;
        let (Shared { loop_version, looping: points, .. }, Loop { start, end }) =
            (&*self.shared, looping.unwrap_or(Loop { start: 0, end: 0 }));
        let version = loop_version.load(Relaxed);
        loop_version.store(version.wrapping_add(1), Relaxed);
        points[0].store(start, Release);
        points[1].store(end, Release);
        loop_version.store(version.wrapping_add(2), Release);
    }

    /// Drops what was read before the last seek, and gives the chunks that are left.
    fn waiting(&mut self) -> usize {
        loop {
            // Counted first: if the first is of this seek, then so are all that came after it.
            let count = self.chunks.slots();
            match self.chunks.peek() {
                Ok(chunk) if chunk.seek != self.seek => self.drop_chunk(),
                _ => return count,
            }
        }
    }

    fn drop_chunk(&mut self) {
        self.chunks.read_chunk(1).into_iter().for_each(|chunk| chunk.commit_all());
    }

    fn is_complete(&self) -> bool {
        self.looping.is_none() && self.shared.finished.load(Acquire) == self.seek
    }

    /// Whether its feeder has gone before the end.
    pub(super) fn is_broken(&self) -> bool {
        self.chunks.is_abandoned() && !self.is_complete()
    }

    pub(super) fn has(&mut self, frames: usize) -> bool {
        let count = self.waiting();
        // With no room for more, waiting would not help.
        if self.is_complete() || count == CHUNKS {
            return true;
        }
        let Ok(waiting) = self.chunks.read_chunk(count) else { return false };
        let ((first, second), mut sum) = (waiting.as_slices(), 0);
        first.iter().chain(second).any(|chunk| {
            sum += chunk.count;
            sum >= self.used + frames
        })
    }

    pub(super) fn is_over(&mut self) -> bool {
        self.is_complete() && self.waiting() == 0
    }

    /// Hands at most `count` frames to `each`, in runs with their offsets, and gives their number.
    pub(super) fn take(&mut self, count: usize, mut each: impl FnMut(usize, [&[f32]; 2])) -> usize {
        let mut done = 0;
        while done < count
            && self.waiting() > 0
            && let Ok(chunk) = self.chunks.peek()
        {
            let run = (chunk.count - self.used).min(count - done);
            each(done, chunk.sides.each_ref().map(|side| &side[self.used..][..run]));
            if self.used == 0 {
                self.cursor = chunk.cursor;
            }
            self.cursor.skip(run);
            (done, self.used) = (done + run, self.used + run);
            if self.used == chunk.count {
                self.used = 0;
                self.drop_chunk();
            }
        }
        done
    }
}
