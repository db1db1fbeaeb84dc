//! Bounding spheres against what a view can see.

use bevy::math::{Affine3A, Mat4, Vec3A, Vec4, Vec4Swizzles};
use chrysalis_core::float::sqrt;

/// The four side planes, with one plane in each lane, and the range of depth.
pub struct Frustum {
    sides: [Vec4; 4],
    near: Vec4,
    far: Vec4,
}

impl Frustum {
    /// `far` is a distance, since Bevy's perspective projection has no far plane.
    pub(crate) fn new(clip_from_view: Mat4, view_from_world: Mat4, far: f32) -> Self {
        let clip = clip_from_view * view_from_world;
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip.row(row));
        let unit = |plane: Vec4| plane / plane.xyz().length();
        let sides = Mat4::from_cols(unit(w + x), unit(w - x), unit(w + y), unit(w - y)).transpose();
        Self {
            sides: [sides.x_axis, sides.y_axis, sides.z_axis, sides.w_axis],
            near: unit(w - z),
            far: unit(view_from_world.row(2) + Vec4::new(0.0, 0.0, 0.0, far)),
        }
    }

    /// Whether any of a sphere, given as centre and radius, may be inside.
    #[inline]
    pub fn touches(&self, sphere: Vec4) -> bool {
        let [x, y, z, w] = self.sides;
        let distances = x * sphere.xxxx() + y * sphere.yyyy() + z * sphere.zzzz() + w;
        let centre = sphere.with_w(1.0);
        distances.cmpge(-sphere.wwww()).all()
            && self.near.dot(centre) >= -sphere.w
            && self.far.dot(centre) >= -sphere.w
    }
}

/// Whether two spheres, each a centre and a radius, have a point in common.
#[inline]
pub fn overlap(a: Vec4, b: Vec4) -> bool {
    a.xyz().distance_squared(b.xyz()) <= (a.w + b.w) * (a.w + b.w)
}

/// A sphere that holds a transformed one, also under shear.
pub(crate) fn transform_sphere(transform: &Affine3A, sphere: Vec4) -> Vec4 {
    let m = transform.matrix3;
    let lengths =
        Vec3A::new(m.x_axis.length_squared(), m.y_axis.length_squared(), m.z_axis.length_squared());
    let [xy, yz, zx] =
        [m.x_axis.dot(m.y_axis), m.y_axis.dot(m.z_axis), m.z_axis.dot(m.x_axis)].map(f32::abs);
    // Gershgorin's bound on the largest eigenvalue of MᵀM. It is exact without shear.
    let stretch = (lengths + Vec3A::new(xy + zx, xy + yz, yz + zx)).max_element();
    transform.transform_point3(sphere.xyz()).extend(sphere.w * sqrt(stretch))
}
