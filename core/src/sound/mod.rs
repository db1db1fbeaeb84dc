//! Sound: the laws of gain and pan, the effects, the PSP's codec, and the mixer that every platform runs.
//!
//! `docs/audio.md` gives the formulas.

pub mod adpcm;
mod clip;
pub mod effect;
mod format;
pub mod gain;
pub mod mixer;
pub mod space;

pub use clip::{Clip, MAX_CLIP_SAMPLES};
pub use format::{Decode, Encoding, MAX_FILE_SIZE, MAX_SAMPLE_RATE, SoundFormat};

/// The PSP's frames a second, and the rate at which a filter's coefficient is stated.
pub const BASE_RATE: u32 = 44_100;
/// The most streams that a PSP plays at once. Each takes 0.27 MB of its memory.
pub const PSP_STREAMS: usize = 8;

/// A left and a right sample. Full scale is from -1 to 1.
pub type Frame = [f32; 2];

/// A sample in 16 bits, rounded, and saturated at full scale.
#[inline]
pub fn to_i16(sample: f32) -> i16 {
    // Above zero the conversion rounds down, whatever the sample's sign was.
    ((sample * 32768.0 + 32768.5) as u16 ^ 0x8000) as i16
}
