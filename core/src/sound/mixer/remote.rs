//! The game's end of the mixer.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};

use rtrb::{Consumer, Producer};

use super::{BUSES, CHANNELS, Change, Channel, Command, Controls};
use super::{Order, Progress, Report, Source, Target};

/// A point in the run of orders.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stamp(u32);

/// Controls a [`Mixer`](super::Mixer). Nothing reaches it before a [`flush`](Self::flush).
pub struct Remote {
    sample_rate: u32,
    orders: Producer<Order>,
    reports: Consumer<Report>,
    progress: Arc<Progress>,
    unsent: VecDeque<Order>,
    congested: bool,
    given: Stamp,
    free: Vec<usize>,
    buses: usize,
}

impl Remote {
    pub(super) fn new(
        sample_rate: u32,
        orders: Producer<Order>,
        reports: Consumer<Report>,
        progress: Arc<Progress>,
    ) -> Self {
        let (unsent, free) = (VecDeque::new(), (0..CHANNELS).rev().collect());
        Self {
            sample_rate,
            orders,
            reports,
            progress,
            unsent,
            congested: false,
            given: Stamp(0),
            free,
            buses: 1,
        }
    }

    /// The mixer's frames a second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// The number of a new bus, if there is room for one.
    pub fn add_bus(&mut self) -> Option<usize> {
        (self.buses < BUSES).then(|| {
            self.give(Order::Bus(Box::default()));
            self.buses += 1;
            self.buses - 1
        })
    }

    /// Whether [`play`](Self::play) would find no channel.
    pub fn is_full(&self) -> bool {
        self.free.is_empty()
    }

    /// Starts a channel at a frame, and gives its number, which is its own until it is
    /// [`ended`](Self::ended). A bus that does not exist is the master.
    pub fn play(&mut self, source: Source, at: u32, bus: usize, with: Controls) -> Option<usize> {
        let (index, bus) = (self.free.pop()?, if bus < self.buses { bus } else { 0 });
        let channel = Channel::new(source, at, bus, with, self.sample_rate);
        self.give(Order::Play(index, Box::new(channel)));
        Some(index)
    }

    /// Tells a channel something, unless it has ended by then.
    pub fn command(&mut self, channel: usize, command: Command) {
        self.give(Order::Command(channel, command));
    }

    /// Changes a bus, or a channel unless it has ended by then.
    ///
    /// Changes that directly follow a channel's [`play`](Self::play) hold from its first frame, even
    /// if a full queue spreads the orders over several blocks.
    pub fn change(&mut self, target: Target, change: Change) {
        match self.unsent.back_mut() {
            Some(Order::Play(index, channel)) if target == Target::Channel(*index) => {
                change.apply((&mut channel.fader, &mut channel.effects), self.sample_rate);
            }
            _ => self.give(Order::Change(target, change)),
        }
    }

    fn give(&mut self, order: Order) {
        self.unsent.push_back(order);
        self.given.0 = self.given.0.wrapping_add(1);
    }

    /// Sends as many orders as fit. They take effect in the same block.
    pub fn flush(&mut self) {
        let count = self.unsent.len().min(self.orders.slots());
        if let Ok(room) = self.orders.write_chunk_uninit(count) {
            room.fill_from_iter(self.unsent.drain(..count));
        }
        self.congested = !self.unsent.is_empty();
    }

    /// Whether the last flush left orders behind, as it does when the mixer is not running.
    pub fn is_congested(&self) -> bool {
        self.congested
    }

    /// The next channel that has ended. This also frees what the mixer has sent back.
    pub fn ended(&mut self) -> Option<usize> {
        loop {
            if let Report::Ended(index, _) = self.reports.pop().ok()? {
                self.free.push(index);
                return Some(index);
            }
        }
    }

    /// Stands for all the orders so far.
    pub fn stamp(&self) -> Stamp {
        self.given
    }

    /// The frame that a channel will play next, once the mixer has got as far as `since`.
    pub fn position(&self, channel: usize, since: Stamp) -> Option<u32> {
        self.read(self.progress.positions.get(channel)?, since)
    }

    /// The volume that a fader has reached, once the mixer has got as far as `since`.
    pub fn level(&self, target: Target, since: Stamp) -> Option<f32> {
        let level = match target {
            Target::Channel(index) => self.progress.channel_levels.get(index),
            Target::Bus(index) => self.progress.bus_levels.get(index),
        };
        self.read(level?, since).map(f32::from_bits)
    }

    fn read(&self, value: &AtomicU32, since: Stamp) -> Option<u32> {
        let ahead = self.progress.orders.load(Ordering::Acquire).wrapping_sub(since.0) as i32;
        (ahead >= 0).then(|| value.load(Ordering::Relaxed))
    }
}
