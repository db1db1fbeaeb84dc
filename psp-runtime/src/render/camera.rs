//! A view as the GE has it, and the space in which the GE can be trusted with a triangle.
//!
//! The GE cuts triangles only at the near plane. One with a corner outside its square of 4096 pixels
//! is dropped whole. The *guard* is a frustum well inside that square.

use bevy::math::{Affine3A, Mat4, Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};
use chrysalis_core::psp::{GUARD_BAND, NEAR_MARGIN};
use chrysalis_render::{Lens, View};

use crate::ge::command::as_received;

/// The four sides and the near plane.
pub const PLANES: usize = 5;

/// A bit for each plane of the guard that a point is outside, and above those one for each of the view.
pub type Outside = u16;
pub const OUTSIDE_GUARD: Outside = (1 << PLANES) - 1;

/// What has to be done with the primitives inside a sphere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Unseen,
    /// The GE will draw all that can be seen.
    Safe,
    Doubtful,
}

pub struct Camera {
    /// Without scale.
    pub view_from_world: Affine3A,
    /// As the GE receives it.
    pub projection: Mat4,
    pub perspective: bool,
    /// In view space, facing inward, of unit length.
    pub guard: [Vec4; PLANES],
    seen: [Vec4; PLANES],
    near: f32,
    /// From a point in view at depth `d`, the guard's sides are at least `x * d + y` away.
    leeway: Vec2,
    /// At depth `d`, what is seen is within `[0] * |d| + [1]` of the axis, across and up.
    spread: [Vec2; 2],
    /// The rows of the projection for `x`, `y` and `w`.
    rows: [Vec4; 3],
    /// How many times as wide and as high as the view the guard is.
    reach: Vec2,
}

/// A box in view space, close before the eye.
#[derive(Clone, Copy)]
pub struct Zone {
    depth: f32,
    half_size: Vec3,
}

impl Zone {
    /// Whether it may have a point within `margin` of this one.
    #[inline(always)]
    pub fn is_near(&self, point: Vec3, margin: f32) -> bool {
        (point.z + self.depth).abs() <= self.half_size.z + margin
            && point.y.abs() <= self.half_size.y + margin
            && point.x.abs() <= self.half_size.x + margin
    }
}

impl Camera {
    /// `size` is the viewport's, and `spheres` hold all that is drawn, in world space.
    pub fn new(
        view: &View,
        transform: &Affine3A,
        size: Vec2,
        spheres: impl Iterator<Item = Vec4>,
    ) -> Self {
        let axes = transform.matrix3;
        let scale = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let view_from_world = Affine3A::from_scale(scale) * transform.inverse();
        let perspective = matches!(view.lens, Lens::Perspective { .. });

        // 16 bits of depth go furthest when the near plane is just short of the nearest thing.
        let mut near = view.near;
        if perspective {
            let nearest = spheres.map(|sphere| depth_of(&view_from_world, sphere) - sphere.w);
            let nearest = nearest.fold(f32::MAX, |a, b| if b < a { b } else { a }) / scale.z;
            near = near.max((0.95 * nearest).min(0.5 * view.far).min(1e9));
        }
        let reversed = view.with_range(near, view.far).clip_from_view(size.x / size.y);
        let to_ge = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::Z * -2.0, Vec4::Z + Vec4::W);
        let projection = to_ge * reversed * Mat4::from_scale(scale.recip());
        let projection = Mat4::from_cols_array(&projection.to_cols_array().map(as_received));

        let near = (near + near.abs() * (NEAR_MARGIN - 1.0)) * scale.z;
        let [x, y, w] = [0, 1, 3].map(|row| projection.row(row));
        let frustum = |reach: Vec2| {
            let sides = [w * reach.x + x, w * reach.x - x, w * reach.y + y, w * reach.y - y];
            let [a, b, c, d] = sides.map(|plane| plane / plane.xyz().length());
            [a, b, c, d, Vec4::new(0.0, 0.0, -1.0, -near)]
        };
        let reach = GUARD_BAND / (size / 2.0);
        let gap = |row: Vec4, reach: f32| {
            let steepest = (w * reach + row).xyz().length().max((w * reach - row).xyz().length());
            (reach - 1.0) / steepest
        };
        let leeway = Vec2::new(-w.z, w.w) * gap(x, reach.x).min(gap(y, reach.y));
        let (guard, seen) = (frustum(reach), frustum(Vec2::ONE));
        let zoom = Vec2::new(x.x, y.y).abs();
        let spread = [2, 3].map(|at| (Vec2::new(x[at], y[at]).abs() + w[at].abs()) / zoom);
        Self {
            view_from_world,
            projection,
            perspective,
            guard,
            seen,
            near,
            leeway,
            spread,
            rows: [x, y, w],
            reach,
        }
    }

    /// The depth of the centre of a sphere in world space.
    #[inline]
    pub fn depth(&self, sphere: Vec4) -> f32 {
        depth_of(&self.view_from_world, sphere)
    }

    /// Whether no primitive that is nowhere nearer than `nearest`, and has no edge longer than
    /// `edge`, can reach from inside the view to outside the guard.
    #[inline]
    pub fn is_harmless(&self, nearest: f32, edge: f32) -> bool {
        nearest > self.near && edge <= self.leeway.x * nearest + self.leeway.y
    }

    /// Holds all that is seen of any primitive that has no edge longer than `edge`, and yet leaves the guard.
    #[inline]
    pub fn danger(&self, edge: f32) -> Zone {
        // Without perspective this divides by 0, and the zone is either thin or endless.
        let sideways = (edge - self.leeway.y) / self.leeway.x.abs();
        let far = if sideways > self.near + edge { sideways } else { self.near + edge };
        let far = if far < 1e18 { far } else { 1e18 };
        let widest = self.spread[0] * far.abs() + self.spread[1];
        Zone { depth: (self.near + far) / 2.0, half_size: widest.extend((far - self.near) / 2.0) }
    }

    /// For a sphere in view space, and the longest edge inside it.
    pub fn judge(&self, center: Vec3A, radius: f32, edge: f32) -> Verdict {
        let point = center.extend(1.0);
        if self.seen.iter().any(|plane| plane.dot(point) < -radius) {
            Verdict::Unseen
        } else if self.is_harmless(-center.z - radius, edge)
            || self.guard.iter().all(|plane| plane.dot(point) >= radius)
        {
            Verdict::Safe
        } else {
            Verdict::Doubtful
        }
    }

    /// For a point in view space.
    #[inline(always)]
    pub fn outside(&self, point: Vec3) -> Outside {
        let [x, y, w] = &self.rows;
        let (x, y) = (x.x * point.x + x.z * point.z + x.w, y.y * point.y + y.z * point.z + y.w);
        let w = w.z * point.z + w.w;
        let sides =
            |at: f32, limit: f32| Outside::from(at < -limit) | Outside::from(at > limit) << 1;
        let seen = sides(x, w) | sides(y, w) << 2 | Outside::from(-point.z < self.near) << 4;
        if seen == 0 {
            return 0;
        }
        seen << PLANES
            | seen & 1 << 4
            | sides(x, w * self.reach.x)
            | sides(y, w * self.reach.y) << 2
    }
}

#[inline(always)]
pub fn distance(plane: Vec4, point: Vec3) -> f32 {
    plane.xyz().dot(point) + plane.w
}

#[inline(always)]
fn depth_of(view_from_world: &Affine3A, point: Vec4) -> f32 {
    let axes = &view_from_world.matrix3;
    let z = axes.x_axis.z * point.x + axes.y_axis.z * point.y + axes.z_axis.z * point.z;
    -(z + view_from_world.translation.z)
}
