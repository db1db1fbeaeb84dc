//! The buffers that a draw reads its vertices from.

use core::mem::offset_of;

use chrysalis_core::mesh::{Influences, Vertex};
use chrysalis_core::particles::swarm::Billboard;
use wgpu::{VertexBufferLayout, VertexFormat, VertexStepMode};

use crate::Variant;

/// The vertices; the slots among the objects; and then any weights, or the billboards.
pub(super) fn of(variant: Variant) -> &'static [VertexBufferLayout<'static>] {
    // Billboards are the instances, so their object's slot comes with each of their corners.
    const CORNER_SLOTS: VertexBufferLayout =
        VertexBufferLayout { step_mode: VertexStepMode::Vertex, ..SLOTS };
    match variant {
        Variant { billboards: true, .. } => &[VERTICES, CORNER_SLOTS, BILLBOARDS],
        Variant { skinned: true, .. } => &[VERTICES, SLOTS, WEIGHTS],
        _ => &[VERTICES, SLOTS],
    }
}

const fn attribute(
    shader_location: u32,
    offset: usize,
    format: VertexFormat,
) -> wgpu::VertexAttribute {
    wgpu::VertexAttribute { format, offset: offset as u64, shader_location }
}

const VERTICES: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &[
        attribute(0, offset_of!(Vertex, uv), VertexFormat::Float32x2),
        attribute(1, offset_of!(Vertex, color), VertexFormat::Unorm8x4),
        attribute(2, offset_of!(Vertex, normal), VertexFormat::Float32x3),
        attribute(3, offset_of!(Vertex, position), VertexFormat::Float32x3),
    ],
};

const SLOTS: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<u32>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &[attribute(4, 0, VertexFormat::Uint32)],
};

const WEIGHTS: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Influences>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &[
        attribute(5, offset_of!(Influences, bones), VertexFormat::Uint16x4),
        attribute(6, offset_of!(Influences, weights), VertexFormat::Float32x4),
    ],
};

const BILLBOARDS: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Billboard>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &[
        attribute(5, offset_of!(Billboard, position), VertexFormat::Float32x4),
        attribute(6, offset_of!(Billboard, rotation), VertexFormat::Float32),
        attribute(7, offset_of!(Billboard, color), VertexFormat::Unorm8x4),
    ],
};
