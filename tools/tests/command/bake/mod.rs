//! Baked light and shadows.

mod cooking;
mod light;
mod materials;
mod pictures;
mod shadows;
mod yard;
