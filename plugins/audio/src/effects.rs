//! The effects of a voice or a bus, as the game has set them.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use chrysalis_asset::Problems;
use chrysalis_core::sound::effect::Effect;
use chrysalis_core::sound::mixer::{Change, EFFECT_SLOTS, Remote, Target};

use crate::guard::{Alarm, Guarded};

#[derive(Clone, Default)]
struct Slot {
    make: Option<Arc<dyn Fn() -> Box<dyn Effect> + Send + Sync>>,
    alarm: Option<Arc<Alarm>>,
    /// From the one that was set longest ago, since two can stand for the same thing.
    parameters: Vec<(usize, f32)>,
    bypassed: bool,
}

/// Effects in slots 0 to 7, which run in that order, before volume and pan.
///
/// An effect that comes, goes or is bypassed is cross-faded.
#[derive(Clone, Default)]
pub struct Effects(Vec<Slot>);

impl Effects {
    /// Puts an effect in a slot, in place of any that is there. What plays is a clone of it.
    pub fn insert(&mut self, slot: usize, effect: impl Effect + Clone) -> &mut Self {
        if slot >= EFFECT_SLOTS {
            log::warn!(
                "an effect is left out: there is no slot {slot}, only {EFFECT_SLOTS} from 0"
            );
            return self;
        }
        self.0.resize_with(self.0.len().max(slot + 1), Slot::default);
        let effect = Guarded::new(effect);
        let alarm = Some(effect.alarm.clone());
        let make = move || Box::new(effect.clone()) as Box<dyn Effect>;
        self.0[slot] = Slot { make: Some(Arc::new(make)), alarm, ..Slot::default() };
        self
    }

    /// Empties a slot.
    pub fn remove(&mut self, slot: usize) -> &mut Self {
        self.0.get_mut(slot).map(core::mem::take);
        self
    }

    /// Sets a parameter of the effect in a slot. A value that is not finite is ignored.
    pub fn set(&mut self, slot: usize, parameter: usize, value: f32) -> &mut Self {
        if let Some(slot) = self.0.get_mut(slot).filter(|_| value.is_finite()) {
            slot.parameters.retain(|own| own.0 != parameter);
            slot.parameters.push((parameter, value));
        }
        self
    }

    /// Leaves the effect in a slot out of the sound, or puts back a new clone of it, which holds
    /// nothing of the sound from before.
    pub fn bypass(&mut self, slot: usize, bypassed: bool) -> &mut Self {
        self.0.get_mut(slot).into_iter().for_each(|slot| slot.bypassed = bypassed);
        self
    }

    /// Reports those that have panicked.
    pub(crate) fn report(&self, problems: &mut Problems) {
        self.0.iter().flat_map(|slot| &slot.alarm).for_each(|alarm| alarm.report(problems));
    }

    /// Tells the mixer how these differ from `sent`, and brings that up to date.
    pub(crate) fn send(&self, sent: &mut Self, target: Target, remote: &mut Remote) {
        sent.0.resize_with(sent.0.len().max(self.0.len()), Slot::default);
        let empty = Slot::default();
        for (index, sent) in sent.0.iter_mut().enumerate() {
            let slot = self.0.get(index).unwrap_or(&empty);
            let [new, old] =
                [slot, sent].map(|own| own.make.as_ref().map(|make| Arc::as_ptr(make).addr()));
            if new != old || (sent.bypassed && !slot.bypassed) {
                let effect = slot.make.as_ref().map(|make| {
                    let mut effect = make();
                    slot.parameters
                        .iter()
                        .for_each(|&(parameter, value)| effect.set(parameter, value));
                    effect.prepare(remote.sample_rate());
                    effect
                });
                remote.change(target, Change::Effect(index, effect));
                sent.make.clone_from(&slot.make);
            } else if slot.parameters != sent.parameters {
                for &(parameter, value) in &slot.parameters {
                    remote.change(target, Change::Parameter(index, parameter, value));
                }
            }
            sent.parameters.clone_from(&slot.parameters);
            if core::mem::replace(&mut sent.bypassed, slot.bypassed) != slot.bypassed {
                remote.change(target, Change::Bypass(index, slot.bypassed));
            }
        }
    }
}

impl fmt::Debug for Effects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let filled = self.0.iter().enumerate().filter(|(_, slot)| slot.make.is_some());
        f.debug_map().entries(filled.map(|(index, slot)| (index, &slot.parameters))).finish()
    }
}
