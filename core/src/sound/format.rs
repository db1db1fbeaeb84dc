//! What a sound is made of, and how its frames are read.

use alloc::format;
use core::fmt;
use core::ops::Range;

use crate::{Diagnostic, Place};

/// The most frames a second.
pub const MAX_SAMPLE_RATE: u32 = 768_000;
/// The longest file that is read whole. A stream can be longer.
pub const MAX_FILE_SIZE: usize = 1 << 29;

/// How a sound's samples were stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// Whole numbers of this many bits.
    Integer(u8),
    /// Floating-point numbers of this many bits.
    Float(u8),
    /// Ogg Vorbis.
    Vorbis,
    /// Cooked for the PSP.
    Adpcm,
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(bits) => write!(f, "{bits}-bit integer"),
            Self::Float(bits) => write!(f, "{bits}-bit float"),
            Self::Vorbis => f.write_str("Vorbis"),
            Self::Adpcm => f.write_str("ADPCM"),
        }
    }
}

/// The length and layout of a sound.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SoundFormat {
    /// Frames a second, from 1 to 768,000.
    pub sample_rate: u32,
    /// 1 or 2. A file with more is mixed down to 2.
    pub channels: usize,
    /// The length. A frame is one sample of each channel.
    pub frames: u32,
    /// How the file stores them.
    pub encoding: Encoding,
    /// The frames that the file says to repeat. They are not empty, and lie within the sound.
    pub loop_points: Option<Range<u32>>,
}

impl SoundFormat {
    /// A format without loop points, if it is one that can be played. An error is at `place`.
    #[doc(hidden)]
    pub fn new(
        sample_rate: u32,
        channels: usize,
        frames: u64,
        encoding: Encoding,
        place: Place,
    ) -> Result<Self, Diagnostic> {
        let (code, cause) = match (sample_rate, channels, u32::try_from(frames)) {
            (1..=MAX_SAMPLE_RATE, 1 | 2, Ok(frames)) => {
                return Ok(Self { sample_rate, channels, frames, encoding, loop_points: None });
            }
            (1..=MAX_SAMPLE_RATE, 1 | 2, _) => {
                ("over-limit", format!("the sound has over {} frames", u32::MAX))
            }
            (1..=MAX_SAMPLE_RATE, ..) => {
                ("bad-header", format!("the sound has {channels} channels"))
            }
            _ => (
                "bad-header",
                format!("the sample rate is {sample_rate}, and not from 1 to {MAX_SAMPLE_RATE}"),
            ),
        };
        Err(Diagnostic::error(code, place, cause))
    }

    /// The length in seconds.
    pub fn seconds(&self) -> f32 {
        self.frames as f32 / self.sample_rate as f32
    }
}

/// A file whose frames can be read in any order. Reading on from the last read is fastest.
pub trait Decode {
    /// What it holds.
    fn format(&self) -> &SoundFormat;

    /// Fills `left`, and `right` if the sound is stereo, with finite samples from the frame `at` on.
    /// The slices are of one length, and the sound must have those frames.
    fn read(&mut self, at: u32, left: &mut [f32], right: &mut [f32]) -> Result<(), Diagnostic>;
}
