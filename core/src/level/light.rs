//! A level's lights.

use alloc::string::String;

use glam::Vec3;

/// Twice the angle whose cosine is 0.78, which is ChrisslyEngine's spot value.
const DEFAULT_CONE: f32 = 77.478_85;

/// A light, in the level's space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// In NFC.
    pub name: Option<String>,
    /// A point light by default.
    pub kind: LightKind,
    /// A directional light ignores it.
    pub position: Vec3,
    /// The way that it shines, of unit length. +Z by default.
    pub direction: Vec3,
    /// White by default.
    pub diffuse: Vec3,
    /// Black by default, so without highlights.
    pub specular: Vec3,
    /// The distance at which it ends. 1000 by default.
    pub range: f32,
    /// The constant, linear and quadratic terms, none below 0. (1, 0, 0) by default.
    pub attenuation: Vec3,
    /// A spot's full angle in degrees, above 0 and at most 180. About 77.5 by default.
    pub cone: f32,
    /// The exponent by which a spot dims away from its axis. 1 by default.
    pub falloff: f32,
    /// Off by default.
    pub cast_shadows: bool,
    /// Whether it is said to stay as it is. `None`, the default, leaves that to what it does.
    pub is_static: Option<bool>,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            name: None,
            kind: LightKind::Point,
            position: Vec3::ZERO,
            direction: Vec3::Z,
            diffuse: Vec3::ONE,
            specular: Vec3::ZERO,
            range: 1000.0,
            attenuation: Vec3::X,
            cone: DEFAULT_CONE,
            falloff: 1.0,
            cast_shadows: false,
            is_static: None,
        }
    }
}

impl Light {
    /// A light of this kind with default settings.
    pub fn new(kind: LightKind) -> Self {
        Self { kind, ..Self::default() }
    }
}

/// The shape of a [`Light`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LightKind {
    /// From a position, every way.
    #[default]
    Point,
    /// One way, everywhere.
    Directional,
    /// From a position, within a cone.
    Spot,
}
