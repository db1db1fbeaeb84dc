//! Assertions that allow for rounding.

use glam::{Affine3A, Quat, Vec3};

#[track_caller]
pub fn assert_near(found: impl Into<Vec3>, wanted: impl Into<Vec3>) {
    let (found, wanted) = (found.into(), wanted.into());
    assert!(found.abs_diff_eq(wanted, 1e-4), "{found} is not {wanted}");
}

#[track_caller]
pub fn assert_same_turn(found: Quat, wanted: Quat) {
    let same = found.abs_diff_eq(wanted, 1e-4) || found.abs_diff_eq(-wanted, 1e-4);
    assert!(same, "{found} is not {wanted}");
}

/// The tolerance is relative to the largest entry, or to 1.
#[track_caller]
pub fn assert_same_matrix(found: Affine3A, wanted: Affine3A, tolerance: f32) {
    let size = wanted.to_cols_array().map(f32::abs).into_iter().fold(1.0, f32::max);
    assert!(found.abs_diff_eq(wanted, tolerance * size), "{found} is not {wanted}");
}
