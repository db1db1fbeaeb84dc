//! The GE and the display.

use core::ffi::c_void;
use core::ptr::null_mut;
use core::time::Duration;

use bevy::platform::time::Instant;
use psp::sys::{self, DisplayMode, DisplayPixelFormat, DisplaySetBufSync};

use crate::ge::{Address, Device, vram};

/// The console's one GE and one display.
pub struct Screen {
    waited: Duration,
    /// Whether display lists are thrown away.
    pub(crate) blind: bool,
}

impl Screen {
    pub(crate) fn new() -> Self {
        // SAFETY: it takes plain numbers.
        unsafe { sys::sceDisplaySetMode(DisplayMode::Lcd, 480, 272) };
        Self { waited: Duration::ZERO, blind: false }
    }

    /// How long the processor has waited for the GE and the display, in all.
    pub fn waited(&self) -> Duration {
        self.waited
    }

    fn timed(&mut self, wait: impl FnOnce()) {
        let start = Instant::now();
        wait();
        self.waited += start.elapsed();
    }
}

impl Device for Screen {
    fn locate(&mut self, bytes: &[u8]) -> u32 {
        // The top bits only say whether the processor goes through its cache.
        bytes.as_ptr().expose_provenance() as u32 & 0x0fff_ffff
    }

    fn write_back(&mut self, bytes: &[u8]) {
        // SAFETY: it changes nothing that the processor can see.
        unsafe { sys::sceKernelDcacheWritebackRange(bytes.as_ptr().cast(), bytes.len() as u32) };
    }

    fn start(&mut self, list: Address) {
        const NO_CALLBACK: i32 = -1;
        if self.blind {
            return;
        }
        // SAFETY: an address is of memory that stays until the GE has finished, and our commands have
        // the GE write only to video memory, which Rust holds no reference to.
        let id = unsafe {
            sys::sceGeListEnQueue(list.get() as *const c_void, null_mut(), NO_CALLBACK, null_mut())
        };
        assert!(id >= 0, "the GE refused a display list: {id:#x}");
    }

    fn wait(&mut self) {
        // SAFETY: it takes a plain number.
        self.timed(|| _ = unsafe { sys::sceGeDrawSync(0) });
    }

    fn show(&mut self, picture: Address) {
        let (format, when) = (DisplayPixelFormat::Psm8888, DisplaySetBufSync::NextFrame);
        // SAFETY: the display only reads, and a picture lies within video memory.
        self.timed(|| unsafe {
            sys::sceDisplaySetFrameBuf(
                picture.get() as *const u8,
                vram::STRIDE as usize,
                format,
                when,
            );
            sys::sceDisplayWaitVblankStart();
        });
    }
}

/// Paces an app that draws nothing.
pub fn wait_for_vertical_blank() {
    // SAFETY: it has no arguments.
    unsafe { sys::sceDisplayWaitVblankStart() };
}
