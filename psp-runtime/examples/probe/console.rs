//! What the probe asks of the firmware itself.

#![expect(unsafe_code, reason = "the firmware is a C interface")]

use alloc::string::String;
use core::ffi::CStr;
use core::ptr::null_mut;

use psp::Align16;
use psp::sys::{self, IoOpenFlags, SceKernelIdListType, SceUid};

/// The text of `case.txt`. Its relative path tests the working folder.
pub fn case() -> String {
    let mut bytes = [0; 64];
    // SAFETY: the path ends in a NUL, and the length is the buffer's.
    let count = unsafe {
        let file = sys::sceIoOpen(c"case.txt".as_ptr().cast(), IoOpenFlags::RD_ONLY, 0);
        let count = sys::sceIoRead(file, bytes.as_mut_ptr().cast(), bytes.len() as u32);
        sys::sceIoClose(file);
        count
    };
    String::from_utf8_lossy(&bytes[..count.max(0) as usize]).trim().into()
}

pub fn save(path: &CStr, bytes: &[u8]) {
    let flags = IoOpenFlags::WR_ONLY | IoOpenFlags::CREAT;
    // SAFETY: the path ends in a NUL, and the length is the slice's.
    unsafe {
        let file = sys::sceIoOpen(path.as_ptr().cast(), flags, 0o777);
        sys::sceIoWrite(file, bytes.as_ptr().cast(), bytes.len());
        sys::sceIoClose(file);
    }
}

pub fn sleep(microseconds: u32) {
    // SAFETY: it takes any number.
    unsafe { sys::sceKernelDelayThread(microseconds) };
}

pub fn megahertz() -> i32 {
    // SAFETY: it has no arguments.
    unsafe { sys::scePowerGetCpuClockFrequency() }
}

/// The FPU's control register, without the bits that record what has happened.
pub fn fpu_control() -> u32 {
    let register: u32;
    // SAFETY: it only reads.
    unsafe { core::arch::asm!("cfc1 $2, $31", "nop", out("$2") register) };
    register & 0x0100_0F83
}

/// Does what the firmware does when the player quits from the Home menu, which the emulator lacks.
pub fn quit_from_home_menu() {
    let (mut callback, mut count) = (SceUid(-1), 0);
    // SAFETY: there is room for the one callback that is asked for, and the runtime has no other.
    unsafe {
        sys::sceKernelGetThreadmanIdList(
            SceKernelIdListType::Callback,
            &mut callback,
            1,
            &mut count,
        );
        sys::sceKernelNotifyCallback(callback, 0);
    }
}

/// Leaves the GE waiting in the middle of a display list.
pub fn stall_the_ge() {
    static NO_OPERATIONS: Align16<[u32; 8]> = Align16([0; 8]);
    let (list, stall) = (NO_OPERATIONS.0.as_ptr(), NO_OPERATIONS.0[4..].as_ptr().cast_mut());
    // SAFETY: the list lasts for ever, and the GE stops within it.
    unsafe { sys::sceGeListEnQueue(list.cast(), stall.cast(), -1, null_mut()) };
}

/// Never waits, and never returns.
pub fn hang() {
    loop {
        // SAFETY: it has no arguments. It takes the console long and the emulator no time.
        unsafe { sys::sceKernelDcacheWritebackAll() };
    }
}
