//! Packages, run in the emulator.

mod budgets;
mod corpus;
mod effects;
mod hud;
mod materials;
mod packaging;
mod pictures;
mod studio;
