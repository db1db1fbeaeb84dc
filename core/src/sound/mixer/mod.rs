//! The mixer, and the [`Remote`] that controls it from another thread.
//!
//! The two share only queues that never wait. Whatever the mixer needs is allocated by the remote,
//! and whatever it has finished with goes back there to be freed.

mod bus;
mod chain;
mod channel;
mod command;
mod cursor;
mod fader;
mod remote;
mod resample;
mod source;
mod stream;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};

use rtrb::{Consumer, Producer, RingBuffer};

use bus::Bus;
pub use chain::EFFECT_SLOTS;
use channel::{Channel, Scratch};
pub use command::{Change, Command, Controls, Fade, Target};
use command::{Order, Report};
pub use cursor::Loop;
pub use remote::{Remote, Stamp};
pub use resample::{Converter, MAX_STEP};
pub use source::Source;
pub use stream::{Feeder, Stream, stream};

use super::Frame;

/// The frames that are mixed at once. Every change of gain is spread over one block.
pub const BLOCK: usize = 256;
/// The most channels, with those that are fading out.
pub const CHANNELS: usize = 1024;
/// The most buses, with the master, which is bus 0.
pub const BUSES: usize = 64;
/// What each queue holds. More waits its turn.
const QUEUE: usize = 1024;

type Block = [Frame; BLOCK];

/// What the mixer tells the remote after each block.
struct Progress {
    /// The number of orders that it has taken. It wraps around.
    orders: AtomicU32,
    /// For each channel, the frame that it will play next.
    positions: Box<[AtomicU32]>,
    /// For each channel and for each bus, the bits of its fader's level.
    channel_levels: Box<[AtomicU32]>,
    bus_levels: Box<[AtomicU32]>,
}

/// Mixes channels into buses, and those into the master. It never allocates, frees, locks or waits.
pub struct Mixer {
    sample_rate: u32,
    orders: Consumer<Order>,
    reports: Producer<Report>,
    progress: Arc<Progress>,
    channels: Box<[Option<Box<Channel>>]>,
    /// The channels in use, from the oldest, so that a sum does not depend on their numbers.
    playing: Vec<usize>,
    #[expect(clippy::vec_box, reason = "a bus arrives boxed, and the box must not be freed here")]
    buses: Vec<Box<Bus>>,
    scratch: Box<Scratch>,
    /// How much of the master's block has been handed out.
    used: usize,
}

impl Mixer {
    /// A mixer for a rate above 0, with only a master, and its remote.
    pub fn new(sample_rate: u32) -> (Self, Remote) {
        let ((order, orders), (reports, reported)) =
            (RingBuffer::new(QUEUE), RingBuffer::new(QUEUE));
        let [positions, channel_levels, bus_levels] = [CHANNELS, CHANNELS, BUSES]
            .map(|count| (0..count).map(|_| AtomicU32::new(0)).collect());
        let progress =
            Arc::new(Progress { orders: AtomicU32::new(0), positions, channel_levels, bus_levels });
        let mut buses = Vec::with_capacity(BUSES);
        buses.push(Box::default());
        let mixer = Self {
            sample_rate,
            orders,
            reports,
            progress: progress.clone(),
            channels: (0..CHANNELS).map(|_| None).collect(),
            playing: Vec::with_capacity(CHANNELS),
            buses,
            scratch: Box::default(),
            used: BLOCK,
        };
        (mixer, Remote::new(sample_rate, order, reported, progress))
    }

    /// Its frames a second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// Whether its remote has been dropped.
    pub fn is_abandoned(&self) -> bool {
        self.orders.is_abandoned()
    }

    /// Gives the next frames. They can pass full scale. How they are cut up makes no difference.
    pub fn mix(&mut self, frames: &mut [Frame]) {
        self.mix_with(frames, |_| {});
    }

    /// Like [`mix`](Self::mix), but calls `wait` for as long as a stream would run dry.
    pub fn mix_patiently(&mut self, frames: &mut [Frame], mut wait: impl FnMut()) {
        self.mix_with(frames, |channel| {
            while channel.is_hungry() {
                wait();
            }
        });
    }

    fn mix_with(&mut self, mut frames: &mut [Frame], mut before: impl FnMut(&mut Channel)) {
        while !frames.is_empty() {
            if self.used == BLOCK {
                self.mix_block(&mut before);
                self.used = 0;
            }
            let (now, later) = frames.split_at_mut(frames.len().min(BLOCK - self.used));
            now.copy_from_slice(&self.buses[0].frames[self.used..][..now.len()]);
            (self.used, frames) = (self.used + now.len(), later);
        }
    }

    fn mix_block(&mut self, before: &mut dyn FnMut(&mut Channel)) {
        let mut taken = self.progress.orders.load(Ordering::Relaxed);
        // Only those that are there now, or a busy game could keep this thread here. Each can have
        // one thing to send back.
        for _ in 0..self.orders.slots().min(self.reports.slots()) {
            self.orders.pop().into_iter().for_each(|order| self.obey(order));
            taken = taken.wrapping_add(1);
        }
        let Self { reports, progress, channels, playing, buses, scratch, .. } = self;
        buses.iter_mut().for_each(|bus| bus.clear());
        playing.retain(|&index| {
            let Some(channel) = &mut channels[index] else { return false };
            before(channel);
            let alive = channel.mix(scratch, &mut buses[channel.bus]);
            channel.effects.retire(reports);
            progress.positions[index].store(channel.position(), Ordering::Relaxed);
            progress.channel_levels[index]
                .store(channel.fader.level().to_bits(), Ordering::Relaxed);
            if alive || reports.is_full() {
                return true;
            }
            _ = channels[index].take().map(|channel| reports.push(Report::Ended(index, channel)));
            false
        });
        if let [master, others @ ..] = &mut buses[..] {
            others.iter_mut().for_each(|bus| bus.finish(scratch, Some(master), reports));
            master.finish(scratch, None, reports);
        }
        for (bus, level) in buses.iter().zip(&progress.bus_levels) {
            level.store(bus.fader.level().to_bits(), Ordering::Relaxed);
        }
        progress.orders.store(taken, Ordering::Release);
    }

    fn obey(&mut self, order: Order) {
        let (target, change) = match order {
            Order::Bus(bus) => return self.buses.push(bus),
            Order::Play(index, channel) => {
                self.channels[index] = Some(channel);
                return self.playing.push(index);
            }
            Order::Command(index, command) => {
                let channel = self.channels.get_mut(index).and_then(Option::as_mut);
                return channel.into_iter().for_each(|channel| channel.obey(command));
            }
            Order::Change(target, change) => (target, change),
        };
        let parts = match target {
            Target::Bus(index) => {
                self.buses.get_mut(index).map(|bus| (&mut bus.fader, &mut bus.effects))
            }
            Target::Channel(index) => (self.channels.get_mut(index).and_then(Option::as_mut))
                .map(|channel| (&mut channel.fader, &mut channel.effects)),
        };
        let spare = match (parts, change) {
            (Some(parts), change) => change.apply(parts, self.sample_rate),
            (None, Change::Effect(_, effect)) => effect,
            (None, _) => None,
        };
        _ = spare.map(|effect| self.reports.push(Report::Spare(effect)));
    }
}
