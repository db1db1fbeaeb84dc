//! The engine through its plugins, with the real renderer and no window.
//!
//! Expected pixels come from the formulas in `docs/rendering.md`, never from a saved picture.

mod animation;
mod assets;
mod blending;
mod corpus;
mod efficiency;
mod examples;
mod levels;
mod lighting;
mod models;
mod packs;
mod pass_state;
mod psp_look;
mod stage;
mod texturing;
mod views;
