//! The GE's vertex formats.

use alloc::vec::Vec;

use glam::{Vec2, Vec3};

use super::MAX_BATCH_BONES;

/// A 16-bit field counts in these steps of 1.
pub(super) const ONE: f32 = 32768.0;

const SHORT: u32 = 2;
const FLOAT: u32 = 3;
const COLOR_8888: u32 = 7;

/// Where each field's format is in the GE's vertex type.
const UV: u32 = 0;
const COLOR: u32 = 2;
const NORMAL: u32 = 5;
const POSITION: u32 = 7;
const WEIGHT: u32 = 9;
const WEIGHT_COUNT: u32 = 14;

/// The fields of a vertex. They come in this order: weights, texture coordinates, colour, normal,
/// position. Each is aligned to its own component, and the whole to its widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    bits: u32,
    uv: u8,
    color: u8,
    normal: u8,
    position: u8,
    size: u8,
}

/// A vertex as the GE decodes it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StoredVertex {
    /// One for each bone of the batch.
    pub weights: [f32; MAX_BATCH_BONES],
    /// Before the part's scale and offset.
    pub uv: Vec2,
    /// White if the layout has none.
    pub color: [u8; 4],
    /// About 1 long, or zero.
    pub normal: Vec3,
    /// On the mesh's [`Grid`](super::Grid).
    pub position: Vec3,
}

/// Which fields are floats and not 16-bit integers.
#[derive(Clone, Copy)]
pub(super) struct Floats {
    pub uv: bool,
    pub position: bool,
    pub others: bool,
}

impl Layout {
    pub(super) fn new(floats: Floats, color: bool, weights: usize) -> Self {
        let format = |float| if float { FLOAT } else { SHORT };
        let skin = match weights as u32 {
            0 => 0,
            count => format(floats.others) << WEIGHT | (count - 1) << WEIGHT_COUNT,
        };
        Self::from_bits(
            format(floats.uv) << UV
                | if color { COLOR_8888 << COLOR } else { 0 }
                | format(floats.others) << NORMAL
                | format(floats.position) << POSITION
                | skin,
        )
    }

    pub(super) fn from_bits(bits: u32) -> Self {
        let mut layout = Self { bits, uv: 0, color: 0, normal: 0, position: 0, size: 0 };
        let (mut end, mut widest) = (layout.weights() * layout.width(WEIGHT), 2);
        let mut place = |width: usize, count: usize| {
            let start = (end + width - 1) & !(width - 1);
            (end, widest) = (start + width * count, widest.max(width));
            start as u8
        };
        layout.uv = place(layout.width(UV), 2);
        if layout.has_color() {
            layout.color = place(4, 1);
        }
        layout.normal = place(layout.width(NORMAL), 3);
        layout.position = place(layout.width(POSITION), 3);

        layout.size = ((end + widest - 1) & !(widest - 1)) as u8;
        layout
    }

    /// Whether [`new`](Self::new) could have made it.
    pub(super) fn is_valid(self) -> bool {
        let [uv, position, others] = [UV, POSITION, NORMAL].map(|field| self.width(field) == 4);
        self == Self::new(Floats { uv, position, others }, self.has_color(), self.weights())
    }

    /// The GE's vertex type, without its index and morph fields.
    pub fn bits(self) -> u32 {
        self.bits
    }

    /// In bytes.
    pub fn size(self) -> usize {
        self.size.into()
    }

    /// Whether vertices have a colour. Those of a part that is all white have none.
    pub fn has_color(self) -> bool {
        self.bits >> COLOR & 7 != 0
    }

    /// Whether positions are floats.
    pub fn has_float_positions(self) -> bool {
        self.width(POSITION) == 4
    }

    /// The number of weights.
    pub fn weights(self) -> usize {
        if self.bits >> WEIGHT & 3 == 0 { 0 } else { (self.bits >> WEIGHT_COUNT & 7) as usize + 1 }
    }

    fn width(self, field: u32) -> usize {
        if self.bits >> field & 3 == FLOAT { 4 } else { 2 }
    }

    pub(super) fn write(self, vertex: &StoredVertex, out: &mut Vec<u8>) {
        let start = out.len();
        out.resize(start + self.size(), 0);
        let bytes = &mut out[start..];
        let mut put = |at: u8, field: u32, signed: bool, values: &[f32]| {
            let slots = bytes[usize::from(at)..].chunks_exact_mut(self.width(field));
            for (slot, &value) in slots.zip(values) {
                let steps = libm::roundf(value * ONE);
                match (slot.len(), signed) {
                    (4, _) => slot.copy_from_slice(&value.to_le_bytes()),
                    (_, true) => slot.copy_from_slice(&(steps as i16).to_le_bytes()),
                    (_, false) => slot.copy_from_slice(&(steps as u16).to_le_bytes()),
                }
            }
        };
        put(0, WEIGHT, false, &vertex.weights[..self.weights()]);
        put(self.uv, UV, false, &vertex.uv.to_array());
        put(self.normal, NORMAL, true, &vertex.normal.to_array());
        put(self.position, POSITION, true, &vertex.position.to_array());
        if self.has_color() {
            bytes[self.color.into()..][..4].copy_from_slice(&vertex.color);
        }
    }

    /// Decodes the bytes of one vertex.
    pub fn read(self, bytes: &[u8]) -> StoredVertex {
        let color = bytes[self.color.into()..].first_chunk().filter(|_| self.has_color());
        StoredVertex {
            weights: self.read_weights(bytes),
            uv: Vec2::from([0, 1].map(|axis| self.unsigned(bytes, self.uv, UV, axis))),
            color: color.copied().unwrap_or([255; 4]),
            normal: self.vector(bytes, self.normal, NORMAL),
            position: self.read_position(bytes),
        }
    }

    /// Decodes only the position.
    #[inline]
    pub fn read_position(self, bytes: &[u8]) -> Vec3 {
        self.vector(bytes, self.position, POSITION)
    }

    /// Decodes only the weights.
    #[inline]
    pub fn read_weights(self, bytes: &[u8]) -> [f32; MAX_BATCH_BONES] {
        let mut weights = [0.0; MAX_BATCH_BONES];
        for (index, weight) in weights.iter_mut().enumerate().take(self.weights()) {
            *weight = self.unsigned(bytes, 0, WEIGHT, index);
        }
        weights
    }

    #[inline]
    fn vector(self, bytes: &[u8], at: u8, field: u32) -> Vec3 {
        let bytes = &bytes[at.into()..];
        if self.width(field) == 4 {
            return Vec3::from(bytemuck::pod_read_unaligned::<[f32; 3]>(&bytes[..12]));
        }
        let [x, y, z] = bytemuck::pod_read_unaligned::<[i16; 3]>(&bytes[..6]);
        Vec3::new(x.into(), y.into(), z.into()) * (1.0 / ONE)
    }

    #[inline]
    fn unsigned(self, bytes: &[u8], at: u8, field: u32, index: usize) -> f32 {
        let bytes = &bytes[usize::from(at) + index * self.width(field)..];
        match self.width(field) {
            4 => bytemuck::pod_read_unaligned(&bytes[..4]),
            _ => f32::from(bytemuck::pod_read_unaligned::<u16>(&bytes[..2])) * (1.0 / ONE),
        }
    }
}
