//! Particles on the GPU: a buffer for each emitter, which is filled when it is seen and has changed.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use chrysalis_core::particles::swarm::Billboard;

use super::gpu::{Gpu, Uniform};
use crate::{Billboards, DrawList, Objects};

pub(super) struct GpuBillboards {
    pub(super) items: Option<wgpu::Buffer>,
    pub(super) count: u32,
    /// The object's slot, once for each corner.
    pub(super) slots: Uniform<[u32; 4]>,
    sent: Option<Tick>,
}

#[derive(Default)]
pub(super) struct Emitters {
    by_entity: EntityHashMap<GpuBillboards>,
    /// Those in view, by their slots.
    seen: HashMap<u32, Entity>,
}

impl Emitters {
    /// `None` if it has nothing to draw.
    pub(super) fn get(&self, slot: u32) -> Option<&GpuBillboards> {
        self.by_entity.get(self.seen.get(&slot)?).filter(|held| held.count > 0)
    }

    pub(super) fn follow<'a>(
        &mut self,
        gpu: &mut Gpu,
        all: &Query<Ref<Billboards>>,
        lists: impl Iterator<Item = &'a DrawList>,
        objects: &Objects,
    ) {
        self.by_entity.retain(|&entity, _| all.contains(entity));
        self.seen.clear();
        for list in lists.filter(|_| !all.is_empty()) {
            let draws =
                list.opaque.iter().chain(&list.blended).filter(|draw| draw.variant.billboards);
            for slot in
                draws.flat_map(|draw| draw.instances.clone()).map(|at| list.instances[at as usize])
            {
                let entity = objects.entity(slot);
                let Ok(billboards) = all.get(entity) else { continue };
                self.seen.insert(slot, entity);
                let held = self.by_entity.entry(entity).or_insert_with(|| GpuBillboards {
                    items: None,
                    count: 0,
                    slots: Uniform::with_usage(gpu, wgpu::BufferUsages::VERTEX),
                    sent: None,
                });
                held.slots.set(gpu, [slot; 4]);
                if held.sent.replace(billboards.last_changed()) != held.sent {
                    let most = gpu.limits.max_buffer_size as usize / size_of::<Billboard>();
                    let items = &billboards.items[..billboards.items.len().min(most)];
                    gpu.fill(
                        &mut held.items,
                        wgpu::BufferUsages::VERTEX,
                        bytemuck::cast_slice(items),
                    );
                    held.count = items.len() as u32;
                }
            }
        }
    }
}
