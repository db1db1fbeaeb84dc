//! Queries against many triangles.
//!
//! ```
//! use chrysalis_core::collision::{Bvh, Ray};
//! use glam::Vec3;
//!
//! let bvh = Bvh::new([[Vec3::ZERO, Vec3::X, Vec3::Y]]);
//! let ray = Ray::new(Vec3::new(0.25, 0.25, 2.0), Vec3::NEG_Z, f32::INFINITY);
//! assert_eq!(bvh.nearest(&ray).unwrap().distance, 2.0);
//! ```

mod aabb;
mod build;
mod bvh;
mod ray;

pub use bvh::Bvh;
pub use ray::{Hit, Ray};
