//! Between points of the level and points of the window.

use bevy::math::{Mat4, Vec3, Vec4, Vec4Swizzles, vec2};
use bevy::prelude::Transform;
use bevy_egui::egui::{Painter, Pos2, Rect, Stroke, pos2};
use chrysalis_render::View;

#[derive(Clone, Copy)]
pub struct Sight {
    /// In egui's points, so nothing here depends on the scale factor.
    pub rect: Rect,
    pub eye: Transform,
    clip_from_view: Mat4,
    clip_from_world: Mat4,
}

impl Sight {
    pub fn new(rect: Rect, view: &View, eye: Transform) -> Self {
        let clip_from_view = view.clip_from_view(rect.width().max(1.0) / rect.height().max(1.0));
        Self {
            rect,
            eye,
            clip_from_view,
            clip_from_world: clip_from_view * eye.to_matrix().inverse(),
        }
    }

    fn clip(&self, point: Vec3) -> Vec4 {
        self.clip_from_world * point.extend(1.0)
    }

    fn on_screen(&self, clip: Vec4) -> Pos2 {
        let at = clip.xy() / clip.w * vec2(self.rect.width(), -self.rect.height()) / 2.0;
        pos2(self.rect.center().x + at.x, self.rect.center().y + at.y)
    }

    /// `None` if it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.clip(point);
        (clip.z <= clip.w).then(|| self.on_screen(clip)).filter(|at| at.is_finite())
    }

    /// An origin, and a direction of unit length.
    pub fn ray(&self, at: Pos2) -> (Vec3, Vec3) {
        let share = (at - self.rect.center()) / self.rect.size().max([1.0; 2].into()) * 2.0;
        let aside =
            vec2(share.x / self.clip_from_view.x_axis.x, -share.y / self.clip_from_view.y_axis.y);
        match self.clip_from_view.w_axis.w == 0.0 {
            true => (self.eye.translation, self.eye.rotation * aside.extend(-1.0).normalize()),
            false => (self.eye * aside.extend(0.0), *self.eye.forward()),
        }
    }

    /// The way in which a point is seen.
    pub fn towards(&self, point: Vec3) -> Vec3 {
        self.project(point).map_or(*self.eye.forward(), |at| self.ray(at).1)
    }

    /// How much of the level one point of the window covers there.
    pub fn unit(&self, point: Vec3) -> f32 {
        2.0 * self.clip(point).w / (self.clip_from_view.y_axis.y * self.rect.height().max(1.0))
    }

    pub fn line(&self, painter: &Painter, from: Vec3, to: Vec3, stroke: impl Into<Stroke>) {
        let (mut a, mut b) = (self.clip(from), self.clip(to));
        let planes =
            [Vec4::Z, Vec4::X, Vec4::NEG_X, Vec4::Y, Vec4::NEG_Y].map(|side| Vec4::W - side);
        for plane in planes {
            match (plane.dot(a), plane.dot(b)) {
                (..0.0, ..0.0) => return,
                (out @ ..0.0, inside) => a = a.lerp(b, out / (out - inside)),
                (inside, out @ ..0.0) => b = b.lerp(a, out / (out - inside)),
                _ => {}
            }
        }
        if a.is_finite() && b.is_finite() {
            painter.line_segment([self.on_screen(a), self.on_screen(b)], stroke);
        }
    }

    /// `corners` are as [`corners`](crate::scene::corners) gives them.
    pub fn cuboid(&self, painter: &Painter, corners: [Vec3; 8], stroke: impl Into<Stroke> + Copy) {
        for (from, bit) in (0..8)
            .flat_map(|from| [1, 2, 4].map(|bit| (from, bit)))
            .filter(|(from, bit)| from & bit == 0)
        {
            self.line(painter, corners[from], corners[from | bit], stroke);
        }
    }

    pub fn circle(
        &self,
        painter: &Painter,
        centre: Vec3,
        [u, v]: [Vec3; 2],
        stroke: impl Into<Stroke> + Copy,
    ) {
        ring(centre, u, v).for_each(|[from, to]| self.line(painter, from, to, stroke));
    }

    pub fn sphere(
        &self,
        painter: &Painter,
        centre: Vec3,
        radius: f32,
        stroke: impl Into<Stroke> + Copy,
    ) {
        for axis in 0..3 {
            self.circle(
                painter,
                centre,
                [1, 2].map(|step| Vec3::AXES[(axis + step) % 3] * radius),
                stroke,
            );
        }
    }
}

/// The segments of a circle with these two radii.
pub fn ring(centre: Vec3, u: Vec3, v: Vec3) -> impl Iterator<Item = [Vec3; 2]> {
    const SEGMENTS: u8 = 48;
    let at = move |step: u8| {
        let (sin, cos) = (f32::from(step) / f32::from(SEGMENTS) * std::f32::consts::TAU).sin_cos();
        centre + u * cos + v * sin
    };
    (0..SEGMENTS).map(move |step| [at(step), at(step + 1)])
}
