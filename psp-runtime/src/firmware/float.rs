//! Floating point that behaves as Rust expects.

/// Round to nearest, trap on nothing, and flush denormal results to zero.
const CONTROL: u32 = 1 << 24;

/// Sets the FPU up for the calling thread. The firmware starts a thread with traps on overflow,
/// division by zero and invalid operations, and the FPU also traps where it would make a denormal.
pub(super) fn configure() {
    // SAFETY: compiled code assumes the rounding and the absence of traps that this sets.
    unsafe { core::arch::asm!("ctc1 $2, $31", "nop", in("$2") CONTROL, options(nostack)) };
}

/// Defines the C functions that the compiler calls for `%`, `min` and the like, in place of the `psp`
/// crate's: its `truncf` returns an integer's bits, and most of the others cannot be linked from
/// outside link-time optimisation.
macro_rules! from_libm {
    ($($single:ident $double:ident ($($argument:ident),+);)+) => {$(
        from_libm!(f32, $single, $($argument),+);
        from_libm!(f64, $double, $($argument),+);
    )+};
    ($float:ty, $name:ident, $($argument:ident),+) => {
        // SAFETY: it does what the C function of this name does.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $float),+) -> $float {
            libm::$name($($argument),+)
        }
    };
}

from_libm! {
    ceilf ceil(x);
    floorf floor(x);
    fmaf fma(x, y, z);
    fmaxf fmax(x, y);
    fminf fmin(x, y);
    fmodf fmod(x, y);
    roundf round(x);
    sqrtf sqrt(x);
    truncf trunc(x);
}
