//! The maths of skeletal animation: from keys to skin matrices, and the bounds of the result.
//!
//! A [`Rig`] and its [`Clip`]s are built once from a skeleton file and then only read. A [`Pose`]
//! is scratch space. It remembers nothing about a character, so one for each thread is enough, and
//! seeking or playing backwards costs the same as playing forwards.
//!
//! ```
//! use chrysalis_core::pose::{BlendMode, Clip, Layer, Pose, Rig, SkinMatrix};
//! use chrysalis_core::skeleton::{Animation, Bone, Key, SkeletonFile, Track};
//! use glam::{Mat4, Vec3};
//!
//! // Files have +Z up.
//! let keys = [0.0, 1.0].map(|time| Key { time, local: Mat4::from_translation(Vec3::Z * time) });
//! let file = SkeletonFile::new(
//!     [Bone::new("hips", None, Mat4::IDENTITY, Mat4::IDENTITY)],
//!     [Animation::new("jump", 1.0, [Track::new(0, "hips", keys)])],
//! );
//! let rig = Rig::new(&file)?;
//! let jump = Clip::new(&rig, &file, 0);
//!
//! let mut pose = Pose::default();
//! let mut skin = [SkinMatrix::IDENTITY];
//! pose.blend(&rig, BlendMode::Normalized, [Layer::new(&jump, 0.5, 1.0)]);
//! pose.skin(&rig, &mut skin);
//! assert_eq!(skin[0].to_affine().transform_point3(Vec3::ZERO), Vec3::new(0.0, 0.5, 0.0));
//! # Ok::<(), chrysalis_core::Diagnostic>(())
//! ```
//!
//! # Contracts
//!
//! - A bone is named by its index in the file. An index that the rig lacks reads as a nameless
//!   root at rest, and changing it does nothing.
//! - Model space is Y-up, like a loaded [`Mesh`](crate::mesh::Mesh). A bone's own axes are as
//!   stored.
//! - No time, weight, key or target puts a NaN or an infinity in a pose.
//! - Posing and bounding allocate nothing, unless a [`Pose`] meets a larger rig than before.

mod blend;
mod block;
mod bounds;
mod clip;
mod combine;
mod decompose;
mod deform;
mod ik;
mod layer;
mod locals;
mod mask;
mod matrix;
mod repair;
mod rig;
mod simd;
mod skin;
mod span;
mod transform;
mod unknown;

pub use bounds::SkinBounds;
pub use clip::Clip;
pub use deform::{morph_span, morph_vertex, skin_vertex};
pub use layer::{BlendMode, Layer};
pub use locals::Pose;
pub use mask::Mask;
pub use matrix::SkinMatrix;
pub use repair::repair_translations;
pub use rig::Rig;
pub use simd::Lanes;
pub use transform::BoneTransform;
#[doc(hidden)]
pub use unknown::{unknown_animation, unknown_bone};
