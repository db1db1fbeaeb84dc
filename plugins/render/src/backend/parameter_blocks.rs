//! The values of a pass's parameters: a block for the material, and one for each model with its own.

use alloc::format;
use core::num::NonZero;

use bevy::prelude::*;
use chrysalis_core::material::Parameters;
use chrysalis_material::Materials;
use chrysalis_mesh::Appearances;

use super::gpu::Gpu;
use super::materials::{GpuMaterials, layouts};
use super::outbox::Outbox;
use super::parameters::review;
use super::programs::ProgramId;
use crate::{Objects, ProgramParameters};

pub(super) struct Blocks {
    program: ProgramId,
    /// From one block to the next. Zero if the program has no parameters.
    stride: usize,
    bytes: Vec<u8>,
    sent: Vec<u8>,
    /// The slot of each model with a block, and the block's offset.
    models: Vec<(u32, u32)>,
    buffer: Option<wgpu::Buffer>,
}

impl Blocks {
    pub(super) fn new(gpu: &Gpu, program: ProgramId) -> Self {
        let stride = program
            .0
            .layout
            .size
            .next_multiple_of(gpu.limits.min_uniform_buffer_offset_alignment as usize);
        let buffer = (stride > 0)
            .then(|| gpu.buffer("chrysalis_parameters", stride, wgpu::BufferUsages::UNIFORM));
        Self { program, stride, bytes: Vec::new(), sent: Vec::new(), models: Vec::new(), buffer }
    }

    pub(super) fn program(&self) -> &ProgramId {
        &self.program
    }

    pub(super) fn binding(&self) -> Option<wgpu::BindingResource<'_>> {
        let size = NonZero::new(self.program.0.layout.size as u64);
        Some(wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: self.buffer.as_ref()?,
            offset: 0,
            size,
        }))
    }

    /// The offset of a model's block. `None` if the pass has no buffer.
    pub(super) fn offset(&self, slot: u32) -> Option<u32> {
        let own = self.models.binary_search_by_key(&slot, |&(slot, _)| slot);
        (self.stride > 0).then(|| own.map_or(0, |at| self.models[at].1))
    }

    pub(super) fn has_models(&self) -> bool {
        !self.models.is_empty()
    }

    /// Sets the material's block.
    pub(super) fn set_own(&mut self, values: &Parameters) {
        self.bytes.clear();
        self.bytes.resize(self.stride, 0);
        self.program.0.layout.write(values, &mut self.bytes);
    }

    pub(super) fn begin_frame(&mut self) {
        self.bytes.truncate(self.stride);
        self.models.clear();
    }

    fn add(&mut self, slot: u32, values: &Parameters, limit: u64) {
        let (start, added) =
            (self.bytes.len(), self.models.last().is_some_and(|last| last.0 == slot));
        if self.stride > 0 && !added && (start + self.stride) as u64 <= limit.min(u32::MAX.into()) {
            self.bytes.extend_from_within(..self.stride);
            self.program.0.layout.write(values, &mut self.bytes[start..]);
            self.models.push((slot, start as u32));
        }
    }

    /// Says whether the buffer is a new one.
    pub(super) fn send(&mut self, gpu: &mut Gpu) -> bool {
        self.models.sort_unstable();
        if self.bytes == self.sent {
            return false;
        }
        self.sent.clone_from(&self.bytes);
        let former = self.buffer.clone();
        gpu.fill(&mut self.buffer, wgpu::BufferUsages::UNIFORM, &self.bytes);
        former != self.buffer
    }
}

/// Gives each model that has parameters a block in every pass that draws it.
pub(super) fn add_models(
    models: &Query<(Entity, &ProgramParameters, Option<&Name>)>,
    (objects, appearances, materials): (&Objects, &Appearances, &Materials),
    (held, gpu): (&mut GpuMaterials, &Gpu),
    outbox: &Outbox,
) {
    for (entity, values, name) in models {
        let Some(slot) = objects.slot(entity) else { continue };
        let parts = appearances
            .at(objects.appearance(slot))
            .map_or(&[][..], |appearance| appearance.parts());
        let used = parts.iter().map(|part| part.material.index());
        let used =
            used.flat_map(|own| [materials.stand_in(own, false), materials.caster(own, false)]);
        for material in used.clone() {
            held.blocks(material)
                .for_each(|blocks| blocks.add(slot, values, gpu.limits.max_buffer_size));
        }
        // What is missing or does not compile has been reported, and its names are not known.
        let runs = |material: usize| {
            let passes = materials.at(material).and_then(|entry| entry.passes());
            let programs = passes
                .map(|passes| passes.iter().filter(|pass| pass.gpu_program.is_some()).count());
            programs == Some(layouts(held.passes(material)).count())
        };
        if used.clone().all(runs) {
            for error in review(values, used.flat_map(|material| layouts(held.passes(material)))) {
                let owner = name.map_or_else(
                    || format!("the model of entity {entity}"),
                    |name| format!("the model \"{name}\""),
                );
                outbox.report(&owner, error);
            }
        }
    }
}
