//! The GE, the PSP's graphics processor: its commands, its memory and its display lists.
//!
//! All of it is safe code that also runs on the host. The little that needs the firmware is behind
//! [`Device`].

pub mod command;
mod list;
mod memory;

pub use list::{List, Primitives};
pub use memory::{Address, Device, Shared, vram};
