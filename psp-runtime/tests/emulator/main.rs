//! The runtime, in the emulator. The program that runs there is `examples/probe`.

mod crash;
mod exit;
mod files;
mod machine;
mod pad;
mod probe;
mod sound;
mod time;
