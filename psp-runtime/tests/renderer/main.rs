//! The renderer's display lists, run on the host by a model of the GE that is stricter than any emulator.

mod allocation;
mod effects;
mod hud;
mod lists;
mod model;
mod scene;
mod walls;
