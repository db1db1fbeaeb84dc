//! Reads directions and orientations, which are kept at unit length.

use glam::{Quat, Vec3, Vec4};

use crate::text::Reader;

/// How far from 1 the squared length of a unit vector is after rounding, with room to spare.
const ROUNDING: f64 = 1e-6;

pub fn direction(reader: &mut Reader) -> Option<Vec3> {
    let direction = unit(reader.vector()?.extend(0.0));
    reader.require(direction.is_some(), "x y z that are not all 0");
    direction.map(Vec4::truncate)
}

pub fn orientation(reader: &mut Reader) -> Option<Quat> {
    let orientation = unit(Vec4::from_array(reader.array("a quaternion, x y z w")?));
    reader.require(orientation.is_some(), "x y z w that are not all 0; `0 0 0 1` is no rotation");
    orientation.map(Quat::from_vec4)
}

/// The orientation that turns -Z to `forward` and keeps +Y up. Looking straight down, -Z is up.
pub fn facing(forward: Vec3) -> Quat {
    let level = libm::hypotf(forward.x, forward.z);
    let yaw = if level == 0.0 { 0.0 } else { libm::atan2f(-forward.x, -forward.z) };
    let turned = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(libm::atan2f(forward.y, level));
    unit(turned.into()).map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// Leaves a unit vector exactly as it is, so that a file can be saved again and again.
fn unit(vector: Vec4) -> Option<Vec4> {
    // No square of an `f32` overflows or vanishes in an `f64`.
    let squared = vector.as_dvec4().length_squared();
    if (squared - 1.0).abs() <= ROUNDING {
        return Some(vector);
    }
    (squared > 0.0).then(|| (vector.as_dvec4() / libm::sqrt(squared)).as_vec4())
}
