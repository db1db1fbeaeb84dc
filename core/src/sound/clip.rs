//! A whole sound in memory.

use alloc::sync::Arc;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use super::{Decode, Encoding, SoundFormat, adpcm};
use crate::pack::Block;
use crate::{Diagnostic, Place};

/// The most samples of all channels that are decoded into memory: 25 minutes of a CD.
pub const MAX_CLIP_SAMPLES: u64 = 1 << 27;
/// The loudest sample of a sound that is made in code, 96 dB over full scale. No sum of such overflows.
const CEILING: f32 = 65_536.0;

pub(super) enum Samples {
    /// Left and right. The right of a mono sound is empty.
    Plain([Vec<f32>; 2]),
    /// An entry that has been checked.
    Adpcm(Block),
}

/// Samples that any number of channels can play at once. A clone shares them.
#[derive(Clone)]
pub struct Clip {
    format: SoundFormat,
    pub(super) samples: Arc<Samples>,
}

impl Clip {
    /// From interleaved samples. A last frame that is not whole is dropped, what is not finite
    /// becomes silence, and what is beyond ±65,536 is cut off there.
    pub fn new(sample_rate: u32, channels: usize, samples: &[f32]) -> Result<Self, Diagnostic> {
        let frames = (samples.len() / channels.max(1)) as u64;
        let format =
            SoundFormat::new(sample_rate, channels, frames, Encoding::Float(32), Place::File)?;
        let side = |side: usize| {
            let own = samples.chunks_exact(channels).filter_map(|frame| frame.get(side));
            own.map(
                |&sample| if sample.is_finite() { sample.clamp(-CEILING, CEILING) } else { 0.0 },
            )
            .collect()
        };
        Ok(Self { format, samples: Arc::new(Samples::Plain([side(0), side(1)])) })
    }

    /// Decodes all of a file.
    pub fn decode(file: &mut dyn Decode) -> Result<Self, Diagnostic> {
        let format = file.format().clone();
        if u64::from(format.frames) * format.channels as u64 > MAX_CLIP_SAMPLES {
            let cause = format!("the sound has over {MAX_CLIP_SAMPLES} samples, too many to hold");
            return Err(Diagnostic::error("over-limit", Place::File, cause).with_hint("stream it"));
        }
        let [mut left, mut right] = [0, 1].map(|_| vec![0.0; format.frames as usize]);
        file.read(0, &mut left, &mut right)?;
        if format.channels == 1 {
            right = Vec::new();
        }
        Ok(Self { format, samples: Arc::new(Samples::Plain([left, right])) })
    }

    /// Plays an entry that was cooked for the PSP where it lies.
    pub fn from_adpcm(entry: Block) -> Result<Self, Diagnostic> {
        Ok(Self { format: adpcm::check(&entry)?, samples: Arc::new(Samples::Adpcm(entry)) })
    }

    /// Its length and layout.
    pub fn format(&self) -> &SoundFormat {
        &self.format
    }

    /// Copies frames as [`Decode::read`] does. `cache` must have served no other clip.
    pub(super) fn copy(&self, at: u32, sides: [&mut [f32]; 2], cache: &mut adpcm::Cache) {
        match &*self.samples {
            Samples::Plain(all) => {
                for (side, from) in sides.into_iter().zip(all).take(self.format.channels) {
                    side.copy_from_slice(&from[at as usize..][..side.len()]);
                }
            }
            Samples::Adpcm(entry) => {
                let channels = self.format.channels;
                cache.copy(at, sides, channels, |block| &entry[adpcm::offset(block, channels)..]);
            }
        }
    }
}

impl Decode for Clip {
    fn format(&self) -> &SoundFormat {
        &self.format
    }

    fn read(&mut self, at: u32, left: &mut [f32], right: &mut [f32]) -> Result<(), Diagnostic> {
        self.copy(at, [left, right], &mut adpcm::Cache::default());
        Ok(())
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Clip").field(&self.format).finish()
    }
}
