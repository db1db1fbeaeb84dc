//! Queries against many triangles.

mod rays;
