//! What the views of this frame can see, for work that is wasted on anything else.

use alloc::vec::Vec;

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;

use crate::frustum::{Frustum, overlap, transform_sphere};
use crate::scene::Filters;
use crate::{DrawList, ShadowPlan};

#[derive(Resource, Default)]
pub(crate) struct Frusta(Vec<Frustum>);

/// Valid after [`RendererSystems::Sight`](crate::RendererSystems::Sight).
#[derive(SystemParam)]
pub struct Sight<'w> {
    frusta: Res<'w, Frusta>,
    filters: Res<'w, Filters>,
    shadows: Res<'w, ShadowPlan>,
}

impl Sight<'_> {
    /// Whether a sphere in a model's space may be in any view, or if it `casts`, in any shadow map.
    /// It agrees with culling.
    pub fn sees(&self, transform: &Affine3A, sphere: Vec4, casts: bool) -> bool {
        let sphere = transform_sphere(transform, sphere);
        self.frusta.0.iter().any(|frustum| frustum.touches(sphere))
            || (casts && self.shadows.reaches.iter().any(|&reach| overlap(reach, sphere)))
    }

    /// Whether an entity is hidden from every view.
    pub fn hides(&self, entity: Entity) -> bool {
        self.filters.hides(entity)
    }
}

/// What [`Sight`] knows of hidden entities, for a system that writes the [`ShadowPlan`].
#[derive(SystemParam)]
pub struct Concealed<'w>(Res<'w, Filters>);

impl Concealed<'_> {
    /// Whether an entity is hidden from every view.
    pub fn contains(&self, entity: Entity) -> bool {
        self.0.hides(entity)
    }
}

pub(crate) fn gather_frusta(mut frusta: ResMut<Frusta>, lists: Query<&DrawList>) {
    frusta.0.clear();
    frusta.0.extend(lists.iter().filter_map(|list| Some(list.eye?.frustum())));
}
