//! Makes the variant of the shader that a pass needs.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;

use bevy::prelude::*;
use chrysalis_core::material::{
    Address, ColorMode, ColorOp, Compare, Filter, MAX_TEXTURE_UNITS, Mapping, Pass, TextureUnit,
    Tracking,
};
use naga_oil::compose::{Composer, NagaModuleDescriptor, ShaderDefValue};

use super::blend::Blending;
use crate::{Look, Variant};

/// What the shader does for one texture unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Unit {
    mapping: Mapping,
    mode: ColorMode,
    alpha: bool,
    border: [bool; 2],
    smooth: bool,
}

impl Unit {
    fn new(unit: &TextureUnit) -> Self {
        let mapping = unit.resolved_mapping();
        let ColorOp { mode, alpha, .. } = unit.resolved_op();
        let border = unit.address.map(|address| address == Address::Border && !unit.cubic);
        Self {
            mapping,
            mode,
            alpha,
            border,
            smooth: border != [false; 2] && unit.mag_filter == Filter::Linear,
        }
    }

    pub(super) fn is_cube(self) -> bool {
        matches!(self.mapping, Mapping::Reflection | Mapping::Sky)
    }

    fn declaration(self, index: usize) -> String {
        let (kind, binding) = (if self.is_cube() { "cube" } else { "2d" }, 1 + 2 * index);
        format!(
            "@group(1) @binding({binding}) var unit{index}_texture: texture_{kind}<f32>;\n\
             @group(1) @binding({}) var unit{index}_sampler: sampler;\n",
            binding + 1
        )
    }

    fn statements(self, index: usize, look: Look) -> String {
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

/// All of a pass that changes its shader. Nothing that a user wrote reaches the source as text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Features {
    look: Look,
    lit: bool,
    specular: bool,
    tracking: Tracking,
    fog: bool,
    alpha_test: Compare,
    source_fix: bool,
    /// Whether neither the device's blending nor its coverage reads the alpha.
    solid: bool,
    pub(super) difference: bool,
    pub(super) units: [Option<Unit>; MAX_TEXTURE_UNITS],
}

impl Features {
    pub(super) fn new(pass: &Pass, blending: &Blending, look: Look) -> Self {
        Self {
            look,
            lit: pass.lighting,
            specular: pass.lighting
                && (pass.tracking.specular || pass.specular.xyz() != Vec3::ZERO),
            tracking: pass.tracking,
            fog: pass.fog.is_some(),
            alpha_test: pass.alpha_test.resolved().0,
            source_fix: blending.source_fix.is_some(),
            solid: blending.state.is_none() && !pass.alpha_to_coverage,
            difference: blending.difference,
            units: core::array::from_fn(|index| pass.texture_units.get(index).map(Unit::new)),
        }
    }

    /// `linear` is for a target that holds linear light.
    pub(super) fn compile(
        &self,
        device: &wgpu::Device,
        linear: bool,
        variant: Variant,
    ) -> wgpu::ShaderModule {
        let units = || self.units.iter().flatten().enumerate();
        let maps = |mapping| units().any(|(_, unit)| unit.mapping == mapping);
        let (psp, cubes) = (self.look == Look::Psp, units().any(|(_, unit)| unit.is_cube()));
        let per_pixel = self.lit && !psp;
        let Tracking { ambient, diffuse, specular, .. } = self.tracking;
        let switches = [
            ("PSP", psp),
            ("SKINNED", variant.skinned),
            ("MORPHED", variant.morphed),
            ("LIT", self.lit),
            ("LIT_PER_PIXEL", per_pixel),
            ("SPECULAR", self.specular),
            ("TRACK_AMBIENT", ambient),
            ("TRACK_DIFFUSE", diffuse),
            ("TRACK_SPECULAR", specular),
            ("FOG", self.fog),
            ("ALPHA_TEST", self.alpha_test != Compare::Always),
            ("SOURCE_FIX", self.source_fix),
            ("DIFFERENCE", self.difference),
            ("LINEAR_TARGET", linear),
            ("FULL_ALPHA", linear && self.solid),
            ("VARY_COLOR", !per_pixel || ambient || diffuse || specular),
            ("VARY_UV", maps(Mapping::Uv)),
            ("VARY_NORMAL", per_pixel || maps(Mapping::Spherical) || maps(Mapping::Reflection)),
            ("VARY_POSITION", per_pixel || cubes),
        ];
        let keep = match self.alpha_test {
            Compare::Never => "false",
            Compare::Less => "alpha < reference",
            Compare::Equal => "alpha == reference",
            Compare::LessEqual => "alpha <= reference",
            Compare::Greater => "alpha > reference",
            Compare::NotEqual => "alpha != reference",
            Compare::GreaterEqual => "alpha >= reference",
            Compare::Always => "true",
        };
        let declarations: String = units().map(|(index, unit)| unit.declaration(index)).collect();
        let statements: String =
            units().map(|(index, unit)| unit.statements(index, self.look)).collect();
        let source = format!(
            "{SOURCE}{declarations}\
             fn passes_alpha_test(alpha: f32, reference: f32) -> bool {{ return {keep}; }}\n\
             fn apply_textures(in: Varyings, base: vec4<f32>) -> vec4<f32> {{\n\
             var color = base;\n{statements}return color;\n}}\n"
        );
        compile(device, &source, &switches)
    }
}

const SOURCE: &str = concat!(
    include_str!("shaders/encoding.wgsl"),
    include_str!("shaders/bindings.wgsl"),
    include_str!("shaders/lighting.wgsl"),
    include_str!("shaders/mapping.wgsl"),
    include_str!("shaders/deform.wgsl"),
    include_str!("shaders/model.wgsl"),
);

pub(super) fn compile(
    device: &wgpu::Device,
    source: &str,
    switches: &[(&str, bool)],
) -> wgpu::ShaderModule {
    let on = switches.iter().filter(|(_, on)| *on);
    let mut composer = Composer::non_validating();
    let module = composer
        .make_naga_module(NagaModuleDescriptor {
            source,
            file_path: "chrysalis.wgsl",
            shader_defs: on.map(|&(name, _)| (name.into(), ShaderDefValue::Bool(true))).collect(),
            ..default()
        })
        .unwrap_or_else(|error| {
            panic!("a built-in shader is invalid: {}", error.emit_to_string(&composer))
        });
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("chrysalis"),
        source: wgpu::ShaderSource::Naga(Cow::Owned(module)),
    })
}
