//! From ufbx's doubles to our floats.

use chrysalis_core::{Diagnostic, Place};
use glam::{Affine3A, DQuat, Quat, Vec3};

pub fn vector(value: ufbx::Vec3) -> Vec3 {
    Vec3::new(value.x as f32, value.y as f32, value.z as f32)
}

/// Of unit length, or else not finite.
pub fn rotation(value: ufbx::Quat) -> Quat {
    let value = DQuat::from_xyzw(value.x, value.y, value.z, value.w);
    (value / value.length()).as_quat()
}

pub fn affine(m: &ufbx::Matrix) -> Affine3A {
    let columns =
        [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine3A::from_cols_array(&columns.map(|value| value as f32))
}

/// The nearest number from 0 to 1, and 0 for what is not a number.
pub fn fraction(value: f64) -> f32 {
    if value > 0.0 { value.min(1.0) as f32 } else { 0.0 }
}

pub fn finite_or(value: f64, fallback: f32) -> f32 {
    Some(value as f32).filter(|value| value.is_finite()).unwrap_or(fallback)
}

pub fn require_finite(finite: bool, what: &str, name: &str) -> Result<(), Diagnostic> {
    if finite {
        return Ok(());
    }
    Err(Diagnostic::error(
        "not-finite",
        Place::File,
        format!("{what} of `{name}` is infinite or not a number"),
    ))
}
