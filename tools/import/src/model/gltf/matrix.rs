//! Takes a node's matrix apart.

use glam::{DMat3, DQuat, DVec3, Mat4, Quat};

use crate::scene::Transform;

/// The cosine between two axes that is put down to a matrix written with few digits.
const SQUARE: f64 = 1e-4;
/// Jacobi's method doubles its correct digits with each sweep.
const SWEEPS: usize = 6;

/// A transform, and if there is shear a rotation that comes before it. Together they are the matrix.
pub fn decompose(matrix: Mat4) -> (Transform, Option<Quat>) {
    let mut axes = DMat3::from_mat4(matrix.as_dmat4());
    let pairs = [(0, 1, DVec3::Z), (1, 2, DVec3::X), (2, 0, DVec3::Y)];
    let cosine = |a, b| axes.col(a).normalize_or_zero().dot(axes.col(b).normalize_or_zero());
    let sheared = pairs.iter().any(|&(a, b, _)| cosine(a, b).abs() > SQUARE);
    let before = sheared.then(|| {
        // A singular value decomposition: each turn makes two of the axes perpendicular.
        let mut turned = DQuat::IDENTITY;
        for &(a, b, about) in pairs.iter().cycle().take(3 * SWEEPS) {
            let (a, b) = (axes.col(a), axes.col(b));
            // The smallest such turn, since a larger one swaps the axes, and a pair could be missed.
            let tangent = 2.0 * a.dot(b) / (a.length_squared() - b.length_squared());
            let angle = if tangent.is_nan() { 0.0 } else { 0.5 * tangent.atan() };
            let turn = DQuat::from_axis_angle(about, angle);
            (axes, turned) = (axes * DMat3::from_quat(turn), turned * turn);
        }
        turned.inverse().normalize().as_quat()
    });
    let frame = frame(axes);
    let scale = DVec3::from_array([0, 1, 2].map(|axis| frame.col(axis).dot(axes.col(axis))));
    let transform = Transform {
        translation: matrix.w_axis.truncate(),
        rotation: DQuat::from_mat3(&frame).normalize().as_quat(),
        scale: scale.clamp(DVec3::splat(f32::MIN.into()), DVec3::splat(f32::MAX.into())).as_vec3(),
    };
    (transform, before)
}

/// A rotation along perpendicular axes, any of which may be mirrored or of no length.
fn frame(axes: DMat3) -> DMat3 {
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| axes.col(b).length().total_cmp(&axes.col(a).length()));
    let [long, middle, short] = order;
    let mut frame = DMat3::IDENTITY;
    let first = axes.col(long).normalize_or(DVec3::X);
    let across = first.cross(axes.col(middle).normalize_or_zero());
    let second = if across.length() > 0.5 {
        across.cross(first).normalize()
    } else {
        first.any_orthonormal_vector()
    };
    (*frame.col_mut(long), *frame.col_mut(middle)) = (first, second);
    *frame.col_mut(short) = frame.col((short + 1) % 3).cross(frame.col((short + 2) % 3));
    frame
}
