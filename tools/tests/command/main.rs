//! The `chrysalis` command, run as a user runs it.

mod animate;
mod bake;
mod check;
mod convert;
mod cook;
mod doctor;
mod effects;
mod flash;
mod import;
mod play;
mod project;
mod psp;
mod render;
mod sound;
