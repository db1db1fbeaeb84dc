//! One sound as it plays.
//!
//! Nothing that would click is done while a channel sounds: to pause, seek, stop or wait for a stream,
//! it first fades out over a block.

use core::ops::Range;

use super::chain::Chain;
use super::fader::{Fader, Ramp};
use super::resample::{MAX_STEP, Path, Walk, Window};
use super::{BLOCK, Block, Bus, Command, Controls, Source};
use crate::sound::effect::{Poles, sweep};

/// The frames that are read ahead of the one that plays, including that one.
const AHEAD: usize = 3;
/// What a stream that ran dry has to gather beyond its needs, so that it does not stutter.
const RESERVE: usize = 4096;
/// Muffling that changes by less than this share of itself is not heard to step, so it is not
/// swept. That keeps a voice that merely moves on the fast path.
const MUFFLE_STEP: f32 = 1.0 / 16.0;

/// Room that the channels use by turns.
pub struct Scratch {
    windows: [Window; 2],
    wet: Block,
    pub dry: Block,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { windows: [[0.0; _]; 2], wet: [[0.0; 2]; BLOCK], dry: [[0.0; 2]; BLOCK] }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Gate {
    /// Unheard, and at the first frame, where a fade would blunt the attack.
    Fresh,
    /// With these gains at the end of the last block.
    Open([f32; 2]),
    Shut,
}

pub struct Channel {
    pub bus: usize,
    pub fader: Fader,
    pub effects: Chain,
    source: Source,
    controls: Controls,
    /// The sound's frames in one of the mixer's at a pitch of 1, with 32 bits of fraction.
    natural_step: u64,
    walk: Walk,
    /// For each side, the four frames around the one that plays next. `None` after a seek.
    near: Option<[[f32; 4]; 2]>,
    /// The frames of silence that have been read after the sound's end.
    overrun: usize,
    poles: [Poles; 2],
    /// The coefficient at the end of the last block.
    muffle: f32,
    gate: Gate,
    seek: Option<u32>,
    stopping: bool,
    stop_after_fade: bool,
}

impl Channel {
    pub fn new(mut source: Source, at: u32, bus: usize, with: Controls, sample_rate: u32) -> Self {
        source.set_loop(with.looping);
        source.seek(at);
        let natural_step = (u64::from(source.format().sample_rate) << 32) / u64::from(sample_rate);
        let mut channel = Self {
            bus,
            fader: Fader::default(),
            effects: Chain::default(),
            source,
            controls: with,
            natural_step,
            walk: Walk { phase: 0, step: 0 },
            near: None,
            overrun: 0,
            poles: Default::default(),
            muffle: with.muffle,
            gate: if at == 0 { Gate::Fresh } else { Gate::Shut },
            seek: None,
            stopping: false,
            stop_after_fade: false,
        };
        channel.obey(Command::Controls(with));
        channel
    }

    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Controls(controls) => {
                if controls.looping != self.controls.looping {
                    self.source.set_loop(controls.looping);
                }
                // With 20 bits of fraction, and at most 1024.
                let pitch = ((controls.pitch * (1 << 20) as f32) as i32).clamp(0, 1 << 30) as u64;
                let step = self.natural_step.saturating_mul(pitch) >> 20;
                (self.controls, self.walk.step) = (controls, step.min((MAX_STEP as u64) << 32));
            }
            Command::Seek(frame) => self.seek = Some(frame.min(self.source.format().frames)),
            Command::StopAfterFade => self.stop_after_fade = true,
            Command::Stop => self.stopping = true,
        }
    }

    /// The frame that plays next.
    pub fn position(&self) -> u32 {
        let cursor = self.source.cursor();
        let ahead = self.near.map_or(0, |_| AHEAD.saturating_sub(self.overrun)) as u32;
        self.seek.unwrap_or(cursor.at.saturating_sub(ahead))
    }

    /// Whether the next block would be cut short, or left out, for want of a stream's frames.
    pub fn is_hungry(&mut self) -> bool {
        self.seek_if_shut();
        !self.has_frames(RESERVE) && !self.source.is_broken()
    }

    /// Enough for this block, and for one more in which to fade out.
    fn has_frames(&mut self, reserve: usize) -> bool {
        self.source.has(2 * (self.walk.end().0 + AHEAD) + reserve)
    }

    fn seek_if_shut(&mut self) {
        if !matches!(self.gate, Gate::Open(_))
            && let Some(frame) = self.seek.take()
        {
            self.source.seek(frame);
            (self.near, self.overrun, self.walk.phase) = (None, 0, 0);
            self.poles = Default::default();
            self.gate = if frame == 0 { Gate::Fresh } else { Gate::Shut };
        }
    }

    /// Adds its next block to a bus, and says whether it goes on.
    pub fn mix(&mut self, scratch: &mut Scratch, bus: &mut Bus) -> bool {
        let Controls { gains, paused, muffle, .. } = self.controls;
        self.stopping |= self.stop_after_fade && (paused || self.fader.is_still());
        self.seek_if_shut();
        let ready = self.has_frames(RESERVE);
        self.stopping |= !ready && self.source.is_broken();
        let ending = self.stopping || (self.overrun >= AHEAD && self.seek.is_none());
        let from = match self.gate {
            Gate::Open(gains) => gains,
            _ if ending => return false,
            _ if paused || !ready => return true,
            Gate::Fresh => gains.map(|gain| gain * self.fader.level()),
            Gate::Shut => [0.0; 2],
        };
        let open = !(ending || paused || self.seek.is_some()) && self.has_frames(0);
        let level = self.fader.advance();
        let to = if open { gains.map(|gain| gain * level) } else { [0.0; 2] };

        let sounding = matches!(self.gate, Gate::Open(_));
        let before = core::mem::replace(&mut self.muffle, muffle);
        let jumps = sounding && (muffle - before).abs() > MUFFLE_STEP * before;
        let plain = self.effects.is_idle() && !jumps;
        let silent = plain && from == [0.0; 2] && to == [0.0; 2];
        let walk = self.read(&mut scratch.windows, silent);
        if plain && !silent {
            self.add(&scratch.windows, walk, muffle, Ramp::new(from, to), bus.input());
        } else if !plain {
            scratch.wet = [[0.0; 2]; BLOCK];
            match jumps {
                true => self.add_sweeping(&scratch.windows, walk, before, &mut scratch.wet),
                false => self.add(&scratch.windows, walk, muffle, Ramp::UNITY, &mut scratch.wet),
            }
            self.effects.process(&mut scratch.wet, &mut scratch.dry, sounding);
            Ramp::new(from, to).add(&scratch.wet, bus.input());
        }
        self.gate = if open { Gate::Open(to) } else { Gate::Shut };
        open || !ending
    }

    /// Moves on by a block, and leaves its frames in the windows unless it is `silent`.
    fn read(&mut self, windows: &mut [Window; 2], silent: bool) -> Walk {
        let walk = self.walk;
        let (passed, phase) = walk.end();
        let mut start = if self.near.is_some() { 4 } else { 4 - AHEAD };
        for (window, near) in windows.iter_mut().zip(self.near.unwrap_or_default()) {
            window[..4].copy_from_slice(&near);
        }
        if silent && passed > start {
            let skipped = self.source.skip(passed - start);
            self.count_overrun(passed - start - skipped);
            start = passed;
        }
        self.fill(windows, start..passed + 4);
        let near = |window: &Window| core::array::from_fn(|at| window[passed + at]);
        (self.near, self.walk.phase) = (Some(windows.each_ref().map(near)), phase);
        walk
    }

    fn fill(&mut self, [left, right]: &mut [Window; 2], range: Range<usize>) {
        let (left, right) = (&mut left[range.clone()], &mut right[range]);
        let count = self.source.read(left, right);
        left[count..].fill(0.0);
        right[count..].fill(0.0);
        self.count_overrun(left.len() - count);
    }

    fn count_overrun(&mut self, missing: usize) {
        self.overrun = if self.source.is_over() { self.overrun + missing } else { 0 };
    }

    /// Fills a silent block, while the muffling goes from the coefficient `before` to its own.
    fn add_sweeping(&mut self, windows: &[Window; 2], walk: Walk, before: f32, block: &mut Block) {
        let (mut left, mut right) = (self.poles[0], self.poles[self.source.format().channels - 1]);
        self.add(windows, walk, 1.0, Ramp::UNITY, block);
        for (frame, muffle) in block.iter_mut().zip(sweep(before, self.muffle, BLOCK)) {
            *frame = [left.low(frame[0], muffle), right.low(frame[1], muffle)];
        }
        self.poles = [left.settled(), right.settled()];
    }

    fn add(
        &mut self,
        windows: &[Window; 2],
        walk: Walk,
        muffle: f32,
        ramp: Ramp,
        sums: &mut Block,
    ) {
        let [left, right] = &mut self.poles;
        let first = Path { window: &windows[0], walk, muffle, poles: left, ramp };
        if self.source.format().channels == 1 {
            return first.add::<true, true>(sums);
        }
        first.add::<true, false>(sums);
        Path { window: &windows[1], walk, muffle, poles: right, ramp }.add::<false, true>(sums);
    }
}
