//! A level's viewpoints.

use alloc::string::String;

use glam::{Quat, Vec3};

/// A viewpoint. It looks along its own -Z, with its own +Y up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// In NFC.
    pub name: Option<String>,
    /// In the level's space.
    pub position: Vec3,
    /// Of unit length.
    pub orientation: Quat,
    /// The vertical field of view in degrees, between 0 and 180. 45 by default.
    pub fov: f32,
    /// The nearest depth that is drawn, above 0 in perspective. 0.1 by default.
    pub near: f32,
    /// The farthest depth that is drawn, beyond `near`. 1000 by default.
    pub far: f32,
    /// The height of the view, above 0, for an orthographic camera.
    pub orthographic: Option<f32>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            name: None,
            position: Vec3::ZERO,
            orientation: Quat::IDENTITY,
            fov: 45.0,
            near: 0.1,
            far: 1000.0,
            orthographic: None,
        }
    }
}
