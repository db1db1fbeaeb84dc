//! Where a pass lets light through, by its alpha.

use std::sync::Arc;

use bevy::math::{Vec2, vec2};
use chrysalis_core::material::{Address, ColorMode, Compare, Filter, Mapping, Pass, TextureUnit};
use chrysalis_core::texture::Texture;

use super::sources::Sources;

/// The alpha of a texture's base level.
#[derive(PartialEq, Eq)]
pub struct Mask {
    size: [i64; 2],
    alpha: Vec<u8>,
}

impl Mask {
    pub fn new(texture: &Texture) -> Self {
        let alpha = texture.decode(0).into_iter().skip(3).step_by(4).collect();
        Self { size: [texture.width(), texture.height()].map(i64::from), alpha }
    }

    fn sample(&self, uv: Vec2, unit: &TextureUnit) -> f32 {
        let at = uv * vec2(self.size[0] as f32, self.size[1] as f32);
        let texel = |at: Vec2| self.texel(at, unit.address);
        if unit.mag_filter != Filter::Linear {
            return texel(at.floor());
        }
        let (low, part) = ((at - 0.5).floor(), (at - 0.5).fract_gl());
        let row = |start: Vec2| texel(start) * (1.0 - part.x) + texel(start + Vec2::X) * part.x;
        row(low) * (1.0 - part.y) + row(low + Vec2::Y) * part.y
    }

    fn texel(&self, at: Vec2, address: [Address; 2]) -> f32 {
        let wrapped = |axis: usize| {
            let (at, side) = (at[axis] as i64, self.size[axis]);
            match address[axis] {
                Address::Repeat => at.checked_rem_euclid(side),
                Address::Mirror => {
                    at.checked_rem_euclid(2 * side).map(|at| at.min(2 * side - 1 - at))
                }
                Address::Clamp => Some(at.min(side - 1).max(0)),
                Address::Border => (0..side).contains(&at).then_some(at),
            }
        };
        let index = wrapped(0).zip(wrapped(1)).map(|(x, y)| (y * self.size[0] + x) as usize);
        index.and_then(|index| self.alpha.get(index)).map_or(1.0, |&alpha| f32::from(alpha) / 255.0)
    }
}

/// How a material stands in the way of light.
#[derive(PartialEq)]
pub enum Casting {
    Nothing,
    Solid,
    /// With a mask for each unit. One that has none is opaque.
    Cutout(Box<Pass>, Vec<Option<Arc<Mask>>>),
}

impl Casting {
    pub fn new(pass: Option<Pass>, sources: &mut Sources) -> Self {
        let Some(pass) = pass else { return Self::Nothing };
        if pass.shadow_cutout().is_none() {
            return Self::Solid;
        }
        // The others depend on the view, or are not known until the game runs.
        let is_fixed =
            |unit: &TextureUnit| !unit.rendered && unit.resolved_mapping() == Mapping::Uv;
        let mask = |unit: &TextureUnit| is_fixed(unit).then(|| sources.mask(&unit.texture))?;
        let masks = pass.texture_units.iter().map(mask).collect();
        Self::Cutout(pass.into(), masks)
    }

    /// `point` gives the texture coordinates and the vertex alpha where a ray has met it.
    pub fn stops(&self, point: impl FnOnce() -> (Vec2, f32)) -> bool {
        let Self::Cutout(pass, masks) = self else { return matches!(self, Self::Solid) };
        let (uv, vertex) = point();
        let mut alpha = match (pass.tracking.diffuse, pass.lighting) {
            (true, _) => vertex,
            (false, true) => pass.diffuse.w,
            (false, false) => vertex * pass.diffuse.w,
        }
        .clamp(0.0, 1.0);
        for (unit, mask) in pass.texture_units.iter().zip(masks) {
            let at = unit.transform(0.0).transform_point2(uv);
            let texel = mask.as_ref().map_or(1.0, |mask| mask.sample(at, unit));
            let op = unit.resolved_op();
            alpha = match (op.mode, op.alpha) {
                (ColorMode::Decal, _) | (_, false) => alpha,
                (ColorMode::Replace, true) => texel,
                (_, true) => texel * alpha,
            };
        }
        pass.shadow_cutout().is_none_or(|test| passes((alpha * 255.0).round() as u8, test))
    }
}

fn passes(alpha: u8, (compare, reference): (Compare, u8)) -> bool {
    match compare {
        Compare::Never => false,
        Compare::Less => alpha < reference,
        Compare::Equal => alpha == reference,
        Compare::LessEqual => alpha <= reference,
        Compare::Greater => alpha > reference,
        Compare::NotEqual => alpha != reference,
        Compare::GreaterEqual => alpha >= reference,
        Compare::Always => true,
    }
}
