//! Makes Bevy's `Visibility` and `RenderLayers` apply to models, though models need neither.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use crate::Billboards;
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
    particles: Query<(Entity, &ChildOf, Ref<Billboards>)>,
) {
    // An emitter's particles are drawn by its child.
    let layered = || {
        let all = particles.iter().take_while(|_| !layers.is_empty());
        all.filter_map(|(entity, emitter, own)| {
            Some((entity, layers.get(emitter.parent()).ok()?.1, own))
        })
    };
    if lost_visibility.read().count() + lost_layers.read().count() == 0
        && changed.is_empty()
        && !layered().any(|(.., billboards)| billboards.is_added())
    {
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
    let all = layers.iter().chain(layered().map(|(entity, layers, _)| (entity, layers)));
    filters.layers.extend(all.map(|(entity, layers)| (entity, layer_mask(layers))));
}
