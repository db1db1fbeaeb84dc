//! Mixes any number of channels down to two, as ITU-R BS.775 does.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

use chrysalis_core::{Diagnostic, Place};

/// A channel's share in the left and the right side.
type Speaker = [f32; 2];

const LEFT: Speaker = [1.0, 0.0];
const RIGHT: Speaker = [0.0, 1.0];
const CENTER: Speaker = [HALF_POWER; 2];
const BASS: Speaker = [0.0; 2];
const PORT: Speaker = [HALF_POWER, 0.0];
const STARBOARD: Speaker = [0.0, HALF_POWER];
const BACK: Speaker = [0.5; 2];

/// The loudest sample that is kept: 24 dB over full scale.
const CEILING: f32 = 16.0;

pub struct Speakers(Vec<Speaker>);

impl Speakers {
    /// `mask` has a bit for each speaker that is there, or is 0 for the usual ones.
    pub fn of_wav(count: usize, mask: u32) -> Self {
        let all = [LEFT, RIGHT, CENTER, BASS, PORT, STARBOARD, LEFT, RIGHT, BACK, PORT, STARBOARD];
        let usual = [0, 0, 0, 0x7, 0x33, 0x37, 0x3F, 0x70F].get(count).unwrap_or(&0x63F);
        let mask = if mask == 0 { *usual } else { mask };
        Self::first(count, (0..all.len()).filter(|bit| mask >> bit & 1 == 1).map(|bit| all[bit]))
    }

    pub fn of_vorbis(count: usize) -> Self {
        let order: &[Speaker] = match count {
            4 => &[LEFT, RIGHT, PORT, STARBOARD],
            7 => &[LEFT, CENTER, RIGHT, PORT, STARBOARD, BACK, BASS],
            8 => &[LEFT, CENTER, RIGHT, PORT, STARBOARD, PORT, STARBOARD, BASS],
            _ => &[LEFT, CENTER, RIGHT, PORT, STARBOARD, BASS],
        };
        Self::first(count, order.iter().copied())
    }

    fn first(count: usize, known: impl Iterator<Item = Speaker>) -> Self {
        Self(match count {
            ..=2 => [LEFT, RIGHT][..count].into(),
            _ => known.chain(std::iter::repeat(BACK)).take(count).collect(),
        })
    }

    /// The channels that come out.
    pub fn channels(&self) -> usize {
        self.0.len().min(2)
    }

    pub fn note(&self) -> Option<Diagnostic> {
        let cause = format!("its {} channels are mixed down to 2", self.0.len());
        (self.0.len() > 2).then(|| Diagnostic::note("mixed-down", Place::File, cause))
    }

    /// One finite frame, from the sample of each channel in turn.
    #[inline]
    pub fn mix(&self, mut sample: impl FnMut(usize) -> f32) -> [f32; 2] {
        self.0.iter().enumerate().fold([0.0; 2], |[left, right], (channel, shares)| {
            let sample = Some(sample(channel)).filter(|own| own.is_finite()).unwrap_or(0.0);
            let sample = sample.clamp(-CEILING, CEILING);
            [left + sample * shares[0], right + sample * shares[1]]
        })
    }
}
