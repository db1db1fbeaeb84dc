//! What animation hands to the renderer.

use alloc::vec::Vec;

use bevy::prelude::{Component, Vec4};
use chrysalis_core::pose::SkinMatrix;

/// The shape that a model has in this frame.
#[derive(Component, Default)]
pub struct Deformation {
    /// By bone. Empty if it is not skinned.
    pub skin: Vec<SkinMatrix>,
    /// By submesh: two morph keys, and how far it is between them. Empty if it is not morphed.
    pub morph: Vec<(usize, usize, f32)>,
    /// Its centre and radius in model space, in place of the mesh's bounds.
    pub sphere: Option<Vec4>,
    /// Whether it changed in this frame. Bevy's change ticks cannot be set from several threads
    /// over plain slices.
    pub fresh: bool,
}
