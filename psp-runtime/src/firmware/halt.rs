//! Takes the console over after a crash.

use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;

use psp::sys::{self, DisplayMode, DisplayPixelFormat, DisplaySetBufSync, GeBreakParam};

use super::{home, start, thread};

const VRAM: usize = 0x0400_0000;
const STRIDE: usize = 512;
const HEIGHT: usize = 272;

static HALTED: AtomicBool = AtomicBool::new(false);

/// Whether the game has been stopped, so that other threads should end.
pub fn is_halted() -> bool {
    HALTED.load(Ordering::Relaxed)
}

/// Proof that neither the game nor the GE is running.
pub struct Halted(());

/// Stops the game and the GE. The caller must never return to the game.
pub fn halt() -> Halted {
    HALTED.store(true, Ordering::Relaxed);
    // SAFETY: the calls take plain numbers, or a place to write to. A critical section that is left
    // here is never returned to, and what it guarded is not used again.
    unsafe {
        // Files and waits fail while interrupts are off.
        sys::sceKernelCpuResumeIntr(1);
        if sys::sceKernelGetThreadId() != start::main_thread().0 {
            sys::sceKernelSuspendThread(start::main_thread());
        }
        // Mode 1 drops every display list, whether it is queued, stalled or running.
        sys::sceGeBreak(1, &mut GeBreakParam { buf: [0; 4] });
    }
    // The GE finishes the primitive that it has begun.
    thread::sleep(Duration::from_millis(50));
    Halted(())
}

impl Halted {
    /// Displays what `draw` puts in a frame buffer of 272 rows of 512 pixels, in the format 8888.
    pub fn show(&mut self, draw: impl FnOnce(&mut [u32])) {
        // SAFETY: the buffer lies within the 2 MiB of video memory, whose other users have stopped.
        unsafe {
            // The cache may hold lines of it from before the GE drew there.
            sys::sceKernelDcacheWritebackInvalidateAll();
            draw(core::slice::from_raw_parts_mut(VRAM as *mut u32, STRIDE * HEIGHT));
            sys::sceKernelDcacheWritebackAll();
            sys::sceDisplaySetMode(DisplayMode::Lcd, 480, HEIGHT);
            let (format, when) = (DisplayPixelFormat::Psm8888, DisplaySetBufSync::NextFrame);
            sys::sceDisplaySetFrameBuf(VRAM as *const u8, STRIDE, format, when);
            sys::sceDisplayWaitVblankStart();
        }
    }

    pub fn wait_for_exit(self) -> ! {
        while !home::exit_requested() {
            thread::sleep(Duration::from_millis(50));
        }
        home::exit()
    }
}
