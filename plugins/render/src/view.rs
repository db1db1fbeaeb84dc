//! The portable camera.

use bevy::math::ops;
use bevy::prelude::*;

use crate::DrawList;

/// How a [`View`] projects.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lens {
    /// Farther is smaller.
    Perspective {
        /// The vertical field of view, in radians.
        fov: f32,
    },
    /// Size does not depend on distance.
    Orthographic {
        /// How much of the world is seen from bottom to top.
        height: f32,
    },
}

/// Which platform's picture a [`View`] shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Look {
    /// The best that this platform can do.
    #[default]
    Native,
    /// What a PSP shows: 480x272, lit per vertex by 4 lights, one 16-bit texture a pass.
    Psp,
}

impl Look {
    /// The size of a PSP's screen.
    pub const PSP_SIZE: UVec2 = UVec2::new(480, 272);
}

/// What a [`View`] shows where it draws nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Background {
    /// The background of the [`Environment`](crate::Environment).
    #[default]
    Environment,
    /// A colour of its own.
    Color(Color),
    /// What views of a lower `order`, and with the same `samples`, have drawn.
    Keep,
}

impl Background {
    /// What to clear with, if anything.
    #[doc(hidden)]
    pub fn color(self, environment: &crate::Environment) -> Option<Color> {
        match self {
            Self::Environment => Some(environment.background),
            Self::Color(color) => Some(color),
            Self::Keep => None,
        }
    }
}

/// A camera that looks along the entity's forward axis, and gives the same colours everywhere.
///
/// On desktop it brings a `Camera3d`, and overwrites that camera's projection, viewport, order,
/// clear colour and `Msaa`. Add a `RenderTarget` to draw into an image.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, DrawList)]
#[non_exhaustive]
pub struct View {
    /// 45 degrees of perspective by default. The width follows the viewport.
    pub lens: Lens,
    /// The nearest distance that is drawn. 0.1 by default.
    pub near: f32,
    /// The farthest distance that is drawn. 1000 by default.
    pub far: f32,
    /// Moves the frame without turning it: 1 is half its width to the right, or half its height up.
    pub oblique: Vec2,
    /// The part of the target that it fills, from (0, 0) at the top left to (1, 1).
    pub viewport: Rect,
    /// A view of a higher order is drawn later.
    pub order: isize,
    /// Whether it is drawn at all.
    pub active: bool,
    /// What it shows where it draws nothing.
    pub background: Background,
    /// Samples a pixel, for anti-aliasing: 1, 2, 4 or 8, lowered to what the device has. 4 by default.
    pub samples: u32,
    /// Which platform's picture it shows.
    pub look: Look,
}

impl Default for View {
    fn default() -> Self {
        Self::from(&chrysalis_core::level::Camera::default())
    }
}

impl From<&chrysalis_core::level::Camera> for View {
    fn from(camera: &chrysalis_core::level::Camera) -> Self {
        Self {
            lens: match camera.orthographic {
                Some(height) => Lens::Orthographic { height },
                None => Lens::Perspective { fov: camera.fov.to_radians() },
            },
            near: camera.near,
            far: camera.far,
            oblique: Vec2::ZERO,
            viewport: Rect::new(0.0, 0.0, 1.0, 1.0),
            order: 0,
            active: true,
            background: Background::Environment,
            samples: 4,
            look: Look::Native,
        }
    }
}

impl View {
    /// A perspective view with a vertical field of `fov` radians.
    pub fn perspective(fov: f32) -> Self {
        Self { lens: Lens::Perspective { fov }, ..default() }
    }

    /// An orthographic view that sees `height` units from bottom to top.
    pub fn orthographic(height: f32) -> Self {
        Self { lens: Lens::Orthographic { height }, ..default() }
    }

    /// Sets [`near`](Self::near) and [`far`](Self::far).
    #[must_use]
    pub fn with_range(self, near: f32, far: f32) -> Self {
        Self { near, far, ..self }
    }

    /// Sets [`viewport`](Self::viewport) and [`order`](Self::order).
    #[must_use]
    pub fn with_viewport(self, viewport: Rect, order: isize) -> Self {
        Self { viewport, order, ..self }
    }

    /// Sets [`samples`](Self::samples).
    #[must_use]
    pub fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Sets [`look`](Self::look).
    #[must_use]
    pub fn with_look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// The projection for a viewport of this width over height. As in Bevy, depth runs from 1 at
    /// `near` to 0 at `far`.
    pub fn clip_from_view(&self, aspect: f32) -> Mat4 {
        let Self { near, far, .. } = *self;
        let centred = match self.lens {
            Lens::Perspective { fov } => {
                let zoom = 1.0 / ops::tan(fov / 2.0);
                // Written so that an infinite `far` gives 0.
                let slope = near / (far - near);
                Mat4::from_cols(
                    Vec4::X * (zoom / aspect),
                    Vec4::Y * zoom,
                    Vec4::new(0.0, 0.0, slope, -1.0),
                    Vec4::Z * (near * (1.0 + slope)),
                )
            }
            Lens::Orthographic { height } => {
                let half = Vec2::new(height * aspect, height) / 2.0;
                Mat4::orthographic_rh(-half.x, half.x, -half.y, half.y, far, near)
            }
        };
        Mat4::from_translation(-self.oblique.extend(0.0)) * centred
    }

    /// Whether it is drawn to a screen of this size. One with a `RenderTexture` is `offstage`.
    #[doc(hidden)]
    pub fn is_on_screen(&self, screen: UVec2, offstage: bool) -> bool {
        self.active && !offstage && !self.pixels(screen).is_empty()
    }

    /// The pixels that it fills of a target of this size. The PSP look keeps its own proportions.
    pub fn pixels(&self, target: UVec2) -> URect {
        let corner =
            |at: Vec2| (at.clamp(Vec2::ZERO, Vec2::ONE) * target.as_vec2()).round().as_uvec2();
        let area = URect::from_corners(corner(self.viewport.min), corner(self.viewport.max));
        if self.look != Look::Psp {
            return area;
        }
        let screen = Look::PSP_SIZE.as_vec2();
        let size = (screen * (area.size().as_vec2() / screen).min_element()).round().as_uvec2();
        let min = area.min + area.size().saturating_sub(size) / 2;
        URect { min, max: (min + size).min(area.max) }
    }
}
