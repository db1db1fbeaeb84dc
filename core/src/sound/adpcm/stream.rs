//! Reads an entry a segment at a time.

use alloc::vec::Vec;

use super::{Cache, HEADER, SEGMENT_BLOCKS, SEGMENT_FRAMES, header, offset, segment_size, verify};
use crate::Diagnostic;
use crate::sound::{Decode, SoundFormat};

/// A cooked sound that stays where it is stored.
pub struct Reader<F> {
    fetch: F,
    length: usize,
    format: SoundFormat,
    /// The segment that is in `bytes`.
    segment: Option<usize>,
    bytes: Vec<u8>,
    cache: Cache,
}

impl<F: FnMut(usize, &mut [u8]) -> Result<(), Diagnostic>> Reader<F> {
    /// `fetch` fills a buffer from an offset into an entry of `length` bytes.
    pub fn new(length: usize, mut fetch: F) -> Result<Self, Diagnostic> {
        let mut bytes = alloc::vec![0; HEADER.min(length)];
        fetch(0, &mut bytes)?;
        let format = header(&bytes, length)?;
        Ok(Self { fetch, length, format, segment: None, bytes, cache: Cache::default() })
    }

    fn load(&mut self, segment: usize) -> Result<(), Diagnostic> {
        let start = offset(segment * SEGMENT_BLOCKS, self.format.channels);
        self.segment = None;
        self.bytes.resize(segment_size(self.format.channels).min(self.length - start), 0);
        (self.fetch)(start, &mut self.bytes)?;
        verify(&self.bytes, start).map(|()| self.segment = Some(segment))
    }
}

impl<F: FnMut(usize, &mut [u8]) -> Result<(), Diagnostic>> Decode for Reader<F> {
    fn format(&self) -> &SoundFormat {
        &self.format
    }

    fn read(&mut self, at: u32, left: &mut [f32], right: &mut [f32]) -> Result<(), Diagnostic> {
        let (mut done, channels) = (0, self.format.channels);
        while done < left.len() {
            let frame = at as usize + done;
            if self.segment != Some(frame / SEGMENT_FRAMES) {
                self.load(frame / SEGMENT_FRAMES)?;
            }
            let end = left.len().min(done + SEGMENT_FRAMES - frame % SEGMENT_FRAMES);
            let find = |block| &self.bytes[offset(block % SEGMENT_BLOCKS, channels) - HEADER..];
            let sides = [&mut left[done..end], &mut right[done..end]];
            self.cache.copy(frame as u32, sides, channels, find);
            done = end;
        }
        Ok(())
    }
}
