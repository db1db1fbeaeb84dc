//! Textures that hold only what was cooked for the PSP.

use super::{Origin, Payload, PixelFormat, Shape, Texture};
use crate::psp::CookedTexture;

impl Texture {
    pub(crate) fn cooked(&self) -> Option<&CookedTexture> {
        match &self.payload {
            Payload::Cooked(cooked) => Some(cooked),
            Payload::Stored(_) => None,
        }
    }
}

#[doc(hidden)]
impl From<CookedTexture> for Texture {
    fn from(cooked: CookedTexture) -> Self {
        let (width, height) = cooked.size();
        Self {
            shape: Shape { format: PixelFormat::Rgba8, width, height },
            extra_levels: cooked.levels().len() as u8 - 1,
            swizzle_flag: 0,
            origin: Origin::Psp,
            payload: Payload::Cooked(cooked),
        }
    }
}
