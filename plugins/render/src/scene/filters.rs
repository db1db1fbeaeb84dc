//! What is hidden, never culled, or seen by only some views.

use alloc::vec::Vec;

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;

use super::Objects;

/// Hides the models, the lights and the HUD of this entity and of all below it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Hidden;

/// Draws this entity's model even when its bounds are outside the view.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct NoCulling;

/// Worked out again in full when anything that it depends on changes, which is rare and cheap:
/// the cost follows the number of hidden entities.
#[derive(Resource, Default)]
pub(crate) struct Filters {
    hidden: EntityHashSet,
    unvisited: Vec<Entity>,
    /// Set by a backend when it changes one of the next three.
    pub(crate) stale: bool,
    /// Entities that the backend's own components hide, with all below them.
    pub(crate) hidden_by_backend: Vec<Entity>,
    /// Entities at which that stops.
    pub(crate) shown_by_backend: EntityHashSet,
    /// The layers of the entities that are not on the first layer alone.
    pub(crate) layers: Vec<(Entity, u32)>,
}

impl Filters {
    pub(crate) fn hides(&self, entity: Entity) -> bool {
        self.hidden.contains(&entity)
    }
}

pub(super) fn find_hidden(
    mut filters: ResMut<Filters>,
    marked: Query<Entity, With<Hidden>>,
    newly_marked: Query<(), Added<Hidden>>,
    adopted: Query<(), Changed<ChildOf>>,
    mut unmarked: RemovedComponents<Hidden>,
    mut orphaned: RemovedComponents<ChildOf>,
    children: Query<&Children>,
) {
    let Filters { hidden, unvisited, stale, hidden_by_backend, shown_by_backend, .. } =
        &mut *filters;
    let lost = unmarked.read().count() + orphaned.read().count() > 0;
    *stale |= !newly_marked.is_empty() || (!hidden.is_empty() && (lost || !adopted.is_empty()));
    if !*stale {
        return;
    }
    hidden.clear();
    let mut hide = |root: Entity, stops: Option<&EntityHashSet>| {
        unvisited.push(root);
        while let Some(entity) = unvisited.pop() {
            if stops.is_none_or(|stops| !stops.contains(&entity)) && hidden.insert(entity) {
                unvisited.extend(children.get(entity).into_iter().flatten());
            }
        }
    };
    marked.iter().for_each(|root| hide(root, None));
    hidden_by_backend.iter().for_each(|&root| hide(root, Some(shown_by_backend)));
}

pub(super) fn apply(
    mut filters: ResMut<Filters>,
    mut objects: ResMut<Objects>,
    never_culled: Query<Entity, With<NoCulling>>,
    newly_never_culled: Query<(), Added<NoCulling>>,
    mut culled_again: RemovedComponents<NoCulling>,
) {
    let stale = core::mem::take(&mut filters.stale) | (culled_again.read().count() > 0);
    if stale {
        objects.clear_filters();
    }
    if stale || objects.has_grown() || !newly_never_culled.is_empty() {
        never_culled.iter().for_each(|entity| objects.never_cull(entity));
        filters.layers.iter().for_each(|&(entity, layers)| objects.set_layers(entity, layers));
        filters.hidden.iter().for_each(|&entity| objects.set_layers(entity, 0));
    }
}
