//! The source of the variant of the shader that a pass needs.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use bevy::prelude::*;
use chrysalis_core::material::{BlendFactor, Compare, MAX_TEXTURE_UNITS, Mapping, Pass, Tracking};

use super::blend::Blending;
use super::compose::{Hooks, Macros, UserSource, built_in, compose};
use super::unit_source::Unit;
use crate::{Look, Variant};

/// What a pass is drawn for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Picture,
    /// Only the light that it gives off, for the bloom.
    Glow,
    /// Only its depth, into a shadow map.
    Caster,
    /// The PSP's projected shadow, over it.
    Silhouette,
}

/// How a pass is drawn, as far as that changes its shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Usage {
    pub(super) role: Role,
    /// Whether the target holds linear light.
    pub(super) linear: bool,
    pub(super) variant: Variant,
    /// Whether it reads the maps of lamps, and of suns. Code for the other costs even unused.
    pub(super) shadow_kinds: [bool; 2],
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
    /// Whether alpha has a part in its shadow.
    pub(super) cutout: bool,
    source_fix: bool,
    /// Whether neither the device's blending nor its coverage reads the alpha.
    solid: bool,
    /// Whether it multiplies the picture, which already has the shadows.
    multiplies: bool,
    pub(super) difference: bool,
    pub(super) units: [Option<Unit>; MAX_TEXTURE_UNITS],
}

const LIBRARY: &str = concat!(
    include_str!("shaders/encoding.wgsl"),
    include_str!("shaders/bindings.wgsl"),
    include_str!("shaders/shadows.wgsl"),
    include_str!("shaders/lighting.wgsl"),
    include_str!("shaders/mapping.wgsl"),
    include_str!("shaders/deform.wgsl"),
    include_str!("shaders/model.wgsl"),
);

/// Changes with the built-in shaders.
pub(super) fn fingerprint() -> u32 {
    twox_hash::XxHash32::oneshot(0, LIBRARY.as_bytes())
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
            cutout: pass.shadow_cutout().is_some(),
            source_fix: blending.source_fix.is_some(),
            solid: blending.state.is_none() && !pass.alpha_to_coverage,
            multiplies: pass.blend.map(|blend| blend.resolved()).is_some_and(|blend| {
                blend.source == BlendFactor::DestColor || blend.destination == BlendFactor::SrcColor
            }),
            difference: blending.difference,
            units: core::array::from_fn(|index| pass.texture_units.get(index).map(Unit::new)),
        }
    }

    /// Whether it has a fragment stage in a role.
    pub(super) fn shades(&self, role: Role) -> bool {
        role != Role::Caster || self.cutout
    }

    /// The binding of a program's parameters, in the pass's group.
    fn parameter_binding(&self) -> usize {
        1 + 2 * self.units.iter().flatten().count()
    }

    pub(super) fn module(&self, usage: Usage) -> wgpu::naga::Module {
        let source =
            self.library(usage.role) + &self.entry_points(usage.role, "", Hooks::default());
        built_in(&source, self.switches(usage, false))
    }

    pub(super) fn module_with(
        &self,
        usage: Usage,
        program: &UserSource,
    ) -> Result<(wgpu::naga::Module, Hooks), chrysalis_core::Diagnostic> {
        let library = self.library(usage.role) + include_str!("shaders/automatic.wgsl");
        compose(program, &library, self.switches(usage, true), |hooks| {
            if !(hooks.vertex || hooks.fragment || hooks.emission) {
                return Err("a pass's program defines `fn fragment`, `fn vertex` or `fn emission`");
            }
            Ok(hooks.declaration(1, self.parameter_binding())
                + &self.entry_points(usage.role, "chrysalis::", hooks))
        })
    }

    fn switches(
        &self,
        Usage { role, linear, variant, shadow_kinds }: Usage,
        program: bool,
    ) -> Macros {
        let maps = |mapping| self.units.iter().flatten().any(|unit| unit.mapping == mapping);
        let (psp, picture) = (self.look == Look::Psp, role == Role::Picture);
        let (seen, receives) = (role != Role::Caster, variant.receives && picture);
        let lit_per_pixel = program || (self.lit && !psp && picture);
        let screen_space = psp && (picture || role == Role::Silhouette);
        let Tracking { ambient, diffuse, specular, .. } = self.tracking;
        let colored = !(self.lit && picture && !psp) || ambient || diffuse || specular;
        let alpha_test = if seen { self.alpha_test != Compare::Always } else { self.cutout };
        let switches = [
            ("PSP", psp),
            ("SCREEN_SPACE", screen_space),
            ("PROGRAM", program),
            ("CASTER", !seen),
            ("GLOW", role == Role::Glow),
            ("SILHOUETTE", role == Role::Silhouette),
            ("SKINNED", variant.skinned),
            ("MORPHED", variant.morphed),
            ("BILLBOARDS", variant.billboards),
            ("RECEIVES", receives),
            ("LAMP_SHADOWS", receives && shadow_kinds[0]),
            ("SUN_SHADOWS", receives && shadow_kinds[1]),
            ("SHADOWED_WHOLE", receives && !self.lit && !self.multiplies),
            ("LIT", self.lit),
            ("SHADE_PER_PIXEL", lit_per_pixel || !picture),
            ("SPECULAR", self.specular),
            ("TRACK_AMBIENT", ambient),
            ("TRACK_DIFFUSE", diffuse),
            ("TRACK_SPECULAR", specular),
            ("FOG", self.fog && seen),
            ("ALPHA_TEST", alpha_test),
            ("SOURCE_FIX", self.source_fix && seen),
            ("DIFFERENCE", self.difference && picture),
            ("LINEAR_TARGET", linear),
            ("FULL_ALPHA", linear && self.solid),
            ("VARY_COLOR", program || colored),
            ("VARY_UV", program || maps(Mapping::Uv)),
            ("VARY_NORMAL", lit_per_pixel || maps(Mapping::Spherical) || maps(Mapping::Reflection)),
            (
                "VARY_POSITION",
                lit_per_pixel
                    || receives
                    || role == Role::Silhouette
                    || maps(Mapping::Reflection)
                    || maps(Mapping::Sky),
            ),
            ("VARY_LIGHTS", lit_per_pixel || receives),
        ];
        switches.iter().filter(|(_, on)| *on).map(|&(name, _)| (name.into(), None)).collect()
    }

    /// All but the entry points.
    fn library(&self, role: Role) -> String {
        let keep = match self.alpha_test {
            Compare::Never => "false",
            Compare::Less => "alpha < surface.alpha_reference",
            Compare::Equal => "alpha == surface.alpha_reference",
            Compare::LessEqual => "alpha <= surface.alpha_reference",
            Compare::Greater => "alpha > surface.alpha_reference",
            Compare::NotEqual => "alpha != surface.alpha_reference",
            // A cutout without a test has its reference there too.
            Compare::GreaterEqual => "alpha >= surface.alpha_reference",
            Compare::Always if role == Role::Caster => "alpha >= surface.alpha_reference",
            Compare::Always => "true",
        };
        let units: Vec<_> = self.units.iter().flatten().enumerate().collect();
        let declarations: String =
            units.iter().map(|&(index, unit)| unit.declaration(index)).collect();
        let statements: String =
            units.iter().map(|&(index, unit)| unit.statements(index, self.look)).collect();
        format!(
            "{LIBRARY}{declarations}\
             fn passes_alpha_test(alpha: f32) -> bool {{ return {keep}; }}\n\
             fn combine_textures(in: Varyings, base: vec4<f32>, shine: f32) -> vec4<f32> {{\n\
             var color = base;\n{statements}return color;\n}}\n"
        )
    }

    /// `engine` goes before the library's names.
    fn entry_points(&self, role: Role, engine: &str, hooks: Hooks) -> String {
        let either = |defined, own: &str, usual: &str| {
            if defined { own.into() } else { format!("{engine}{usual}") }
        };
        let vertex = either(hooks.vertex, "vertex", "place");
        let (shade, emission) = (
            either(hooks.fragment, "fragment", "shade"),
            either(hooks.emission, "emission", "own_light"),
        );
        let (result, body) = match role {
            Role::Caster if !self.cutout => ("", String::new()),
            Role::Caster => ("", format!("let color = {engine}finish(in, {shade}(in));")),
            Role::Picture => {
                ("-> @location(0) vec4<f32>", format!("return {engine}finish(in, {shade}(in));"))
            }
            Role::Glow => (
                "-> @location(0) vec4<f32>",
                format!("return {engine}finish(in, vec4({emission}(in), {shade}(in).a));"),
            ),
            Role::Silhouette => ("-> @location(0) vec4<f32>", "return silhouette(in);".into()),
        };
        format!(
            "@vertex fn vertex_stage(in: {engine}Vertex) -> {engine}Varyings {{ return {vertex}(in); }}\n\
             @fragment fn fragment_stage(in: {engine}Varyings) {result} {{ {engine}find_face(in); {body} }}\n"
        )
    }
}
