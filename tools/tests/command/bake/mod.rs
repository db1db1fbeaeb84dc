//! Baked light and shadows.

mod cooking;
mod light;
mod pictures;
mod shadows;
mod yard;
