//! From the loader to the game's `main`, and back to the console's menu.

use core::ffi::{CStr, c_void};
use core::sync::atomic::{AtomicI32, Ordering};
use core::time::Duration;

use bevy::app::AppExit;
use bevy::platform::sync::OnceLock;
use bevy::platform::time::Instant;
use psp::sys::{self, SceUid};

use super::{controls, heap, home, thread};
use crate::file::FullPath;

/// The usual one for a game, which leaves room above it for sound and the Home menu.
const MAIN_PRIORITY: i32 = 32;
/// Nothing detects an overflow, so it is generous.
const MAIN_STACK_BYTES: i32 = 512 * 1024;

static PROGRAM_PATH: OnceLock<[u8; 256]> = OnceLock::new();
static MAIN_THREAD: AtomicI32 = AtomicI32::new(-1);

/// The EBOOT's path, which need not be UTF-8.
pub fn program_path() -> &'static [u8] {
    let path = PROGRAM_PATH.get().and_then(|path| CStr::from_bytes_until_nul(path).ok());
    path.unwrap_or_default().to_bytes()
}

pub(super) fn main_thread() -> SceUid {
    SceUid(MAIN_THREAD.load(Ordering::Relaxed))
}

/// The loader calls it on a thread of its own, with the EBOOT's path, and waits for it to return.
// SAFETY: the linker script names this symbol as the entry, and nothing else defines it.
#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn module_start(length: usize, arguments: *mut c_void) -> isize {
    let mut path = [0; 256];
    if !arguments.is_null() {
        // SAFETY: the loader passes `length` bytes, and the last byte of `path` stays a NUL.
        unsafe { path.as_mut_ptr().copy_from(arguments.cast(), length.min(path.len() - 1)) };
    }
    _ = PROGRAM_PATH.set(path);
    if thread::spawn(c"main", MAIN_PRIORITY, MAIN_STACK_BYTES, run_main).is_none() {
        home::exit();
    }
    0
}

fn run_main() {
    // SAFETY: the compiler generates it with this signature. It calls `start`.
    unsafe extern "C" {
        fn main(count: i32, arguments: *const *const u8) -> i32;
    }

    // SAFETY: these calls take plain numbers, the clock only goes forward, and the path ends in a NUL.
    unsafe {
        MAIN_THREAD.store(sys::sceKernelGetThreadId(), Ordering::Relaxed);
        sys::scePowerSetClockFrequency(333, 333, 166);
        Instant::set_elapsed(|| Duration::from_micros(sys::sceKernelGetSystemTimeWide() as u64));
        if let Ok(folder) = FullPath::beside(program_path(), "") {
            sys::sceIoChdir(folder.as_c_str().as_ptr().cast());
        }
    }
    home::listen();
    controls::start();
    heap::claim();
    crate::logger::install();
    // SAFETY: it is called once, and `start` ignores its arguments.
    unsafe { main(0, core::ptr::null()) };
    home::exit();
}

/// What `main` may return.
#[lang = "termination"]
trait Termination {
    fn report(self);
}

impl Termination for () {
    fn report(self) {}
}

impl Termination for AppExit {
    fn report(self) {
        // The console has no use for an exit status.
        if let Self::Error(code) = self {
            log::error!("the game ended with error code {code}");
        }
    }
}

#[lang = "start"]
fn start<T: Termination + 'static>(main: fn() -> T, _: isize, _: *const *const u8, _: u8) -> isize {
    main().report();
    0
}
