//! Little-endian numbers and vertices. Every bit is kept, those of a NaN too.

use alloc::vec::Vec;
use core::array;

use crate::mesh::Vertex;

pub(super) const VERTEX_SIZE: usize = 36;

/// The 32-bit words of `bytes`, without an incomplete last one.
pub(super) fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
}

/// The first `N` words of `bytes`, which must have as many.
pub(super) fn integers<const N: usize>(bytes: &[u8]) -> [u32; N] {
    let words = bytes.as_chunks().0;
    array::from_fn(|at| u32::from_le_bytes(words[at]))
}

/// The first `N` floats of `bytes`, which must have as many.
pub(super) fn floats<const N: usize>(bytes: &[u8]) -> [f32; N] {
    integers(bytes).map(f32::from_bits)
}

/// The vertex at the end of a record of any stride.
#[inline]
pub(super) fn vertex(record: &[u8]) -> Vertex {
    let bytes = &record[record.len() - VERTEX_SIZE..];
    if cfg!(target_endian = "little") {
        return bytemuck::pod_read_unaligned(bytes);
    }
    Vertex {
        uv: floats(bytes),
        color: array::from_fn(|at| bytes[8 + at]),
        normal: floats(&bytes[12..]),
        position: floats(&bytes[24..]),
    }
}

/// Whether a modelling tool could have written `value`. Text, counts and misaligned floats mostly
/// read as numbers that are huge, subnormal or not finite.
pub(super) fn is_plausible(value: f32) -> bool {
    value == 0.0 || (value.is_normal() && value.abs() <= 1e9)
}

pub(super) fn put_floats(out: &mut Vec<u8>, values: &[f32]) {
    out.extend(values.iter().flat_map(|value| value.to_le_bytes()));
}

pub(super) fn put_vertex(out: &mut Vec<u8>, vertex: &Vertex) {
    put_floats(out, &vertex.uv);
    out.extend(vertex.color);
    put_floats(out, &vertex.normal);
    put_floats(out, &vertex.position);
}
