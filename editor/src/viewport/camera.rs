//! The editor's own camera.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::{EulerRot, Quat, Transform, Vec3};
use bevy_egui::egui::Vec2;
use chrysalis_core::level::Camera;
use chrysalis_render::View;

/// Vertical, in degrees.
pub const FOV: f32 = 50.0;
const RADIANS_A_POINT: f32 = 0.006;

#[derive(Clone, Copy, PartialEq)]
pub struct Orbit {
    /// The point that it turns about.
    pub focus: Vec3,
    pub distance: f32,
    pub is_orthographic: bool,
    yaw: f32,
    pitch: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { focus: Vec3::ZERO, distance: 12.0, is_orthographic: false, yaw: 0.6, pitch: -0.5 }
    }
}

impl Orbit {
    pub fn through(camera: &Camera) -> Self {
        let (yaw, pitch, _) = camera.orientation.to_euler(EulerRot::YXZ);
        let mut orbit = Self { yaw, pitch, ..Self::default() };
        orbit.focus = camera.position + orbit.rotation() * Vec3::NEG_Z * orbit.distance;
        orbit
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    /// What it sees from bottom to top, at the focus.
    fn height(&self) -> f32 {
        2.0 * self.distance * (FOV / 2.0).to_radians().tan()
    }

    pub fn transform(&self) -> Transform {
        let rotation = self.rotation();
        Transform::from_translation(self.focus + rotation * Vec3::Z * self.distance)
            .with_rotation(rotation)
    }

    pub fn view(&self) -> View {
        let view = if self.is_orthographic {
            View::orthographic(self.height())
        } else {
            View::perspective(FOV.to_radians())
        };
        view.with_range((self.distance / 200.0).min(0.5), (self.distance * 20.0).max(2000.0))
    }

    pub fn orbit(&mut self, points: Vec2) {
        self.yaw -= points.x * RADIANS_A_POINT;
        self.pitch = (self.pitch - points.y * RADIANS_A_POINT).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Turns where it stands.
    pub fn look(&mut self, points: Vec2) {
        let eye = self.transform().translation;
        self.orbit(points * 0.6);
        self.focus += eye - self.transform().translation;
    }

    /// By a share of the picture's height.
    pub fn pan(&mut self, share: Vec2) {
        self.focus += self.rotation() * Vec3::new(-share.x, share.y, 0.0) * self.height();
    }

    /// `way` is in its own space, but for Y, which is the level's.
    pub fn fly(&mut self, way: Vec3, seconds: f32) {
        let step = self.rotation() * way.with_y(0.0) + Vec3::Y * way.y;
        self.focus += step * seconds * self.distance.clamp(3.0, 1000.0) * 0.8;
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance * factor).clamp(0.05, 1e5);
    }

    /// Looks from the end of an axis.
    pub fn align(&mut self, from: Vec3) {
        // Adding 0 turns -0 into 0.
        (self.yaw, self.pitch) = ((from.x + 0.0).atan2(from.z + 0.0), -from.y.asin());
    }

    pub fn frame(&mut self, min: Vec3, max: Vec3) {
        let radius = Some(min.distance(max) / 2.0).filter(|&radius| radius > 1e-4).unwrap_or(1.5);
        if radius.is_finite() {
            (self.focus, self.distance) =
                (min.midpoint(max), radius / (FOV / 2.0).to_radians().sin());
            self.zoom(1.1);
        }
    }
}
