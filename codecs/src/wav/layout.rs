//! What a `fmt` chunk says about the bytes of a frame.

use chrysalis_core::Diagnostic;
use chrysalis_core::sound::Encoding;
use hound::{Sample, SampleFormat};

use crate::input::byte;
use crate::speakers::Speakers;
use crate::unsupported;

/// The bytes of the chunk that matter.
pub const LONGEST: u64 = 40;

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;

pub struct Layout {
    pub sample_rate: u32,
    pub encoding: Encoding,
    pub speakers: Speakers,
    pub frame_bytes: usize,
    sample_bytes: usize,
}

impl Layout {
    /// `at` is where the chunk's contents are in the file.
    pub fn read(bytes: &[u8], at: u64) -> Result<Self, Diagnostic> {
        let bad =
            |cause| Diagnostic::error("bad-header", byte(at), cause).with_hint("export it again");
        let fields: Vec<u16> =
            bytes.as_chunks().0.iter().map(|own| u16::from_le_bytes(*own)).collect();
        let long = |low, high| u32::from(high) << 16 | u32::from(low);
        let [tag, channels, rate_low, rate_high, _, _, block, bits, ref more @ ..] = fields[..]
        else {
            return Err(bad("the `fmt` chunk is too short"));
        };
        let (tag, mask) = match (tag, more) {
            (EXTENSIBLE, &[_, _, low, high, inner, ..]) => (inner, long(low, high)),
            (EXTENSIBLE, _) => return Err(bad("the `fmt` chunk is too short to be extensible")),
            _ => (tag, 0),
        };
        if channels == 0 {
            return Err(bad("the sound has no channels"));
        }
        // Samples fill their containers from the top. A frame's stated size is believed only if it
        // could be right, since some writers give it in bits, or for one channel.
        let (least, stated) = (bits.div_ceil(8), block / channels);
        let padded = least == 3 && stated == 4 && block % channels == 0;
        let sample_bytes = usize::from(if padded { stated } else { least });
        let encoding = match (tag, sample_bytes) {
            (INTEGER, 1..=4) => Encoding::Integer(bits as u8),
            (FLOAT, 4 | 8) => Encoding::Float(8 * sample_bytes as u8),
            (INTEGER | FLOAT, _) => {
                return Err(unsupported(byte(at + 14), format!("its samples have {bits} bits")));
            }
            (2 | 0x11, _) => return Err(unsupported(byte(at), "it is compressed, as ADPCM")),
            (6 | 7, _) => return Err(unsupported(byte(at), "it is compressed, as A-law or µ-law")),
            _ => {
                return Err(unsupported(byte(at), format!("it is compressed, in format {tag:#x}")));
            }
        };
        Ok(Self {
            sample_rate: long(rate_low, rate_high),
            encoding,
            speakers: Speakers::of_wav(channels.into(), mask),
            frame_bytes: sample_bytes * usize::from(channels),
            sample_bytes,
        })
    }

    /// Converts the bytes of one frame.
    pub fn frame(&self, mut bytes: &[u8]) -> [f32; 2] {
        let (width, bits) = (self.sample_bytes as u16, 8 * self.sample_bytes as u16);
        let step = 1.0 / (1_u64 << (bits - 1)) as f32;
        self.speakers.mix(|channel| match self.encoding {
            Encoding::Float(64) => f64::from_le_bytes(bytes.as_chunks().0[channel]) as f32,
            Encoding::Float(_) => {
                f32::read(&mut bytes, SampleFormat::Float, width, bits).unwrap_or(0.0)
            }
            _ => i32::read(&mut bytes, SampleFormat::Int, width, bits).unwrap_or(0) as f32 * step,
        })
    }
}
