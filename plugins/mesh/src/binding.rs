//! Ties each model to the appearance that it shares with its equals.

use alloc::vec::Vec;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::Allow;
use bevy::ecs::world::DeferredWorld;
use bevy::platform::sync::Arc;
use bevy::prelude::*;
use chrysalis_asset::Library;
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_material::Materials;

use crate::appearance::{Appearances, Sources};
use crate::model::Model;

/// The appearance that a [`Model`] is drawn with.
#[derive(Component, Default)]
pub struct Binding {
    shown: Option<Arc<usize>>,
    /// Takes over once it has loaded, so that a changed model does not blink.
    next: Option<Arc<usize>>,
    serial: u32,
}

impl Binding {
    /// Rises in the order in which models were spawned.
    pub fn serial(&self) -> u32 {
        self.serial
    }

    /// Its slot in [`Appearances`], once there is something to draw.
    pub fn appearance(&self) -> Option<usize> {
        self.shown.as_deref().copied()
    }
}

/// The entities whose [`Binding`] has a next appearance.
#[derive(Resource, Default)]
pub(crate) struct Waiting(Vec<Entity>);

/// The number of models there have been.
#[derive(Resource, Default)]
pub(crate) struct Spawned(u32);

/// A model has come or gone.
pub(crate) fn reset(mut world: DeferredWorld, context: HookContext) {
    let serial = world.get_resource_mut::<Spawned>().map_or(0, |mut spawned| {
        spawned.0 = spawned.0.wrapping_add(1);
        spawned.0
    });
    if let Some(mut binding) = world.get_mut::<Binding>(context.entity) {
        *binding = Binding { serial, ..default() };
    }
}

pub(crate) fn bind(
    mut models: Query<(Entity, &Model, &mut Binding), (Changed<Model>, Allow<Disabled>)>,
    mut appearances: ResMut<Appearances>,
    mut waiting: ResMut<Waiting>,
    mut sources: Sources,
) {
    for (entity, model, mut binding) in &mut models {
        let next = appearances.share(model, &mut sources);
        if binding.bypass_change_detection().next.replace(next).is_none() {
            waiting.0.push(entity);
        }
    }
    appearances.resolve(&mut sources);
}

pub(crate) fn show(
    mut bindings: Query<&mut Binding, Allow<Disabled>>,
    mut appearances: ResMut<Appearances>,
    mut waiting: ResMut<Waiting>,
    materials: Res<Materials>,
    skeletons: Res<Library<SkeletonFile>>,
) {
    appearances.complete(&materials, &skeletons);
    waiting.0.retain(|&entity| {
        let Ok(mut binding) = bindings.get_mut(entity) else { return false };
        let Some(next) = binding.next.as_deref() else { return false };
        let ready = appearances.at(*next).is_some_and(|appearance| appearance.is_ready());
        if ready {
            binding.shown = binding.next.take();
        }
        !ready
    });
}
