//! Shares work between this thread and Bevy's compute pool.
//!
//! Bevy's `par_iter` leaves out the calling thread, so on two cores it runs on one. A system that
//! uses a [`Crew`] takes a `NonSendMarker`: on the main thread it works beside the pool, while on a
//! thread of the pool it would only be one of them.

use alloc::vec::Vec;

use bevy::platform::sync::{Mutex, PoisonError};
use bevy::tasks::{ComputeTaskPool, available_parallelism};

/// Characters that a thread takes at a time. Posing them takes about 20 µs, against which a lock
/// is free, and that is as long as another thread may have to wait at the end.
const BATCH: usize = 16;

/// So that their shares fit on the stack.
const MOST_THREADS: usize = 32;

/// Parallel slices, with one element for each character.
pub(crate) trait Work: Send {
    fn count(&self) -> usize;

    /// Splits off the first `count` characters, which it has.
    fn take_front(&mut self, count: usize) -> Self;
}

pub(crate) fn front<'a, T>(slice: &mut &'a [T], count: usize) -> &'a [T] {
    slice.split_off(..count).unwrap_or_default()
}

pub(crate) fn front_mut<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    slice.split_off_mut(..count).unwrap_or_default()
}

/// Scratch space of type `S` for each thread.
pub(crate) struct Crew<S> {
    members: Vec<Apart<S>>,
}

impl<S: Default> Default for Crew<S> {
    fn default() -> Self {
        let helpers = ComputeTaskPool::try_get().map_or(0, |pool| pool.thread_num());
        Self {
            members: (0..available_parallelism().min(helpers + 1).min(MOST_THREADS))
                .map(|_| Apart(S::default()))
                .collect(),
        }
    }
}

impl<S: Send> Crew<S> {
    pub(crate) fn members(&mut self) -> impl Iterator<Item = &mut S> {
        self.members.iter_mut().map(|member| &mut member.0)
    }

    /// Another thread is woken for every `worthwhile` characters.
    ///
    /// Each thread starts on a share of its own, the same in every frame, which keeps those
    /// characters in its core's cache. Only then does it take batches from the others.
    pub(crate) fn share<W: Work>(
        &mut self,
        mut all: W,
        worthwhile: usize,
        work: impl Fn(&mut S, W) + Sync,
    ) {
        let threads = self.members.len().min(1 + all.count() / worthwhile);
        let Some((Apart(own), helpers)) = self.members[..threads].split_first_mut() else { return };
        if helpers.is_empty() {
            return work(own, all);
        }
        let shares: [_; MOST_THREADS] = core::array::from_fn(|thread| {
            (thread < threads)
                .then(|| Apart(Mutex::new(all.take_front(all.count() / (threads - thread)))))
        });
        let drain = |thread: usize, scratch: &mut S| {
            for share in shares[thread..].iter().chain(&shares[..thread]).flatten() {
                while let Some(batch) = next_batch(&share.0) {
                    work(scratch, batch);
                }
            }
        };
        ComputeTaskPool::get().scope(|scope| {
            for (thread, Apart(scratch)) in (1..).zip(helpers) {
                scope.spawn(async move { drain(thread, scratch) });
            }
            drain(0, own);
        });
    }
}

/// In cache lines of its own, so that one thread's writes don't slow another.
#[repr(align(128))]
struct Apart<T>(T);

fn next_batch<W: Work>(share: &Mutex<W>) -> Option<W> {
    let mut left = share.lock().unwrap_or_else(PoisonError::into_inner);
    let count = left.count().min(BATCH);
    (count > 0).then(|| left.take_front(count))
}
