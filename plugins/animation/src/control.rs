//! Overrides and inverse kinematics, applied after blending.

use bevy::math::{Affine3A, Vec3};
use chrysalis_core::pose::{BoneTransform, Pose, Rig};

use crate::mask::{Bone, BoneLookup};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Set(BoneTransform),
    Reach { target: Vec3, pole: Option<Vec3> },
    Aim { axis: Vec3, target: Vec3 },
}

/// What [`Animator::control`](crate::Animator::control) does with a bone. Points are in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoneControl {
    kind: Kind,
    weight: f32,
}

impl BoneControl {
    /// Replaces the bone's change from rest.
    pub fn set(change: BoneTransform) -> Self {
        Self { kind: Kind::Set(change), weight: 1.0 }
    }

    /// Two-bone IK: bends the bone's parent and grandparent to bring it to `target`. The joint
    /// between them points towards `pole`; without one, it bends as it was animated.
    pub fn reach(target: Vec3, pole: Option<Vec3>) -> Self {
        Self { kind: Kind::Reach { target, pole }, weight: 1.0 }
    }

    /// Turns the bone so that one of its own axes points at `target`. A bone from Blender runs along Y.
    pub fn aim(axis: Vec3, target: Vec3) -> Self {
        Self { kind: Kind::Aim { axis, target }, weight: 1.0 }
    }

    /// From 0, which leaves the bone as it was animated, to 1, the default.
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight: if weight > 0.0 { weight.min(1.0) } else { 0.0 }, ..self }
    }

    /// Whether its result depends on where the character is.
    pub(crate) fn has_target(&self) -> bool {
        !matches!(self.kind, Kind::Set(_))
    }

    /// Whether it can take a vertex farther than the clips could.
    pub(crate) fn stretches(&self) -> bool {
        matches!(self.kind, Kind::Set(change) if change.translation != Vec3::ZERO || change.scale != Vec3::ONE)
    }

    pub(crate) fn apply(
        &self,
        pose: &mut Pose,
        rig: &Rig,
        bone: usize,
        model_from_world: &Affine3A,
    ) {
        let (weight, local) = (self.weight, |point| model_from_world.transform_point3(point));
        match self.kind {
            Kind::Reach { target, pole } => {
                pose.reach(rig, bone, local(target), pole.map(local), weight)
            }
            Kind::Aim { axis, target } => pose.aim(rig, bone, axis, local(target), weight),
            Kind::Set(change) => {
                let animated = pose.local(rig, bone);
                let mixed = BoneTransform {
                    translation: animated.translation.lerp(change.translation, weight),
                    rotation: animated.rotation.lerp(change.rotation, weight),
                    scale: animated.scale.lerp(change.scale, weight),
                };
                pose.set_local(rig, bone, mixed);
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Controlled {
    pub(crate) bone: Bone,
    pub(crate) control: BoneControl,
    pub(crate) lookup: BoneLookup,
}
