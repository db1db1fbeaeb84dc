//! Where panics and failed allocations end up.

use core::alloc::Layout;
use core::panic::PanicInfo;

use super::heap::{HeapStats, heap};
use crate::fatal;

/// The symbol that `#[panic_handler]` stands for. The `psp` crate has that attribute on a function
/// that only spins, and a program may have just one. So `chrysalis_eboot` keeps that crate out of
/// link-time optimisation, which binds every panic to this function before the linker sees the other.
#[rustc_std_internal_symbol]
fn rust_begin_unwind(panic: &PanicInfo) -> ! {
    const TITLE: &str = "The game panicked";
    match panic.location() {
        // The place comes first, where a long message cannot push it off the screen.
        Some(place) => fatal(TITLE, format_args!("at {place}\n\n{}", panic.message())),
        None => fatal(TITLE, format_args!("{}", panic.message())),
    }
}

#[alloc_error_handler]
fn out_of_memory(wanted: Layout) -> ! {
    let (size, HeapStats { used, capacity, .. }) = (wanted.size(), heap());
    fatal(
        "Out of memory",
        format_args!("The game asked for {size} bytes, with {used} of {capacity} in use."),
    )
}
