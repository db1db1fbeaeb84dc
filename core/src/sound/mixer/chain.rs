//! Effects in numbered slots.

use alloc::boxed::Box;

use rtrb::Producer;

use super::{BLOCK, Block, Change, Report};
use crate::sound::effect::Effect;

/// The number of slots on each channel and bus.
pub const EFFECT_SLOTS: usize = 8;

/// The most that the magnitudes of a block may add up to. No mix of sounds comes near it, and no
/// feedback can take it to infinity.
const LOUDEST_BLOCK: f32 = 1e12;

struct Held {
    effect: Box<dyn Effect>,
    /// Whether it was in the sound at the end of the last block.
    heard: bool,
}

#[derive(Default)]
struct Slot {
    current: Option<Held>,
    /// One that has been replaced, until it has faded out and been sent back.
    leaving: Option<Held>,
    bypassed: bool,
}

#[derive(Default)]
pub struct Chain {
    slots: [Slot; EFFECT_SLOTS],
    /// The slots from this one on have never held anything.
    reach: usize,
}

impl Chain {
    /// Gives an effect that is no longer needed.
    pub fn obey(&mut self, change: Change) -> Option<Box<dyn Effect>> {
        match change {
            Change::Effect(index, effect) => {
                let Some(slot) = self.slots.get_mut(index) else { return effect };
                self.reach = self.reach.max(index + 1);
                let new = effect.map(|effect| Held { effect, heard: false });
                let old = core::mem::replace(&mut slot.current, new)?;
                let spare = if old.heard { slot.leaving.replace(old)? } else { old };
                return Some(spare.effect);
            }
            Change::Parameter(index, parameter, value) => {
                self.slots.get_mut(index)?.current.as_mut()?.effect.set(parameter, value);
            }
            Change::Bypass(index, bypassed) => self.slots.get_mut(index)?.bypassed = bypassed,
            Change::Fade(_) => {}
        }
        None
    }

    /// Whether processing would change nothing.
    pub fn is_idle(&self) -> bool {
        self.slots[..self.reach].iter().all(|slot| {
            slot.leaving.as_ref().is_none_or(|held| !held.heard)
                && slot.current.as_ref().is_none_or(|held| slot.bypassed && !held.heard)
        })
    }

    /// If `sounding`, the frames follow others, and so an effect that comes has to fade in.
    pub fn process(&mut self, frames: &mut Block, dry: &mut Block, sounding: bool) {
        for slot in &mut self.slots[..self.reach] {
            for (held, wanted) in [(&mut slot.leaving, false), (&mut slot.current, !slot.bypassed)]
            {
                let Some(Held { effect, heard }) = held else { continue };
                let before = core::mem::replace(heard, wanted);
                match (if sounding { before } else { wanted }, wanted) {
                    (false, false) => continue,
                    (true, true) => effect.process(frames),
                    _ => {
                        *dry = *frames;
                        effect.process(frames);
                        cross_fade(dry, frames, wanted);
                    }
                }
                // One bad sample would otherwise circle for ever in a later effect's feedback.
                let sums = frames
                    .iter()
                    .fold([0.0; 2], |[a, b], [left, right]| [a + left.abs(), b + right.abs()]);
                if !(..=LOUDEST_BLOCK).contains(&(sums[0] + sums[1])) {
                    *frames = [[0.0; 2]; BLOCK];
                }
            }
        }
    }

    /// Sends back the effects that have faded out.
    pub fn retire(&mut self, reports: &mut Producer<Report>) {
        for slot in &mut self.slots[..self.reach] {
            if let Some(held) = slot.leaving.take_if(|held| !held.heard && !reports.is_full()) {
                _ = reports.push(Report::Spare(held.effect));
            }
        }
    }
}

fn cross_fade(dry: &Block, wet: &mut Block, inwards: bool) {
    for (at, (wet, dry)) in wet.iter_mut().zip(dry).enumerate() {
        let share = if inwards { at } else { BLOCK - at } as f32 / BLOCK as f32;
        *wet = [0, 1].map(|side| dry[side] + (wet[side] - dry[side]) * share);
    }
}
