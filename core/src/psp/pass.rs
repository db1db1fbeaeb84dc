//! Passes as the GE can draw them: with one texture each.

use alloc::string::String;
use alloc::vec::Vec;

use glam::{Vec2, Vec3, Vec4};

use crate::material::{
    Address, AlphaTest, Blend, BlendEquation, BlendFactor, ColorMode, ColorOp, Compare, Cull,
    Filter, Fog, Mapping, Parameters, Pass, TextureUnit,
};

const MULTIPLY: Blend = Blend { source: BlendFactor::DestColor, destination: BlendFactor::Zero };
const ADD: Blend = Blend { source: BlendFactor::One, destination: BlendFactor::One };

/// The pass that the PSP shows for this one. Any renderer that draws it gives the PSP's picture,
/// once each unit's textures have had their [`Treatment`](super::Treatment).
pub fn reduce(pass: &Pass) -> Pass {
    let drawn = pass.texture_units[..units_drawn(pass)].iter();
    let units =
        drawn.map(|unit| TextureUnit { texture: unit.texture.clone(), ..reduce_unit(unit) });
    Pass { texture_units: units.collect(), ..reduce_settings(pass) }
}

/// Without its texture units.
fn reduce_settings(pass: &Pass) -> Pass {
    let bytes = |color: Vec4| color.clamp(Vec4::ZERO, Vec4::ONE);
    Pass {
        ambient: bytes(pass.ambient),
        diffuse: bytes(pass.resolved_diffuse()),
        emissive: bytes(pass.emissive),
        specular: bytes(pass.specular),
        blend: pass.blend.map(reduce_blend),
        alpha_to_coverage: false,
        gpu_program: None,
        macros: Vec::new(),
        parameters: Parameters::default(),
        texture_units: Vec::new(),
        ..*pass
    }
}

/// The GE scales each side only by the other's colour, and its destination alpha is the stencil.
fn reduce_blend(blend: Blend) -> Blend {
    let opaque = |factor| match factor {
        BlendFactor::DestAlpha => BlendFactor::One,
        BlendFactor::OneMinusDestAlpha => BlendFactor::Zero,
        other => other,
    };
    let Blend { source, destination } = blend.resolved();
    Blend {
        source: match opaque(source) {
            BlendFactor::OneMinusSrcColor => BlendFactor::OneMinusDestColor,
            other => other,
        },
        destination: match opaque(destination) {
            BlendFactor::OneMinusDestColor => BlendFactor::OneMinusSrcColor,
            other => other,
        },
    }
}

/// Without its path.
fn reduce_unit(unit: &TextureUnit) -> TextureUnit {
    let mut unit = TextureUnit { texture: String::new(), ..*unit };
    if unit.cubic {
        (unit.scale, unit.scroll, unit.address) = (Vec2::ONE, Vec2::ZERO, [Address::Clamp; 2]);
        (unit.scroll_speed, unit.rotation, unit.rotation_speed) = (Vec2::ZERO, 0.0, 0.0);
        if unit.resolved_mapping() == Mapping::Reflection {
            (unit.cubic, unit.mapping) = (false, Mapping::Spherical);
        }
    }
    for (axis, address) in unit.address.iter_mut().enumerate() {
        match address {
            Address::Border => *address = Address::Clamp,
            // The texture gets its mirror image as a second half.
            Address::Mirror => {
                *address = Address::Repeat;
                unit.scale[axis] /= 2.0;
                unit.scroll[axis] /= 2.0;
                unit.scroll_speed[axis] /= 2.0;
            }
            Address::Repeat | Address::Clamp => {}
        }
    }
    unit
}

/// How many of a pass's texture units the PSP draws: those up to the first that blending cannot
/// apply exactly.
pub fn units_drawn(pass: &Pass) -> usize {
    let Some((first, later)) = pass.texture_units.split_first() else { return 0 };
    let tests_alpha = pass.alpha_test.resolved().0 != Compare::Always;
    let is_sky = |unit: &TextureUnit| unit.resolved_mapping() == Mapping::Sky;
    let applies = |unit: &&TextureUnit| {
        let ColorOp { mode, alpha } = unit.resolved_op();
        // A sky is drawn with triangles of its own, whose depths are not exactly the mesh's.
        let other_triangles =
            is_sky(unit) != is_sky(first) || (is_sky(first) && pass.fog.is_some());
        if other_triangles || (tests_alpha && alpha && mode != ColorMode::Decal) {
            return false;
        }
        let Some(blend) = pass.blend.map(reduce_blend) else {
            // The depth buffer then picks out the pixels that the first step has drawn.
            return pass.depth_check && pass.depth_write;
        };
        // Products and sums can be taken in any order, unless the first step hides some of them.
        let multiplies = blend == MULTIPLY
            || blend == Blend { source: BlendFactor::Zero, destination: BlendFactor::SrcColor };
        let plain = pass.blend_equation == BlendEquation::Add
            && pass.fog.is_none()
            && !tests_alpha
            && !(pass.depth_check && pass.depth_write);
        plain
            && ((multiplies && mode == ColorMode::Modulate)
                || (blend == ADD && mode == ColorMode::Add))
    };
    1 + later.iter().take_while(applies).count()
}

/// One drawing by the GE.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// It has no texture units, and its diffuse colour is resolved.
    pub pass: Pass,
    /// Its texture unit, without a path, and which of the whole pass's that is.
    pub unit: Option<(usize, TextureUnit)>,
    /// Whether it is drawn only at exactly the depth that the first step left, and once a pixel.
    pub on_first: bool,
}

/// The steps that together draw [`reduce`] of a pass. It allocates nothing.
pub fn split(pass: &Pass) -> impl Iterator<Item = Step> {
    let mut first = reduce_settings(pass);
    let later = pass.texture_units.get(1..units_drawn(pass)).unwrap_or_default();
    let (on_first, cull, depth_check) = (first.blend.is_none(), first.cull, first.depth_check);
    let over = move |blend| Pass { blend, cull, depth_check, depth_write: false, ..Pass::unlit() };

    // Fog is `colour * f + fog * (1 - f)`, and comes after all the units. Where they only
    // multiply, the first step can take the factor `f`, as black fog.
    let fog = first.fog.take_if(|_| !later.is_empty());
    let black = fog.map(|fog| Fog { color: Vec3::ZERO, ..fog });
    let only_multiply = later
        .iter()
        .all(|unit| matches!(unit.resolved_op().mode, ColorMode::Modulate | ColorMode::AlphaBlend));
    first.fog = first.fog.or(black.filter(|_| only_multiply));
    // Lit by emission alone, so that vertex colours have no part in it.
    let flat = |blend, emissive, fog| {
        let dark =
            Pass { lighting: true, ambient: Vec4::ZERO, diffuse: Vec4::W, ..over(Some(blend)) };
        Step { pass: Pass { emissive, fog: Some(fog), ..dark }, unit: None, on_first }
    };
    let dim = black.filter(|_| !only_multiply).map(|black| flat(MULTIPLY, Vec4::ONE, black));
    let haze = fog.map(|fog| flat(ADD, Vec4::ZERO, fog));

    let unit = pass.texture_units.first().map(|unit| (0, reduce_unit(unit)));
    let layers = (1..).zip(later).map(move |(index, unit)| {
        let color_op = Some(ColorOp { mode: ColorMode::Replace, alpha: true });
        let alone = TextureUnit { color_op, ..reduce_unit(unit) };
        Step { pass: over(blend_for(unit.resolved_op())), unit: Some((index, alone)), on_first }
    });
    [Step { pass: first, unit, on_first: false }].into_iter().chain(layers).chain(dim).chain(haze)
}

/// Draws black wherever a pass casts a shadow.
pub fn casting(pass: &Pass) -> Step {
    let black = Blend { source: BlendFactor::Zero, destination: BlendFactor::Zero };
    let flat = Pass {
        blend: Some(black),
        cull: Cull::None,
        depth_check: false,
        depth_write: false,
        ..Pass::unlit()
    };
    let Some((compare, reference)) = pass.shadow_cutout() else {
        return Step { pass: flat, unit: None, on_first: false };
    };
    let Pass { lighting, diffuse, tracking, .. } = reduce_settings(pass);
    let alpha_test = AlphaTest { compare, reference: (f32::from(reference) + 0.5) / 255.0 };
    let unit = pass.texture_units.first().map(|unit| (0, reduce_unit(unit)));
    Step { pass: Pass { lighting, diffuse, tracking, alpha_test, ..flat }, unit, on_first: false }
}

/// Multiplies what a material's first pass has drawn by `color`, where its texture is black. In fog
/// it fades.
pub fn receiving(first: &Pass, color: Vec3) -> Step {
    let unit = TextureUnit {
        color_op: Some(ColorOp { mode: ColorMode::AlphaBlend, alpha: false }),
        mip_filter: Filter::None,
        address: [Address::Clamp; 2],
        ..TextureUnit::default()
    };
    let pass = Pass {
        ambient: Vec4::ZERO,
        diffuse: Vec4::W,
        emissive: color.extend(1.0),
        fog: first.fog.map(|fog| Fog { color: Vec3::ONE, ..fog }),
        blend: Some(MULTIPLY),
        cull: first.cull,
        depth_write: false,
        ..Pass::lit()
    };
    Step { pass, unit: Some((0, unit)), on_first: true }
}

/// The blending that does to the picture what an operation does to the colour so far.
fn blend_for(op: ColorOp) -> Option<Blend> {
    use BlendFactor::{OneMinusSrcAlpha, OneMinusSrcColor, SrcAlpha, Zero};
    match (op.mode, op.alpha) {
        (ColorMode::Replace, _) | (ColorMode::Decal, false) => None,
        (ColorMode::Modulate, _) => Some(MULTIPLY),
        (ColorMode::Add, _) => Some(ADD),
        (ColorMode::AlphaBlend, _) => Some(Blend { source: Zero, destination: OneMinusSrcColor }),
        (ColorMode::Decal, true) => Some(Blend { source: SrcAlpha, destination: OneMinusSrcAlpha }),
    }
}
