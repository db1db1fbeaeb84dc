//! Makes Bevy's `Visibility` and `RenderLayers` apply to models, though models need neither.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use crate::scene::Filters;

/// The first 32 layers. Any higher one counts as the last of those.
pub(super) fn layer_mask(layers: &RenderLayers) -> u32 {
    layers.iter().fold(0, |mask, layer| mask | 1 << layer.min(31))
}

pub(super) fn follow_bevy(
    mut filters: ResMut<Filters>,
    changed: Query<(), Or<(Changed<Visibility>, Changed<RenderLayers>)>>,
    mut lost_visibility: RemovedComponents<Visibility>,
    mut lost_layers: RemovedComponents<RenderLayers>,
    visibilities: Query<(Entity, &Visibility)>,
    layers: Query<(Entity, &RenderLayers)>,
) {
    if lost_visibility.read().count() + lost_layers.read().count() == 0 && changed.is_empty() {
        return;
    }
    filters.stale = true;
    filters.hidden_by_backend.clear();
    filters.shown_by_backend.clear();
    for (entity, visibility) in &visibilities {
        match visibility {
            Visibility::Hidden => filters.hidden_by_backend.push(entity),
            Visibility::Visible => _ = filters.shown_by_backend.insert(entity),
            Visibility::Inherited => {}
        }
    }
    filters.layers.clear();
    filters.layers.extend(layers.iter().map(|(entity, layers)| (entity, layer_mask(layers))));
}
