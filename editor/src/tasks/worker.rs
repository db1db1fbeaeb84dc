//! A thread that works on requests in batches.

use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub struct Worker<T> {
    requests: Sender<T>,
    thread: JoinHandle<()>,
}

impl<T: Send + 'static> Worker<T> {
    /// `work` gets a request together with those that follow it within `delay`.
    pub fn spawn(delay: Duration, mut work: impl FnMut(Vec<T>) + Send + 'static) -> Self {
        let (requests, waiting) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            while let Ok(first) = waiting.recv() {
                let end = Instant::now() + delay;
                let more =
                    || waiting.recv_timeout(end.saturating_duration_since(Instant::now())).ok();
                work(std::iter::once(first).chain(std::iter::from_fn(more)).collect());
            }
        });
        Self { requests, thread }
    }

    pub fn send(&self, request: T) {
        _ = self.requests.send(request);
    }

    /// Waits for the work on all that has been sent.
    pub fn finish(self) {
        drop(self.requests);
        _ = self.thread.join();
    }
}
