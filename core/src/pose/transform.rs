//! The pose of one bone.

use glam::{Affine3A, Quat, Vec3, Vec4};

/// The largest translation or scale. Times the largest weight and mask it is still far from
/// overflowing, so blending needs no checks.
pub(super) const MAX_VALUE: f32 = 1e12;

/// A bone's change from rest, in the bone's own axes: scale, then rotation, then translation.
///
/// The bone's transform relative to its parent is [`Rig::rest_local`](super::Rig::rest_local)
/// times this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoneTransform {
    /// How far the joint has moved.
    pub translation: Vec3,
    /// The turn about the joint.
    pub rotation: Quat,
    /// The stretch along each axis. It may be zero or negative.
    pub scale: Vec3,
}

impl BoneTransform {
    /// At rest.
    pub const IDENTITY: Self =
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The same as a matrix.
    pub fn to_affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// With a unit rotation and bounded numbers. A part that is not finite is put at rest.
    pub(super) fn sanitized(self) -> Self {
        let limit = Vec3::splat(MAX_VALUE);
        let bounded =
            |own: Vec3, rest| if own.is_finite() { own.clamp(-limit, limit) } else { rest };
        let rotation = Vec4::from(self.rotation);
        // Relative to the largest first, so that the squares neither overflow nor vanish.
        let rotation = (rotation / rotation.abs().max_element()).normalize_or(Vec4::W);
        Self {
            translation: bounded(self.translation, Vec3::ZERO),
            rotation: Quat::from_vec4(rotation),
            scale: bounded(self.scale, Vec3::ONE),
        }
    }
}

impl Default for BoneTransform {
    fn default() -> Self {
        Self::IDENTITY
    }
}
