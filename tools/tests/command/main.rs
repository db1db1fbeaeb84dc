//! The `chrysalis` command, run as a user runs it.

mod animate;
mod check;
mod convert;
mod play;
mod project;
mod render;
