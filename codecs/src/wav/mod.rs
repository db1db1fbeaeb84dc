//! Uncompressed WAV. The chunks are found here, since hound refuses headers that players accept.

mod chunks;
mod layout;

use std::io::{Read, Seek};

use chrysalis_core::Diagnostic;
use chrysalis_core::sound::{Decode, SoundFormat};

use self::chunks::Chunks;
use self::layout::Layout;
use crate::input::{Input, byte};

/// The bytes that are converted at once, or one frame if that is more.
const RUN_BYTES: usize = 1 << 14;

pub struct Wav<R> {
    input: Input<R>,
    layout: Layout,
    format: SoundFormat,
    /// Where the first frame is.
    start: u64,
    bytes: Vec<u8>,
}

impl<R: Read + Seek> Wav<R> {
    pub fn open(mut input: Input<R>, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let Chunks { format: at, data, repeat } = Chunks::find(&mut input)?;
        let mut bytes = vec![0; (at.end - at.start).min(layout::LONGEST) as usize];
        input.read_at(at.start, &mut bytes, "its `fmt` chunk")?;
        let layout = Layout::read(&bytes, at.start)?;
        let (length, width) = (data.end - data.start, layout.frame_bytes as u64);
        let (channels, place) = (layout.speakers.channels(), byte(at.start));
        let mut format =
            SoundFormat::new(layout.sample_rate, channels, length / width, layout.encoding, place)?;
        format.loop_points =
            repeat.map(|own| own.start..own.end.min(format.frames)).filter(|own| !own.is_empty());
        warnings.extend(layout.speakers.note());
        if length % width != 0 {
            let cause = "the last frame is not whole, and is left out";
            warnings.push(Diagnostic::warning(
                "ragged-data",
                byte(data.end - length % width),
                cause,
            ));
        }
        Ok(Self { input, layout, format, start: data.start, bytes })
    }
}

impl<R: Read + Seek> Decode for Wav<R> {
    fn format(&self) -> &SoundFormat {
        &self.format
    }

    fn read(&mut self, at: u32, left: &mut [f32], right: &mut [f32]) -> Result<(), Diagnostic> {
        let width = self.layout.frame_bytes;
        let (run, mut offset) =
            (RUN_BYTES.div_ceil(width), self.start + u64::from(at) * width as u64);
        for (left, right) in left.chunks_mut(run).zip(right.chunks_mut(run)) {
            self.bytes.resize(left.len() * width, 0);
            self.input.read_at(offset, &mut self.bytes, "its samples")?;
            offset += self.bytes.len() as u64;
            for ((left, right), frame) in left.iter_mut().zip(right).zip(self.bytes.chunks(width)) {
                [*left, *right] = self.layout.frame(frame);
            }
        }
        Ok(())
    }
}
