//! Components that give a model a further part in the picture.

use alloc::vec::Vec;

use bevy::prelude::*;
use chrysalis_core::particles::swarm::Billboard;

/// On a light: it casts shadows. On a model: it is in the way of such lights.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CastShadows;

/// Shadows fall on this entity's model.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ReceiveShadows;

/// Has a model, whose mesh is a unit square, drawn once for each of these.
#[derive(Component, Default)]
pub struct Billboards {
    /// In the order in which they are drawn.
    pub items: Vec<Billboard>,
    /// A centre and a radius in the world that hold them.
    pub sphere: Vec4,
}
