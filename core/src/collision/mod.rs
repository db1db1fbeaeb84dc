//! Queries against many triangles, and a character who walks among them.
//!
//! No query allocates. Results come from scalar `f32` arithmetic alone, and do not depend on the
//! order in which triangles are found, so they are the same on every platform.
//!
//! ```
//! use chrysalis_core::collision::{Body, Bvh, Motion, Ray};
//! use glam::{Vec3, vec3};
//!
//! let floor = Bvh::new([[vec3(-9.0, 0.0, -9.0), vec3(9.0, 0.0, -9.0), vec3(0.0, 0.0, 9.0)]]);
//! let ray = Ray::new(Vec3::Y * 2.0, Vec3::NEG_Y, f32::INFINITY);
//! assert_eq!(floor.nearest(&ray).unwrap().distance, 2.0);
//!
//! let mut motion = Motion { position: Vec3::Y, ..Motion::default() };
//! for _ in 0..60 {
//!     motion.step(&Body::default(), &floor, 1.0 / 60.0);
//! }
//! assert_eq!(motion.ground, Some(Vec3::Y));
//! ```

mod aabb;
mod build;
mod bvh;
mod capsule;
mod controller;
mod node;
mod obstacles;
mod ray;
mod sweep;
mod triangle;
mod volume;

pub use bvh::Bvh;
pub use capsule::Capsule;
pub use controller::{Body, Motion};
pub use obstacles::{Contact, Obstacles, Overlap};
pub use ray::{Hit, Ray};
pub use volume::Volume;
