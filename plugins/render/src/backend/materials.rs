//! Materials on the GPU: a uniform buffer and a bind group for each pass.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use chrysalis_asset::{Key, Library};
use chrysalis_core::material::{MAX_TEXTURE_UNITS, Pass};
use chrysalis_core::psp::{Treatment, reduce};
use chrysalis_core::texture::Texture;
use chrysalis_material::Materials;

use super::blend::Blending;
use super::extract::Outbox;
use super::gpu::{Gpu, Uniform};
use super::pipelines::{Pipelines, StateId};
use super::shader::Features;
use super::textures::{SamplerId, TextureId, Textures};
use crate::Look;

/// `Surface` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Surface {
    ambient: Vec4,
    diffuse: Vec4,
    emissive: Vec4,
    specular: Vec4,
    fog_color: Vec4,
    fog_end: f32,
    fog_scale: f32,
    alpha_reference: f32,
    shininess: f32,
    source_fix: Vec4,
    uv_transforms: [Vec4; MAX_TEXTURE_UNITS],
}

impl Surface {
    fn new(pass: &Pass, blending: &Blending) -> Self {
        let (fog_color, fog_start, fog_end) =
            pass.fog.map_or_else(default, |fog| (fog.color, fog.start, fog.end));
        Self {
            ambient: pass.ambient,
            diffuse: pass.resolved_diffuse(),
            emissive: pass.emissive,
            specular: pass.specular,
            fog_color: fog_color.extend(1.0),
            fog_end,
            // Fog that starts where it ends is a wall.
            fog_scale: (fog_end - fog_start).recip().clamp(-1e9, 1e9),
            alpha_reference: pass.alpha_test.resolved().1.into(),
            shininess: pass.shininess,
            source_fix: blending.source_fix.unwrap_or(Vec3::ONE).extend(1.0),
            uv_transforms: core::array::from_fn(|index| {
                let unit = pass.texture_units.get(index);
                unit.map_or(Vec4::ZERO, |unit| (unit.scale, unit.scroll).into())
            }),
        }
    }
}

type Bindings = [Option<(TextureId, SamplerId)>; MAX_TEXTURE_UNITS];

pub(super) struct GpuPass {
    pub(super) state: StateId,
    pub(super) blending: Blending,
    pub(super) bind_group: wgpu::BindGroup,
    surface: Uniform<Surface>,
    bindings: Bindings,
}

#[derive(Default)]
struct GpuMaterial {
    revision: u64,
    passes: Vec<GpuPass>,
}

/// What it takes to put a pass on the GPU.
pub(super) struct PassBuilder<'a> {
    pub(super) gpu: &'a mut Gpu,
    pub(super) textures: &'a mut Textures,
    pub(super) pipelines: &'a mut Pipelines,
    pub(super) library: &'a Library<Texture>,
    pub(super) outbox: &'a Outbox,
    pub(super) look: Look,
}

impl PassBuilder<'_> {
    /// Brings `held` up to date, keeping all that it can. `None` if a texture cannot be had.
    fn update<'k>(
        &mut self,
        held: &mut Vec<GpuPass>,
        passes: &[Pass],
        mut unit_faces: impl Iterator<Item = &'k [Key<Texture>]>,
    ) -> Option<()> {
        held.truncate(passes.len());
        for (index, written) in passes.iter().enumerate() {
            let reduced = (self.look == Look::Psp).then(|| reduce(written));
            let pass = reduced.as_ref().unwrap_or(written);
            let blending = Blending::of(pass);
            let features = Features::new(pass, &blending, self.look);
            let mut bindings = Bindings::default();
            for (number, (unit, binding)) in
                written.texture_units.iter().zip(&mut bindings).enumerate()
            {
                let (faces, treatment) =
                    (unit_faces.next()?, reduced.as_ref().map(|_| Treatment::of(unit)));
                *binding = pass.texture_units.get(number).map(|drawn| {
                    (TextureId::new(faces, treatment, self.library), SamplerId::new(drawn))
                });
            }
            let state = self.pipelines.state(self.gpu, features, pass, &blending);
            if held.get(index).is_none_or(|former| former.bindings != bindings) {
                let surface = Uniform::new(self.gpu);
                let bind_group = self.bind(state, &surface.buffer, &bindings)?;
                let fresh = GpuPass { state, blending, bind_group, surface, bindings };
                match held.get_mut(index) {
                    Some(former) => *former = fresh,
                    None => held.push(fresh),
                }
            }
            let held = &mut held[index];
            (held.state, held.blending) = (state, blending);
            held.surface.set(self.gpu, Surface::new(pass, &blending));
        }
        Some(())
    }

    fn bind(
        &mut self,
        state: StateId,
        surface: &wgpu::Buffer,
        bindings: &Bindings,
    ) -> Option<wgpu::BindGroup> {
        let mut units = Vec::new();
        for &(texture, sampler) in bindings.iter().flatten() {
            let view = self.textures.view(self.gpu, texture, self.library, self.outbox)?;
            units.push((view, self.textures.sampler(self.gpu, sampler)));
        }
        let units = units.iter().flat_map(|(view, sampler)| {
            [wgpu::BindingResource::TextureView(view), wgpu::BindingResource::Sampler(sampler)]
        });
        let resources = [surface.as_entire_binding()].into_iter().chain(units);
        Some(self.gpu.bind(self.pipelines.pass_layout(state), resources))
    }
}

/// The materials in use, for one look.
#[derive(Default)]
pub(super) struct GpuMaterials(Vec<GpuMaterial>);

impl GpuMaterials {
    pub(super) fn get(&self, material: u32, pass: u8) -> Option<&GpuPass> {
        self.0.get(material as usize)?.passes.get(usize::from(pass))
    }

    pub(super) fn follow(&mut self, materials: &Materials, mut builder: PassBuilder) {
        self.0.resize_with(materials.capacity(), GpuMaterial::default);
        for (index, held) in self.0.iter_mut().enumerate() {
            match materials.at(index) {
                Some(entry) if entry.revision() == held.revision => {}
                Some(entry) if entry.revision() != 0 => {
                    held.revision = entry.revision();
                    entry
                        .passes()
                        .and_then(|passes| {
                            builder.update(&mut held.passes, passes, entry.textures())
                        })
                        .or_else(|| {
                            builder.update(
                                &mut held.passes,
                                materials.placeholder_passes(),
                                [].into_iter(),
                            )
                        });
                }
                _ => *held = GpuMaterial::default(),
            }
        }
    }
}
