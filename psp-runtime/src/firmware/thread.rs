//! Threads that last as long as the program.

use core::ffi::{CStr, c_void};
use core::ptr::null_mut;
use core::time::Duration;

use psp::sys::{self, SceUid, ThreadAttributes};

/// Makes a thread that may use the VFPU. Lower priorities run first, and are never interrupted by
/// equal or higher ones.
pub fn spawn(name: &CStr, priority: i32, stack_bytes: i32, mut body: fn()) -> Option<SceUid> {
    unsafe extern "C" fn enter(_: usize, body: *mut c_void) -> i32 {
        super::float::configure();
        // SAFETY: it points to the firmware's copy of the `body` that is passed below.
        unsafe { body.cast::<fn()>().read_unaligned()() };
        0
    }

    let attributes = ThreadAttributes::USER | ThreadAttributes::VFPU;
    let name = name.as_ptr().cast();
    // SAFETY: the name ends in a NUL. It and the argument are copied before the calls return.
    unsafe {
        let id =
            sys::sceKernelCreateThread(name, enter, priority, stack_bytes, attributes, null_mut());
        let argument = (&raw mut body).cast();
        (id.0 >= 0 && sys::sceKernelStartThread(id, size_of::<fn()>(), argument) >= 0).then_some(id)
    }
}

/// Lets other threads run for a while.
pub fn sleep(duration: Duration) {
    // SAFETY: it takes any number.
    unsafe { sys::sceKernelDelayThread(duration.as_micros() as u32) };
}
