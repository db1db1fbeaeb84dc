//! Counts what a thread asks of the heap.

#![expect(unsafe_code, reason = "a global allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Debug, Default)]
pub struct Use {
    /// Allocations and frees.
    pub calls: usize,
    held: isize,
    /// The most bytes that were held at once.
    pub peak: isize,
}

thread_local!(static USE: Cell<Use> = const { Cell::new(Use { calls: 0, held: 0, peak: 0 }) });

fn count(bytes: isize) {
    let Use { calls, held, peak } = USE.get();
    USE.set(Use { calls: calls + 1, held: held + bytes, peak: peak.max(held + bytes) });
}

struct Counter;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counter = Counter;

pub fn used_by(work: impl FnOnce()) -> Use {
    let outer = USE.take();
    work();
    USE.replace(outer)
}
