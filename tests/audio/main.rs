//! Sound through the plugin, judged by the samples that come out.
//!
//! Expected samples come from the formulas in `docs/audio.md`. This has its own allocator, so it is
//! its own program.

mod channels;
#[cfg(target_os = "linux")]
mod device;
mod effects;
mod examples;
mod files;
mod heap;
mod levels;
mod limits;
#[cfg(target_os = "linux")]
mod real_time;
mod space;
mod studio;
