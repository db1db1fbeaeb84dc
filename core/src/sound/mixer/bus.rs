//! A sum of channels, with its own effects and volume.

use rtrb::Producer;

use super::chain::Chain;
use super::fader::{Fader, Ramp};
use super::{BLOCK, Block, Report, Scratch};

pub struct Bus {
    pub frames: Block,
    pub fader: Fader,
    pub effects: Chain,
    /// Whether `frames` may hold anything but silence.
    used: bool,
    /// The volume at the end of the last block, unless that was silent.
    heard: Option<f32>,
}

impl Default for Bus {
    fn default() -> Self {
        let (fader, effects) = Default::default();
        Self { frames: [[0.0; 2]; BLOCK], fader, effects, used: false, heard: None }
    }
}

impl Bus {
    pub fn clear(&mut self) {
        if core::mem::take(&mut self.used) {
            self.frames = [[0.0; 2]; BLOCK];
        }
    }

    /// The frames, to add to.
    pub fn input(&mut self) -> &mut Block {
        self.used = true;
        &mut self.frames
    }

    /// Applies the effects and the volume: in place, or while adding to `master`.
    pub fn finish(
        &mut self,
        scratch: &mut Scratch,
        master: Option<&mut Self>,
        reports: &mut Producer<Report>,
    ) {
        let heard = self.heard.take();
        let (from, to) = (heard.unwrap_or(self.fader.level()), self.fader.advance());
        if !self.effects.is_idle() {
            self.used = true;
            self.effects.process(&mut self.frames, &mut scratch.dry, heard.is_some());
        }
        self.effects.retire(reports);
        if !self.used {
            return;
        }
        self.heard = Some(to);
        let ramp = Ramp::new([from; 2], [to; 2]);
        match master {
            Some(master) => ramp.add(&self.frames, master.input()),
            None if (from, to) == (1.0, 1.0) => {}
            None => ramp.scale(&mut self.frames),
        }
    }
}
