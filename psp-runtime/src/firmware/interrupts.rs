//! Critical sections. There is one core, so without interrupts nothing else runs.

use psp::sys;

struct Interrupts;

critical_section::set_impl!(Interrupts);

// SAFETY: threads are switched only by interrupts and by waits, which fail while interrupts are off.
// A nested section restores the state that it found.
unsafe impl critical_section::Impl for Interrupts {
    unsafe fn acquire() -> u32 {
        // SAFETY: it has no preconditions.
        unsafe { sys::sceKernelCpuSuspendIntr() }
    }

    unsafe fn release(before: u32) {
        // SAFETY: the caller passes what `acquire` gave.
        unsafe { sys::sceKernelCpuResumeIntr(before) }
    }
}
