//! The vocabulary of `.level` files.

use super::{LightKind, ShadowTechnique};
use crate::pose::BlendMode;
use crate::text::{Choices, Scope};

pub const GRAMMAR: &[&Scope] = &[
    &FILE, &WORLD, &NODE, &ENTITY, &SUBMESH, &ANIMATION, &LIGHT, &CAMERA, &SOUND, &GAME,
    &PARTICLES, &CURVE, &TRIGGER,
];

pub const FILE: Scope = Scope {
    location: "at the top level",
    keywords: &[
        "world_settings",
        "materials",
        "node",
        "light",
        "camera",
        "sound",
        "collision",
        "game",
    ],
};

pub const WORLD: Scope = Scope {
    location: "in `world_settings`",
    keywords: &["shadow_technique", "shadow_colour", "ambient", "background"],
};

pub const NODE: Scope = Scope {
    location: "in a `node`",
    keywords: &[
        "position",
        "orientation",
        "scale",
        "entity",
        "particles",
        "trigger",
        "collider",
        "component",
        "node",
    ],
};

pub const TRIGGER: Scope = Scope { location: "in a `trigger`", keywords: &["box", "sphere"] };

pub const ENTITY: Scope = Scope {
    location: "in an `entity`",
    keywords: &[
        "mesh",
        "cast_shadows",
        "receives_shadows",
        "static",
        "cull_frustum",
        "material",
        "submesh",
        "animation",
        "blend_mode",
        "sound",
    ],
};

pub const SUBMESH: Scope = Scope { location: "in a `submesh`", keywords: &["material", "visible"] };

pub const ANIMATION: Scope = Scope {
    location: "in an `animation`",
    keywords: &["enable", "loop", "weight", "speed", "time"],
};

pub const PARTICLES: Scope = Scope {
    location: "in `particles`",
    keywords: &[
        "material",
        "rate",
        "burst",
        "limit",
        "life",
        "sphere",
        "box",
        "direction",
        "spread",
        "speed",
        "size",
        "rotation",
        "spin",
        "gravity",
        "local",
        "prewarm",
        "seed",
        "paused",
        "colour_over_life",
        "size_over_life",
        "velocity_over_life",
        "rotation_over_life",
    ],
};

pub const CURVE: Scope =
    Scope { location: "in an effect over life", keywords: &["enable", "step"] };

pub const LIGHT: Scope = Scope {
    location: "in a `light`",
    keywords: &[
        "type",
        "position",
        "direction",
        "diffuse",
        "specular",
        "attenuation",
        "cone",
        "cast_shadows",
        "static",
    ],
};

pub const CAMERA: Scope = Scope {
    location: "in a `camera`",
    keywords: &[
        "position",
        "orientation",
        "look_at",
        "direction",
        "fov",
        "near",
        "far",
        "orthographic",
    ],
};

pub const SOUND: Scope = Scope {
    location: "in a `sound`",
    keywords: &[
        "file",
        "marker",
        "volume",
        "pan",
        "pitch",
        "loop",
        "loop_points",
        "stream",
        "bus",
        "priority",
        "spatial",
        "position",
        "range",
        "muffle",
        "doppler",
    ],
};

pub const GAME: Scope =
    Scope { location: "in `game`", keywords: &["spawn_point", "spawn_velocity"] };

pub const SHADOW_TECHNIQUES: &Choices<ShadowTechnique> =
    &[("none", ShadowTechnique::None), ("texture", ShadowTechnique::Texture)];

pub const LIGHT_KINDS: &Choices<LightKind> = &[
    ("point", LightKind::Point),
    ("directional", LightKind::Directional),
    ("spot", LightKind::Spot),
];

pub const BLEND_MODES: &Choices<BlendMode> = &[
    ("average", BlendMode::Average),
    ("additive", BlendMode::Additive),
    ("normalised", BlendMode::Normalized),
    ("normalized", BlendMode::Normalized),
];
