//! Safe wrappers around the console's firmware, and what Rust needs of a platform without `std`.

#![expect(unsafe_code, reason = "the firmware is a C interface")]

mod bytes;
pub mod controls;
mod float;
pub mod halt;
pub mod heap;
pub mod home;
mod interrupts;
pub mod io;
mod module;
mod panic;
pub mod screen;
pub mod speaker;
pub mod start;
pub mod thread;
