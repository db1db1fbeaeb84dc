//! Threads that last as long as the program.

use alloc::boxed::Box;
use core::ffi::{CStr, c_void};
use core::ptr::null_mut;
use core::time::Duration;

use psp::sys::{self, SceUid, ThreadAttributes};

/// Makes a thread that may use the VFPU. Lower priorities run first, and are never interrupted by
/// equal or higher ones.
pub fn spawn(name: &CStr, priority: i32, stack_bytes: i32, body: fn()) -> Option<SceUid> {
    unsafe extern "C" fn enter(_: usize, body: *mut c_void) -> i32 {
        super::float::configure();
        // SAFETY: it points to the firmware's copy of the `body` that is passed below.
        unsafe { body.cast::<fn()>().read_unaligned()() };
        0
    }

    // SAFETY: `enter` takes a pointer to a `fn()`.
    unsafe { start(name, priority, stack_bytes, enter, body) }
}

/// Like [`spawn`], with something to take along, and says whether it could. It needs the heap.
pub fn spawn_with<F: FnOnce() + Send + 'static>(
    name: &CStr,
    priority: i32,
    stack_bytes: i32,
    body: F,
) -> bool {
    unsafe extern "C" fn enter<F: FnOnce()>(_: usize, body: *mut c_void) -> i32 {
        super::float::configure();
        // SAFETY: it points to the firmware's copy of the pointer below, which is this thread's alone.
        unsafe { Box::from_raw(body.cast::<*mut F>().read_unaligned())() };
        0
    }

    let body = Box::into_raw(Box::new(body));
    // SAFETY: `enter` takes a pointer to a box of `F`, and if it never runs, the box is still ours.
    unsafe {
        start(name, priority, stack_bytes, enter::<F>, body).or_else(|| {
            drop(Box::from_raw(body));
            None
        })
    }
    .is_some()
}

/// # Safety
///
/// `enter` must be sound to call with a pointer to a copy of `argument`, on another thread.
unsafe fn start<T: Copy>(
    name: &CStr,
    priority: i32,
    stack_bytes: i32,
    enter: unsafe extern "C" fn(usize, *mut c_void) -> i32,
    mut argument: T,
) -> Option<SceUid> {
    let attributes = ThreadAttributes::USER | ThreadAttributes::VFPU;
    let name = name.as_ptr().cast();
    // SAFETY: the name ends in a NUL. It and the argument are copied before the calls return.
    unsafe {
        let id =
            sys::sceKernelCreateThread(name, enter, priority, stack_bytes, attributes, null_mut());
        let argument = (&raw mut argument).cast();
        (id.0 >= 0 && sys::sceKernelStartThread(id, size_of::<T>(), argument) >= 0).then_some(id)
    }
}

/// Lets other threads run for a while.
pub fn sleep(duration: Duration) {
    // SAFETY: it takes any number.
    unsafe { sys::sceKernelDelayThread(duration.as_micros() as u32) };
}
