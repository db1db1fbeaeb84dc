//! The vocabulary of `.material` files.

use glam::Vec3;

use super::{Address, BlendEquation, BlendFactor, ColorMode, Compare, Cull, Filter, Mapping};
use crate::text::{Choices, Scope};

pub const GRAMMAR: &[&Scope] = &[&FILE, &MATERIAL, &PASS, &UNIT];

pub const FILE: Scope = Scope { location: "at the top level", keywords: &["material"] };

pub const MATERIAL: Scope = Scope {
    location: "in a `material`",
    keywords: &["pass", "shadow_caster_material", "alternative"],
};

pub const PASS: Scope = Scope {
    location: "in a `pass`",
    keywords: &[
        "lighting",
        "ambient",
        "diffuse",
        "emissive",
        "specular",
        "fog_override",
        "scene_blend",
        "blend_equation",
        "alpha_test",
        "alpha_to_coverage",
        "cull_hardware",
        "depth_check",
        "depth_write",
        "gpu_program",
        "define",
        "parameter",
        "texture_unit",
        "roughness",
        "metallic",
    ],
};

pub const UNIT: Scope = Scope {
    location: "in a `texture_unit`",
    keywords: &[
        "texture",
        "cubic_texture",
        "render_texture",
        "emissive_texture",
        "colour_op",
        "filtering",
        "addressing",
        "scroll",
        "scale",
        "scroll_anim",
        "rotate",
        "rotate_anim",
        "env_map",
    ],
};

pub const VERTEX_COLOR: &str = "vertexcolour";

/// Stands for `fix` until its colour, which follows both factors, is known.
pub const FIX: BlendFactor = BlendFactor::Fix(Vec3::ZERO);

pub const FACTORS: &Choices<BlendFactor> = &[
    ("one", BlendFactor::One),
    ("zero", BlendFactor::Zero),
    ("src_colour", BlendFactor::SrcColor),
    ("one_minus_src_colour", BlendFactor::OneMinusSrcColor),
    ("dest_colour", BlendFactor::DestColor),
    ("one_minus_dest_colour", BlendFactor::OneMinusDestColor),
    ("src_alpha", BlendFactor::SrcAlpha),
    ("one_minus_src_alpha", BlendFactor::OneMinusSrcAlpha),
    ("dest_alpha", BlendFactor::DestAlpha),
    ("one_minus_dest_alpha", BlendFactor::OneMinusDestAlpha),
    ("fix", FIX),
];

pub const EQUATIONS: &Choices<BlendEquation> = &[
    ("add", BlendEquation::Add),
    ("subtract", BlendEquation::Subtract),
    ("reverse_subtract", BlendEquation::ReverseSubtract),
    ("min", BlendEquation::Min),
    ("max", BlendEquation::Max),
    ("absolute_difference", BlendEquation::AbsoluteDifference),
];

pub const COMPARISONS: &Choices<Compare> = &[
    ("never", Compare::Never),
    ("less", Compare::Less),
    ("equal", Compare::Equal),
    ("less_equal", Compare::LessEqual),
    ("greater", Compare::Greater),
    ("not_equal", Compare::NotEqual),
    ("greater_equal", Compare::GreaterEqual),
    ("always", Compare::Always),
];

pub const CULLS: &Choices<Cull> =
    &[("none", Cull::None), ("clockwise", Cull::Clockwise), ("anticlockwise", Cull::Anticlockwise)];

pub const COLOR_MODES: &Choices<ColorMode> = &[
    ("replace", ColorMode::Replace),
    ("modulate", ColorMode::Modulate),
    ("add", ColorMode::Add),
    ("alpha_blend", ColorMode::AlphaBlend),
    ("decal", ColorMode::Decal),
];

pub const USES_ALPHA: &Choices<bool> = &[("colour", false), ("alpha", true)];

pub const FILTERS: &Choices<Filter> =
    &[("none", Filter::None), ("point", Filter::Point), ("linear", Filter::Linear)];

pub const ADDRESSES: &Choices<Address> = &[
    ("repeat", Address::Repeat),
    ("mirror", Address::Mirror),
    ("clamp", Address::Clamp),
    ("border", Address::Border),
];

pub const MAPPINGS: &Choices<Mapping> = &[
    ("off", Mapping::Uv),
    ("spherical", Mapping::Spherical),
    ("reflection", Mapping::Reflection),
    ("sky", Mapping::Sky),
    ("false", Mapping::Uv),
];
