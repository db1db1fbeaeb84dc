//! What becomes of meshes, textures and passes on the PSP.
//!
//! The cooker, the PSP's renderer, the PSP look and `check` all take their rules from here.

mod mesh;
mod pass;
mod texture;
mod treatment;

pub use mesh::{
    Batch, BatchView, Cluster, CookedMesh, Grid, Layout, MAX_BATCH_BONES, NO_BONE, Part, Precision,
    StoredVertex,
};
pub use pass::{Step, casting, receiving, reduce, split, units_drawn};
pub use texture::{CookedTexture, TexelFormat, TextureLevel};
pub use treatment::{CUBE_FACES, Treatment};

/// The lights that the GE applies to one draw.
pub const MAX_LIGHTS: usize = 4;

/// The bytes of video memory that two pictures of 32 bits and a depth buffer leave for textures.
pub const TEXTURE_VRAM: usize = (2 << 20) - 512 * 272 * (4 + 4 + 2);

/// The side of the texture in which casters are drawn. Its outermost texels stay white.
pub const SHADOW_SIDE: u32 = 256;

/// The part of [`TEXTURE_VRAM`] that it takes while there are shadows.
pub const SHADOW_VRAM: usize = (SHADOW_SIDE * SHADOW_SIDE * 2) as usize;

/// A triangle is cut if a corner is more pixels than this from the middle of its viewport. The GE
/// gives up at 2048 from the middle of the screen, and the rest is left for its rounding.
pub const GUARD_BAND: f32 = 1536.0;

/// Or if a corner is nearer than this times the near plane.
pub const NEAR_MARGIN: f32 = 1.001;
