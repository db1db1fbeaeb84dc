//! The `chrysalis` command, run as a user runs it.

mod android;
mod animate;
mod bake;
mod check;
mod convert;
mod cook;
mod desktop;
mod doctor;
mod edit;
mod effects;
mod flash;
mod game;
mod import;
#[cfg(target_os = "linux")]
mod interrupted;
mod manual;
mod new;
mod play;
mod project;
mod psp;
mod racer;
mod render;
mod sound;
