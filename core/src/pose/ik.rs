//! Turns bones so that they reach or point at a target.
//!
//! Each bone is solved in the space in which its rotation acts, so whatever scale, shear or
//! mirroring lies above it does not matter.

use glam::{Quat, Vec3};

use super::{BoneTransform, Pose, Rig};

/// The sine of the angle below which two directions span no plane. It is well above the rounding
/// of a straight limb, and well below a bend that an animator would key.
const STRAIGHT: f32 = 1e-4;

impl Pose {
    /// Turns `bone` by the shortest arc so that `axis`, in its own space, points at `target`, in
    /// model space.
    ///
    /// `weight` goes from 0, no change, to 1. Nothing changes if either direction is undefined.
    pub fn aim(&mut self, rig: &Rig, bone: usize, axis: Vec3, target: Vec3, weight: f32) {
        let before = self.local(rig, bone).rotation;
        self.point(rig, bone, axis, target);
        self.ease(rig, bone, before, weight);
    }

    /// Turns the parent and grandparent of `end_bone` so that its joint is at `target`, or as near
    /// as the limb allows. Both points are in model space.
    ///
    /// The middle joint bends towards `pole`. Without one, the limb keeps its plane and swings as
    /// little as it can. `weight` goes from 0, no change, to 1. Nothing changes if there is no
    /// grandparent or the target is not finite.
    ///
    /// The solution is approximate if the grandparent or the parent's rest is scaled unevenly.
    pub fn reach(
        &mut self,
        rig: &Rig,
        end_bone: usize,
        target: Vec3,
        pole: Option<Vec3>,
        weight: f32,
    ) {
        let Some(lower) = rig.parent(end_bone) else { return };
        let Some(upper) = rig.parent(lower) else { return };
        let Some(goal) = self.seen_from(rig, upper, target) else { return };
        let pole = pole.and_then(|pole| self.seen_from(rig, upper, pole));
        let (own, lower_before) = (self.local(rig, upper), self.local(rig, lower).rotation);

        let forearm = Vec3::from(self.in_parent(rig, end_bone).translation);
        let turned = BoneTransform { translation: Vec3::ZERO, ..own };
        let elbow = turned.to_affine() * self.in_parent(rig, lower);
        if let Some(turn) =
            swing(elbow.translation.into(), elbow.transform_point3(forearm), goal, pole)
        {
            self.set_rotation(rig, upper, turn * own.rotation);
        }
        self.point(rig, lower, forearm, target);
        self.ease(rig, upper, own.rotation, weight);
        self.ease(rig, lower, lower_before, weight);
    }

    /// A point in model space, relative to the joint, in the space that the bone turns in.
    fn seen_from(&self, rig: &Rig, bone: usize, point: Vec3) -> Option<Vec3> {
        let above = rig.parent(bone).map(|parent| self.model(rig, parent)).unwrap_or_default();
        let frame = above * rig.rest_local(bone);
        let inverse = (frame.matrix3.determinant() != 0.0).then(|| frame.matrix3.inverse())?;
        let seen =
            inverse * (point - Vec3::from(frame.translation)) - self.local(rig, bone).translation;
        seen.is_finite().then_some(seen)
    }

    fn point(&mut self, rig: &Rig, bone: usize, axis: Vec3, target: Vec3) {
        let own = self.local(rig, bone);
        if let Some(from) = direction(own.rotation * (own.scale * axis))
            && let Some(to) = self.seen_from(rig, bone, target).and_then(direction)
        {
            self.set_rotation(
                rig,
                bone,
                arc(from, to, from.any_orthonormal_vector()) * own.rotation,
            );
        }
    }

    /// Keeps only `weight` of the turn since `before`.
    fn ease(&mut self, rig: &Rig, bone: usize, before: Quat, weight: f32) {
        let weight = if weight > 0.0 { weight.min(1.0) } else { 0.0 };
        self.set_rotation(rig, bone, before.slerp(self.local(rig, bone).rotation, weight));
    }

    fn set_rotation(&mut self, rig: &Rig, bone: usize, rotation: Quat) {
        if rotation.is_finite() {
            self.set_local(rig, bone, BoneTransform { rotation, ..self.local(rig, bone) });
        }
    }
}

/// The turn of a limb at the origin that leaves `middle` at the right distance from `goal`, and
/// turns the limb's plane with it, so that the middle joint only has to work as a hinge.
fn swing(middle: Vec3, end: Vec3, goal: Vec3, pole: Option<Vec3>) -> Option<Quat> {
    let upper = direction(middle)?;
    let line = direction(end).unwrap_or(upper);
    let wanted = direction(goal).unwrap_or(line);
    let pole_normal = pole.and_then(|pole| normal(direction(pole)?, wanted));
    let present_normal = direction(end - middle).and_then(|lower| normal(upper, lower));
    let hinge = present_normal.unwrap_or_else(|| match pole_normal {
        Some(normal) => arc(wanted, upper, normal) * normal,
        None => normal(upper, wanted).unwrap_or_else(|| upper.any_orthonormal_vector()),
    });
    let new_hinge = pole_normal.unwrap_or_else(|| arc(line, wanted, hinge) * hinge);

    // The law of cosines, in `f64` because it cancels badly near full stretch.
    let [a, b, c] = [middle, end - middle, goal].map(|side| side.as_dvec3().length());
    let cosine = (a * a + c * c - b * b) / (2.0 * a * c).max(f64::MIN_POSITIVE);
    let angle = libm::acos(cosine.clamp(-1.0, 1.0)) as f32;
    let new_upper = Quat::from_axis_angle(direction(new_hinge)?, -angle) * wanted;

    let bend = arc(upper, new_upper, hinge);
    let twist =
        libm::atan2f((bend * hinge).cross(new_hinge).dot(new_upper), (bend * hinge).dot(new_hinge));
    Some(Quat::from_axis_angle(direction(new_upper)?, twist) * bend)
}

/// In `f64`, so that no finite vector is too long or too short to have one.
fn direction(vector: Vec3) -> Option<Vec3> {
    vector.as_dvec3().try_normalize().map(|own| own.as_vec3())
}

/// The unit normal of the plane of two unit vectors, if they span one.
fn normal(a: Vec3, b: Vec3) -> Option<Vec3> {
    let normal = a.as_dvec3().cross(b.as_dvec3()).as_vec3();
    (normal.length() > STRAIGHT).then(|| normal.normalize())
}

/// The shortest turn between two unit vectors. If they are opposite, it is about `axis`.
///
/// `Quat::from_rotation_arc` rounds off angles below a milliradian, which a planted foot shows.
fn arc(from: Vec3, to: Vec3, axis: Vec3) -> Quat {
    let (across, along) = (from.as_dvec3().cross(to.as_dvec3()).as_vec3(), from.dot(to));
    let opposite = along < 0.0 && across.length() < STRAIGHT / 10.0;
    let axis = direction(if opposite { axis } else { across });
    axis.map_or(Quat::IDENTITY, |axis| {
        Quat::from_axis_angle(axis, libm::atan2f(across.length(), along))
    })
}
