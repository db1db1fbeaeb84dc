//! Lights, and the light and colour that surround a scene.

use bevy::prelude::*;
pub use chrysalis_core::level::LightKind;

/// A light at the entity's position. Spot and directional lights shine along its forward axis.
///
/// Colours are display-encoded, and may exceed 1.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Light {
    /// Point, directional or spot.
    pub kind: LightKind,
    /// Multiplies a pass's diffuse colour. White by default.
    pub diffuse: Color,
    /// Multiplies a pass's specular colour. Black by default.
    pub specular: Color,
    /// The distance at which a point or spot light ends. 1000 by default.
    pub range: f32,
    /// At distance `d` the light is divided by `x + y d + z d²`, if that is above 1.
    pub attenuation: Vec3,
    /// The full angle of a spot light's cone, in radians.
    pub cone: f32,
    /// Inside its cone a spot light is multiplied by the cosine to its axis, to this power.
    pub falloff: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self::from(&chrysalis_core::level::Light::default())
    }
}

impl From<&chrysalis_core::level::Light> for Light {
    fn from(light: &chrysalis_core::level::Light) -> Self {
        Self {
            kind: light.kind,
            diffuse: Color::srgb_from_array(light.diffuse.into()),
            specular: Color::srgb_from_array(light.specular.into()),
            range: light.range,
            attenuation: light.attenuation,
            cone: light.cone.to_radians(),
            falloff: light.falloff,
        }
    }
}

impl Light {
    /// Shines in all directions.
    pub fn point(color: impl Into<Color>) -> Self {
        Self { diffuse: color.into(), ..default() }
    }

    /// Shines on everything from one direction.
    pub fn directional(color: impl Into<Color>) -> Self {
        Self { kind: LightKind::Directional, ..Self::point(color) }
    }

    /// Shines in a cone whose full angle is `cone` radians.
    pub fn spot(color: impl Into<Color>, cone: f32) -> Self {
        Self { kind: LightKind::Spot, cone, ..Self::point(color) }
    }

    /// Sets [`specular`](Self::specular).
    #[must_use]
    pub fn with_specular(self, color: impl Into<Color>) -> Self {
        Self { specular: color.into(), ..self }
    }

    /// Sets [`range`](Self::range).
    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Sets [`attenuation`](Self::attenuation).
    #[must_use]
    pub fn with_attenuation(self, constant: f32, linear: f32, quadratic: f32) -> Self {
        Self { attenuation: Vec3::new(constant, linear, quadratic), ..self }
    }
}

/// What surrounds the scene. A level sets it as it spawns.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// Multiplies the ambient colour of every lit pass. Black by default.
    pub ambient: Color,
    /// What a [`View`](crate::View) shows where nothing is drawn. Black by default.
    pub background: Color,
}

impl Environment {
    /// Both colours at once.
    pub fn new(ambient: impl Into<Color>, background: impl Into<Color>) -> Self {
        Self { ambient: ambient.into(), background: background.into() }
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self::new(Color::BLACK, Color::BLACK)
    }
}

/// A colour as the shading works with it.
pub(crate) fn encoded(color: Color) -> Vec3 {
    color.to_srgba().to_vec3()
}
