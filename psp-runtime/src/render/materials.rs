//! The materials in use, as steps for the GE.

use alloc::vec::Vec;

use bevy::math::Vec3;
use chrysalis_asset::{Key, Library};
use chrysalis_core::material::{MAX_TEXTURE_UNITS, Pass};
use chrysalis_core::psp::{Treatment, casting, receiving, split};
use chrysalis_core::texture::Texture;
use chrysalis_material::Materials;

use super::step::GeStep;
use super::textures::{TextureId, Textures};
use crate::ge::{Device, List};

#[derive(Default)]
struct GeMaterial {
    revision: u64,
    passes: Vec<Vec<GeStep>>,
    /// The steps that cast its shadow, and that draw a shadow over it.
    shadow: Option<[GeStep; 2]>,
}

/// By their slots in [`Materials`].
#[derive(Default)]
pub struct GeMaterials(Vec<GeMaterial>);

impl GeMaterials {
    pub fn steps(&self, material: u32, pass: u8) -> &[GeStep] {
        let steps = self.0.get(material as usize).and_then(|own| own.passes.get(usize::from(pass)));
        steps.map_or(&[], Vec::as_slice)
    }

    pub fn caster(&self, material: u32) -> Option<&GeStep> {
        Some(&self.0.get(material as usize)?.shadow.as_ref()?[0])
    }

    pub fn receiver(&self, material: u32, color: Vec3) -> Option<GeStep> {
        let mut step = self.0.get(material as usize)?.shadow.as_ref()?[1].clone();
        step.surface.emissive = color;
        Some(step)
    }

    pub fn follow(
        &mut self,
        materials: &Materials,
        library: &Library<Texture>,
        textures: &mut Textures,
        list: &mut List<impl Device>,
    ) {
        self.0.resize_with(materials.capacity(), GeMaterial::default);
        let mut changed = false;
        for (index, held) in self.0.iter_mut().enumerate() {
            let entry = materials.at(index).filter(|entry| entry.revision() != 0);
            let revision = entry.map_or(0, |entry| entry.revision());
            if core::mem::replace(&mut held.revision, revision) == revision {
                continue;
            }
            changed = true;
            let Some(entry) = entry else {
                (held.passes, held.shadow) = (Vec::new(), None);
                continue;
            };
            let mut prepare = |passes| {
                held.prepare(
                    (passes, materials.seconds()),
                    entry.textures(),
                    library,
                    textures,
                    list,
                )
            };
            entry
                .passes()
                .and_then(&mut prepare)
                .or_else(|| prepare(materials.placeholder_passes()));
        }
        if changed {
            let steps = self.0.iter().flat_map(|material| &material.passes).flatten();
            textures.keep_only(steps.filter_map(GeStep::texture), list);
        }
    }
}

impl GeMaterial {
    /// `units` has the faces of each texture unit, through all the passes. `None` if one is not
    /// loaded. It reuses its memory, since a scrolling texture comes here in every frame.
    fn prepare<'a>(
        &mut self,
        (passes, seconds): (&[Pass], f64),
        mut units: impl Iterator<Item = &'a [Key<Texture>]>,
        library: &Library<Texture>,
        textures: &mut Textures,
        list: &mut List<impl Device>,
    ) -> Option<()> {
        self.passes.resize_with(passes.len(), Vec::new);
        for (steps, pass) in self.passes.iter_mut().zip(passes) {
            let mut own = [&[][..]; MAX_TEXTURE_UNITS];
            for faces in own.iter_mut().take(pass.texture_units.len()) {
                *faces = units.next()?;
            }
            steps.clear();
            for step in split(pass) {
                let texture = match step.unit {
                    Some((unit, _)) => {
                        let treatment = Treatment::of(&pass.texture_units[unit]);
                        Some(textures.find(own[unit], treatment, library, list)?)
                    }
                    None => None,
                };
                steps.push(GeStep::new(&step, texture, seconds));
            }
        }
        self.shadow = passes.first().zip(self.passes.first()).map(|(pass, steps)| {
            let caster =
                GeStep::new(&casting(pass), steps.first().and_then(GeStep::texture), seconds);
            [caster, GeStep::new(&receiving(pass, Vec3::ZERO), Some(TextureId::SHADOW), seconds)]
        });
        Some(())
    }
}
