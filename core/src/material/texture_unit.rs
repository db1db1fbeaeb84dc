//! One texture of a pass, and how it is applied.

use alloc::string::String;

use glam::{Affine2, Mat2, Vec2};

use crate::path;

/// A texture, how it is sampled, and how it combines with the colour so far.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureUnit {
    /// A path from the asset root. For a cube map, the base path of its six faces.
    pub texture: String,
    /// Whether it is a cube map.
    pub cubic: bool,
    /// Whether `texture` is no path, but the name of a texture that a view draws into.
    pub rendered: bool,
    /// Whether its colour counts as light that the surface gives off, which blooms.
    pub emissive: bool,
    /// `None` if it is not stated. Draw with [`resolved_op`](Self::resolved_op).
    pub color_op: Option<ColorOp>,
    /// Where the texture is made smaller. Linear by default.
    pub min_filter: Filter,
    /// Where the texture is made larger. Linear by default.
    pub mag_filter: Filter,
    /// Between mip levels. Point by default.
    pub mip_filter: Filter,
    /// For u and for v.
    pub address: [Address; 2],
    /// Added to the coordinates, after `scale`.
    pub scroll: Vec2,
    /// Multiplies the coordinates.
    pub scale: Vec2,
    /// Added to `scroll` each second.
    pub scroll_speed: Vec2,
    /// Degrees by which the picture is turned anticlockwise about (0.5, 0.5), before `scale`.
    pub rotation: f32,
    /// Whole turns that are added to `rotation` each second.
    pub rotation_speed: f32,
    /// As it is stated. Draw with [`resolved_mapping`](Self::resolved_mapping).
    pub mapping: Mapping,
}

impl Default for TextureUnit {
    fn default() -> Self {
        Self {
            texture: String::new(),
            cubic: false,
            rendered: false,
            emissive: false,
            color_op: None,
            min_filter: Filter::Linear,
            mag_filter: Filter::Linear,
            mip_filter: Filter::Point,
            address: [Address::Repeat; 2],
            scroll: Vec2::ZERO,
            scale: Vec2::ONE,
            scroll_speed: Vec2::ZERO,
            rotation: 0.0,
            rotation_speed: 0.0,
            mapping: Mapping::Uv,
        }
    }
}

impl TextureUnit {
    /// A flat texture with default settings. A valid path is [cleaned](path::clean).
    pub fn new(path: impl Into<String>) -> Self {
        Self { texture: path::clean_or_keep(path.into()), ..Self::default() }
    }

    /// A cube map with default settings, which is drawn as a reflection.
    pub fn cubic(path: impl Into<String>) -> Self {
        Self { cubic: true, ..Self::new(path) }
    }

    /// The texture that a view draws into under this name, with default settings.
    pub fn rendered(name: impl Into<String>) -> Self {
        Self { texture: name.into(), rendered: true, ..Self::default() }
    }

    /// From a vertex's coordinates to those that are sampled, at a time.
    #[doc(hidden)]
    pub fn transform(&self, seconds: f64) -> Affine2 {
        // Kept small, so that it is as exact after hours. A mirrored texture repeats after 2.
        let travelled = |speed: f32| match speed {
            0.0 => 0.0,
            _ => libm::fmod(f64::from(speed) * seconds, 2.0) as f32,
        };
        let moved = Vec2::from(self.scroll_speed.to_array().map(travelled));
        let placed =
            Affine2::from_mat2_translation(Mat2::from_diagonal(self.scale), self.scroll + moved);
        let turns = self.rotation / 360.0 + travelled(self.rotation_speed);
        if turns == 0.0 {
            return placed;
        }
        let (turn, middle) = (Mat2::from_angle(-turns * core::f32::consts::TAU), Vec2::splat(0.5));
        placed * Affine2::from_mat2_translation(turn, middle - turn * middle)
    }

    pub(super) fn is_animated(&self) -> bool {
        self.scroll_speed != Vec2::ZERO || self.rotation_speed != 0.0
    }

    /// The operation to draw with: `modulate alpha` if none is stated.
    pub fn resolved_op(&self) -> ColorOp {
        self.color_op.unwrap_or(ColorOp { mode: ColorMode::Modulate, alpha: true })
    }

    /// The mapping to draw with: `Reflection` or `Sky` for a cube map, and one of the other two for
    /// a flat texture.
    pub fn resolved_mapping(&self) -> Mapping {
        match (self.cubic && !self.rendered, self.mapping) {
            (true, Mapping::Sky) => Mapping::Sky,
            (true, _) => Mapping::Reflection,
            (false, Mapping::Spherical) => Mapping::Spherical,
            (false, _) => Mapping::Uv,
        }
    }
}

/// How a texture combines with the colour so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColorOp {
    /// The formula.
    pub mode: ColorMode,
    /// Whether the texture's alpha takes part.
    pub alpha: bool,
}

/// The formula of a [`ColorOp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ColorMode {
    /// The texture alone.
    Replace,
    /// The product of the two.
    Modulate,
    /// The sum of the two.
    Add,
    /// The colour so far, times 1 minus the texture.
    AlphaBlend,
    /// The texture laid over the colour so far.
    Decal,
}

/// How texels, or mip levels, are sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Filter {
    /// As a mip filter, only the base level is used. Otherwise the same as `Point`.
    None,
    /// The nearest one.
    Point,
    /// A mix of the nearest ones.
    Linear,
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Address {
    /// Itself again.
    #[default]
    Repeat,
    /// Itself again, flipped every other time.
    Mirror,
    /// Its edge.
    Clamp,
    /// White.
    Border,
}

/// Where a texture's coordinates come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mapping {
    /// The vertices.
    #[default]
    Uv,
    /// The normal in view space.
    Spherical,
    /// For a cube map: the view direction, mirrored in the surface.
    Reflection,
    /// For a cube map: the view direction.
    Sky,
}
