//! Quitting from the Home menu.

use core::ffi::c_void;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;

use psp::sys;

use super::thread;

/// Above the game's, so that it runs even if the game never yields.
const PRIORITY: i32 = 17;
/// How long a game has to finish its frame and save, before it is taken to have hung.
const GRACE: Duration = Duration::from_secs(3);

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Whether the player has chosen to quit.
pub fn exit_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Returns to the console's menu.
pub(super) fn exit() -> ! {
    loop {
        // SAFETY: it has no arguments, and ends the program.
        unsafe { sys::sceKernelExitGame() };
        thread::sleep(Duration::from_secs(1));
    }
}

pub(super) fn listen() {
    extern "C" fn on_exit(_: i32, _: i32, _: *mut c_void) -> i32 {
        REQUESTED.store(true, Ordering::Relaxed);
        0
    }

    thread::spawn(c"home", PRIORITY, 8 * 1024, || {
        // SAFETY: the name ends in a NUL, and the callback ignores its argument.
        unsafe {
            let callback =
                sys::sceKernelCreateCallback(c"exit".as_ptr().cast(), on_exit, null_mut());
            sys::sceKernelRegisterExitCallback(callback);
        }
        while !exit_requested() {
            // SAFETY: it takes any number. Callbacks run only during a wait of this kind.
            unsafe { sys::sceKernelDelayThreadCB(250_000) };
        }
        thread::sleep(GRACE);
        exit();
    });
}
