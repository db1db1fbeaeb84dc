//! Queries against many triangles, and the character controller.

mod air;
mod corners;
mod hostile;
mod parry;
mod random;
mod rays;
mod scenery;
mod slopes;
mod stairs;
mod sweeps;
mod walker;
mod wandering;
