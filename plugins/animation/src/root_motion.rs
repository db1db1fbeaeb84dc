//! Takes a bone's travel out of the pose, and gives it to the entity.

use bevy::math::{Affine3A, Isometry3d, Quat, Vec3, Vec3A, Vec4, ops};
use chrysalis_core::pose::{BoneTransform, Clip, Pose, Rig};

use crate::clock::{Ticks, Travel};
use crate::mask::Bone;

/// Which motion of which bone moves the entity. Only the states of the base count.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RootMotion {
    /// The bone that travels: the root, or the hips.
    pub bone: Bone,
    /// Whether its height counts too. Off by default, so that a bounce stays in the pose.
    pub vertical: bool,
    /// Whether its turn about Y counts too. Off by default.
    pub turning: bool,
    /// Whether the entity's `Transform` is moved. On by default; without it, the game applies
    /// [`root_step`](crate::Animator::root_step) itself.
    pub moves_entity: bool,
}

impl RootMotion {
    /// The horizontal travel of a bone.
    pub fn new(bone: impl Into<Bone>) -> Self {
        Self { bone: bone.into(), vertical: false, turning: false, moves_entity: true }
    }

    /// Turns [`turning`](Self::turning) on.
    #[must_use]
    pub fn with_turning(self) -> Self {
        Self { turning: true, ..self }
    }

    /// Turns [`vertical`](Self::vertical) on.
    #[must_use]
    pub fn with_vertical(self) -> Self {
        Self { vertical: true, ..self }
    }
}

/// A [`RootMotion`] whose bone has been found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Extraction {
    pub(crate) bone: usize,
    pub(crate) vertical: bool,
    pub(crate) turning: bool,
}

impl Extraction {
    /// The part of the bone's way from rest to `posed` that belongs to the entity.
    fn carried(&self, rig: &Rig, posed: &Affine3A) -> Isometry3d {
        let rest = rig.rest_model(self.bone);
        let mut turn = Quat::IDENTITY;
        if self.turning {
            // The rotation about Y that is nearest to the bone's.
            let change = posed.matrix3 * rest.matrix3.inverse();
            let (sin, cos) = (change.z_axis.x - change.x_axis.z, change.x_axis.x + change.z_axis.z);
            turn = Quat::from_vec4(
                Vec4::from(Quat::from_rotation_y(ops::atan2(sin, cos))).normalize_or(Vec4::W),
            );
        }
        let offset = posed.translation - turn * rest.translation;
        Isometry3d::new(offset * Vec3A::new(1.0, self.vertical.into(), 1.0), turn)
    }

    /// How far one clip carries the entity over a stretch of its cycle.
    pub(crate) fn step(
        &self,
        rig: &Rig,
        clip: &Clip,
        travel: &Travel,
        clip_time: impl Fn(Ticks) -> f32,
    ) -> Isometry3d {
        let at = |time| {
            let (time, chain) = (
                clip_time(time),
                core::iter::successors(Some(self.bone), |&bone| rig.parent(bone)),
            );
            let posed = chain.fold(Affine3A::IDENTITY, |below, bone| {
                rig.rest_local(bone) * clip.bone_at(rig, bone, time).to_affine() * below
            });
            self.carried(rig, &posed)
        };
        let mut end = at(travel.end());
        if travel.laps() != 0 {
            end = power(at(travel.cycle) * at(0).inverse(), travel.laps()) * end;
        }
        at(travel.from).inverse_mul(end)
    }

    /// Leaves the bone in place in a blended pose.
    pub(crate) fn remove(&self, pose: &mut Pose, rig: &Rig) {
        let posed = pose.model(rig, self.bone);
        let in_place = Affine3A::from(self.carried(rig, &posed).inverse()) * posed;
        let parent =
            rig.parent(self.bone).map_or(Affine3A::IDENTITY, |parent| pose.model(rig, parent));
        let frame = parent * rig.rest_local(self.bone);
        let (own, change) = (pose.local(rig, self.bone), frame.inverse() * in_place);
        let rotation = match self.turning {
            true => Quat::from_mat3a(&(change * Affine3A::from_scale(own.scale.recip())).matrix3),
            false => own.rotation,
        };
        pose.set_local(
            rig,
            self.bone,
            BoneTransform { translation: Vec3::from(change.translation), rotation, ..own },
        );
    }
}

fn power(base: Isometry3d, exponent: Ticks) -> Isometry3d {
    let (mut square, mut left) =
        (if exponent < 0 { base.inverse() } else { base }, exponent.unsigned_abs());
    let mut product = Isometry3d::IDENTITY;
    while left > 0 {
        if left % 2 == 1 {
            product = product * square;
        }
        (square, left) = (square * square, left / 2);
        square.rotation = square.rotation.normalize();
    }
    product
}

/// The weighted mean of the steps of several clips.
#[derive(Default)]
pub(crate) struct MeanStep {
    /// The translation, and the angle about Y.
    sum: Vec4,
    total: f32,
    /// The share of the frame in which any clip played.
    presence: f32,
}

impl MeanStep {
    /// `presence` is the share of the frame for which the clip played, which `step` already covers.
    pub(crate) fn add(&mut self, step: Isometry3d, weight: f32, presence: f32) {
        let turn = step.rotation * 1.0_f32.copysign(step.rotation.w);
        self.sum += step.translation.extend(2.0 * ops::atan2(turn.y, turn.w)) * weight;
        self.total += weight * presence;
        self.presence = self.presence.max(presence);
    }

    /// `None` if nothing moved, or it cannot be told how.
    pub(crate) fn finish(&self, normalized: bool) -> Option<Isometry3d> {
        let mean = if normalized { self.sum * (self.presence / self.total) } else { self.sum };
        (mean.is_finite() && mean != Vec4::ZERO)
            .then(|| Isometry3d::new(mean.truncate(), Quat::from_rotation_y(mean.w)))
    }
}
