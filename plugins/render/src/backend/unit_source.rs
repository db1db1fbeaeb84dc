//! The WGSL that applies one texture unit.

use alloc::format;
use alloc::string::String;

use chrysalis_core::material::{Address, ColorMode, ColorOp, Filter, Mapping, TextureUnit};

use crate::Look;

/// What the shader does for one texture unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Unit {
    pub(super) mapping: Mapping,
    mode: ColorMode,
    alpha: bool,
    border: [bool; 2],
    smooth: bool,
    emissive: bool,
}

impl Unit {
    pub(super) fn new(unit: &TextureUnit) -> Self {
        let mapping = unit.resolved_mapping();
        let ColorOp { mode, alpha, .. } = unit.resolved_op();
        let border = unit.address.map(|address| address == Address::Border && !unit.cubic);
        Self {
            mapping,
            mode,
            alpha,
            border,
            emissive: unit.emissive,
            smooth: border != [false; 2] && unit.mag_filter == Filter::Linear,
        }
    }

    pub(super) fn is_cube(self) -> bool {
        matches!(self.mapping, Mapping::Reflection | Mapping::Sky)
    }

    pub(super) fn declaration(self, index: usize) -> String {
        let (kind, binding) = (if self.is_cube() { "cube" } else { "2d" }, 1 + 2 * index);
        format!(
            "@group(1) @binding({binding}) var unit{index}_texture: texture_{kind}<f32>;\n\
             @group(1) @binding({}) var unit{index}_sampler: sampler;\n",
            binding + 1
        )
    }

    /// They change `color`. `shine` multiplies a texture that is emissive.
    pub(super) fn statements(self, index: usize, look: Look) -> String {
        let at = match self.mapping {
            Mapping::Uv => format!("transform_uv(in.uv, {index}u)"),
            Mapping::Spherical => format!("transform_uv(sphere_uv(in), {index}u)"),
            Mapping::Reflection => "reflect(line_of_sight(in), unit_vector(in.normal))".into(),
            Mapping::Sky => "line_of_sight(in)".into(),
        };
        let mut texel = format!("textureSample(unit{index}_texture, unit{index}_sampler, at)");
        let size = format!("textureDimensions(unit{index}_texture)");
        if look == Look::Psp && !self.is_cube() {
            texel = format!(
                "textureSampleLevel(unit{index}_texture, unit{index}_sampler, at, ge_level(at, {size}))"
            );
        }
        if let [u, v] = self.border
            && (u || v)
        {
            texel = format!("with_border({texel}, at, {size}, vec2({u}, {v}), {})", self.smooth);
        }
        if self.emissive {
            texel = format!("{texel} * vec4(vec3(shine), 1.0)");
        }
        let rgb = match (self.mode, self.alpha) {
            (ColorMode::Replace, _) | (ColorMode::Decal, false) => "texel.rgb",
            (ColorMode::Modulate, _) => "texel.rgb * color.rgb",
            (ColorMode::Add, _) => "min(texel.rgb + color.rgb, vec3(1.0))",
            (ColorMode::AlphaBlend, _) => "color.rgb * (1.0 - texel.rgb)",
            (ColorMode::Decal, true) => "mix(color.rgb, texel.rgb, texel.a)",
        };
        let alpha = match (self.mode, self.alpha) {
            (ColorMode::Decal, _) | (_, false) => "color.a",
            (ColorMode::Replace, true) => "texel.a",
            (_, true) => "texel.a * color.a",
        };
        format!("{{ let at = {at}; let texel = {texel}; color = vec4({rgb}, {alpha}); }}\n")
    }
}
