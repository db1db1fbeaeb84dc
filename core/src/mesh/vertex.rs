//! The one vertex layout.

use bytemuck::{Pod, Zeroable};

/// A corner of a primitive, laid out as in a file and as the PSP wants it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Texture coordinates. `v = 0` is the bottom of the image.
    pub uv: [f32; 2],
    /// Red, green, blue and alpha, display-encoded.
    pub color: [u8; 4],
    /// The direction that the surface faces.
    pub normal: [f32; 3],
    /// Where it is, in the mesh's space.
    pub position: [f32; 3],
}

impl Vertex {
    /// An opaque white vertex that faces +Z.
    pub fn new(position: impl Into<[f32; 3]>) -> Self {
        Self { uv: [0.0; 2], color: [255; 4], normal: [0.0, 0.0, 1.0], position: position.into() }
    }

    /// Sets the texture coordinates.
    #[must_use]
    pub fn with_uv(self, uv: impl Into<[f32; 2]>) -> Self {
        Self { uv: uv.into(), ..self }
    }

    /// Sets the normal.
    #[must_use]
    pub fn with_normal(self, normal: impl Into<[f32; 3]>) -> Self {
        Self { normal: normal.into(), ..self }
    }

    /// Sets the colour.
    #[must_use]
    pub fn with_color(self, color: [u8; 4]) -> Self {
        Self { color, ..self }
    }
}

impl Default for Vertex {
    fn default() -> Self {
        Self::new([0.0; 3])
    }
}
