//! Saves, in the folder `saves` beside the EBOOT.

#[cfg(target_os = "psp")]
mod stick;
mod swap;

#[cfg(target_os = "psp")]
pub use stick::{Stick, read_whole};
