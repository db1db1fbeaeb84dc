//! What becomes of a material. It has any number of passes, but a vertex has only one colour, so
//! each pass either shows that colour or has to look the same whatever it is.

use bevy::math::{Vec3, Vec4};
use chrysalis_core::material::{
    BlendFactor, ColorMode, ColorOp, Material, Pass, TextureUnit, Tracking,
};

use super::cutout::Casting;

/// How a submesh is treated.
#[derive(PartialEq)]
pub struct Finish {
    /// `None` if it keeps its vertex colours.
    pub response: Option<Response>,
    pub receives: bool,
    /// `None` if it keeps its material.
    pub copy: Option<Copied>,
    /// Whether it keeps a material that only its mesh's path leads to.
    pub beside_mesh: bool,
    pub casting: Casting,
}

/// A material that is drawn as a copy.
#[derive(PartialEq)]
pub struct Copied {
    pub original: Material,
    /// One for each of the original's.
    pub passes: Vec<Pass>,
    /// The original's `shadow_caster_material`.
    pub caster: Option<Material>,
}

impl Copied {
    /// The passes, for vertices of this mean colour.
    ///
    /// A lit pass blooms by its emissive colour, and an unlit one by that share of its own colour.
    pub fn passes_for(&self, mean: Vec3) -> impl Iterator<Item = Pass> {
        self.passes.iter().zip(&self.original.passes).map(move |(pass, original)| {
            let mut pass = pass.clone();
            if original.lighting && !pass.lighting {
                let share = pass.emissive.truncate() / mean.max(Vec3::splat(1.0 / 255.0));
                pass.emissive = share.min(Vec3::ONE).extend(pass.emissive.w);
            }
            pass
        })
    }
}

/// How light makes a vertex's new colour.
#[derive(Clone, Copy, PartialEq)]
pub enum Response {
    /// `None` stands for the vertex's own colour.
    Lit { ambient: Option<Vec3>, diffuse: Option<Vec3>, emissive: Vec3 },
    /// Shadows multiply the vertex's own colour.
    Shadowed,
}

impl Response {
    fn of(pass: &Pass) -> Option<Self> {
        pass.lighting.then(|| Self::Lit {
            ambient: (!pass.tracking.ambient).then_some(pass.ambient.truncate()),
            diffuse: (!pass.tracking.diffuse).then_some(pass.resolved_diffuse().truncate()),
            emissive: pass.emissive.truncate(),
        })
    }
}

/// The passes to draw with baked colours, and what those are. `None` if there is nothing to bake,
/// and an error that says why if it cannot be done. `white` says that every vertex is opaque white.
pub fn convert(
    passes: &[Pass],
    receives: bool,
    white: bool,
) -> Result<Option<(Response, Vec<Pass>)>, String> {
    let shadowed = (receives && !passes.is_empty()).then_some(Response::Shadowed);
    let Some(response) = passes.iter().find_map(Response::of).or(shadowed) else { return Ok(None) };
    let converted = passes.iter().zip(1..).map(|(pass, number)| {
        if pass.gpu_program.is_some() {
            return Err(format!("its pass {number} has a program"));
        }
        match response {
            _ if Response::of(pass) == Some(response) => Some(unlit(pass)),
            Response::Shadowed if !multiplies(pass) => tinted(pass, white),
            _ => detached(pass, white),
        }
        .ok_or_else(|| match response {
            Response::Shadowed => format!("vertex colours cannot shade its pass {number}"),
            Response::Lit { .. } => format!("its pass {number} needs other vertex colours"),
        })
    });
    Ok(Some((response, converted.collect::<Result<_, _>>()?)))
}

/// Such a pass works on a picture that already has the shadows.
fn multiplies(pass: &Pass) -> bool {
    pass.blend.map(|blend| blend.resolved()).is_some_and(|blend| {
        blend.source == BlendFactor::DestColor || blend.destination == BlendFactor::SrcColor
    })
}

/// What multiplies the vertex colour if it is not lit.
fn tint(pass: &Pass) -> Vec4 {
    if pass.tracking.diffuse { Vec4::ONE } else { pass.resolved_diffuse() }
}

fn unlit(pass: &Pass) -> Pass {
    let mut copy = pass.clone();
    (copy.lighting, copy.tracking) = (false, Tracking::default());
    (copy.ambient, copy.diffuse) = (Vec4::ONE, Vec3::ONE.extend(tint(pass).w));
    (copy.specular, copy.shininess) = (Vec4::ZERO, 0.0);
    // Lit, these only tint what blooms. Unlit, they would make all the baked light bloom.
    let tints = |unit: &&mut TextureUnit| unit.resolved_op().mode == ColorMode::Modulate;
    copy.texture_units.iter_mut().take_while(tints).for_each(|unit| unit.emissive = false);
    copy
}

/// An unlit pass whose result is in proportion to the vertex colour.
fn tinted(pass: &Pass, white: bool) -> Option<Pass> {
    let mut copy = pass.clone();
    if let Some(first) = copy.texture_units.first_mut()
        && let ColorOp { mode: ColorMode::Replace, alpha } = first.resolved_op()
        && white
    {
        first.color_op = Some(ColorOp { mode: ColorMode::Modulate, alpha });
        copy.diffuse = Vec3::ONE.extend(if alpha { 1.0 } else { tint(pass).w });
    }
    let scales = |unit: &TextureUnit| {
        matches!(unit.resolved_op().mode, ColorMode::Modulate | ColorMode::AlphaBlend)
    };
    copy.texture_units.iter().all(scales).then_some(copy)
}

/// The same picture, whatever the red, green and blue of the vertices.
fn detached(pass: &Pass, white: bool) -> Option<Pass> {
    let mut copy = pass.clone();
    if pass.lighting {
        let Tracking { ambient, diffuse, specular, .. } = pass.tracking;
        return (!(ambient || diffuse || specular)).then_some(copy);
    }
    let first = copy.texture_units.first_mut().filter(|_| white)?;
    let (ColorOp { mode, alpha }, tint) = (first.resolved_op(), tint(pass));
    match (mode, alpha) {
        (ColorMode::Replace, _) | (ColorMode::Decal, false) => {}
        (ColorMode::Modulate, _) if tint.truncate() == Vec3::ONE && (!alpha || tint.w == 1.0) => {
            first.color_op = Some(ColorOp { mode: ColorMode::Replace, alpha });
        }
        _ => return None,
    }
    Some(copy)
}
