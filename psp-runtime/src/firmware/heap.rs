//! The heap: a two-level segregated fit allocator, whose calls take constant time, in one block.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::ptr::{NonNull, null_mut};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use psp::sys::{self, SceSysMemBlockTypes, SceSysMemPartitionId};
use rlsf::Tlsf;

/// Left to the firmware, for the stacks of later threads and for its own buffers.
const RESERVE_BYTES: usize = 512 * 1024;

/// 22 powers of two from 16 bytes reach 64 MiB; 32 steps in each waste at most 3% of a search.
type Pool = Tlsf<'static, u32, u32, 22, 32>;

struct Heap(UnsafeCell<Pool>);

// SAFETY: the pool is reached only in a critical section.
unsafe impl Sync for Heap {}

#[global_allocator]
static HEAP: Heap = Heap(UnsafeCell::new(Pool::new()));

// Apart from the pool, so that a crash inside the allocator can still read them.
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static USED: AtomicUsize = AtomicUsize::new(0);
static CAPACITY: AtomicUsize = AtomicUsize::new(0);

/// The heap's counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapStats {
    /// How often memory has been allocated or resized since the start. It wraps around.
    pub allocations: usize,
    /// The bytes that are allocated now, without the allocator's own 8 to 23 for each block.
    pub used: usize,
    /// The heap's size in bytes.
    pub capacity: usize,
}

/// Reads the heap's counters.
pub fn heap() -> HeapStats {
    HeapStats {
        allocations: ALLOCATIONS.load(Relaxed),
        used: USED.load(Relaxed),
        capacity: CAPACITY.load(Relaxed),
    }
}

/// Takes the memory that the program and its stacks have left.
pub(super) fn claim() {
    // SAFETY: the name ends in a NUL, and the block is never given back or used for anything else.
    unsafe {
        let size = sys::sceKernelMaxFreeMemSize().saturating_sub(RESERVE_BYTES);
        let id = sys::sceKernelAllocPartitionMemory(
            SceSysMemPartitionId::SceKernelPrimaryUserPartition,
            c"heap".as_ptr().cast(),
            SceSysMemBlockTypes::Low,
            size as u32,
            null_mut(),
        );
        let start = (id.0 >= 0).then(|| sys::sceKernelGetBlockHeadAddr(id).cast::<u8>());
        let Some(start) = start.and_then(NonNull::new) else {
            crate::fatal(
                "Out of memory",
                format_args!("The firmware refused a heap of {size} bytes."),
            )
        };
        HEAP.with(|pool| pool.insert_free_block_ptr(NonNull::slice_from_raw_parts(start, size)));
        CAPACITY.store(size, Relaxed);
    }
}

impl Heap {
    fn with<T>(&self, action: impl FnOnce(&mut Pool) -> T) -> T {
        // SAFETY: nothing else runs meanwhile, and no action uses the heap itself.
        critical_section::with(|_| action(unsafe { &mut *self.0.get() }))
    }
}

/// Counts a block, if there is one, that takes the place of `before` bytes.
fn counted(block: Option<NonNull<u8>>, before: usize, size: usize) -> *mut u8 {
    let Some(block) = block else { return null_mut() };
    ALLOCATIONS.fetch_add(1, Relaxed);
    USED.fetch_add(size.wrapping_sub(before), Relaxed);
    block.as_ptr()
}

// SAFETY: the pool keeps the contract, and asks of its callers just what `GlobalAlloc` does.
// Not inlined, since Bevy allocates in thousands of places and the instruction cache is 16 KiB.
unsafe impl GlobalAlloc for Heap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(self.with(|pool| pool.allocate(layout)), 0, layout.size())
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from this pool, with this layout.
        self.with(|pool| unsafe { pool.deallocate(NonNull::new_unchecked(block), layout.align()) });
        USED.fetch_sub(layout.size(), Relaxed);
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and the caller promises that the new size makes a valid layout.
        let resized = self.with(|pool| unsafe {
            let wanted = Layout::from_size_align_unchecked(size, layout.align());
            pool.reallocate(NonNull::new_unchecked(block), wanted)
        });
        counted(resized, layout.size(), size)
    }
}
