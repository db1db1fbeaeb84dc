//! Packages, run in the emulator.

mod budgets;
mod corpus;
mod effects;
mod materials;
mod packaging;
mod pictures;
mod studio;
mod walk;
