//! The memory that the GE may be told of.
//!
//! The GE does not see the processor's data cache, and emulators hide that. So commands take only
//! an [`Address`], and the only ways to one are [`Shared`], which has written the cache back and
//! cannot be changed afterwards; video memory, which the processor never writes; and a
//! [`List`](super::List)'s own buffer, which it writes back as it starts the GE.

use alloc::sync::Arc;

use chrysalis_core::pack::{ALIGNMENT, Block};

/// What the renderer needs of the machine.
pub trait Device: Send + Sync + 'static {
    /// Where the GE finds these bytes.
    fn locate(&mut self, bytes: &[u8]) -> u32;

    /// Writes these bytes from the data cache to memory.
    fn write_back(&mut self, bytes: &[u8]);

    /// Starts the GE on a list, and returns at once.
    fn start(&mut self, list: Address);

    /// Waits until the GE has finished.
    fn wait(&mut self);

    /// Puts a picture on the screen, and waits until the former one is off it.
    fn show(&mut self, picture: Address);
}

/// A place whose contents the GE will see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub(super) u32);

impl Address {
    /// As the firmware takes it.
    pub fn get(self) -> u32 {
        self.0
    }

    /// A later place in the same memory.
    #[must_use]
    #[inline]
    pub fn plus(self, bytes: usize) -> Self {
        Self(self.0 + bytes as u32)
    }

    /// What fits in a command.
    #[inline]
    pub fn low(self) -> u32 {
        self.0 & 0xff_ffff
    }

    /// The rest, where the command that goes with it wants that.
    #[inline]
    pub fn high(self) -> u32 {
        self.0 >> 8 & 0x0f_0000
    }
}

/// Bytes that the GE can read. They have to outlive the lists that name them: see
/// [`List::retire`](super::List::retire).
pub struct Shared {
    block: Arc<Block>,
    address: Address,
}

impl Shared {
    /// Writes a block back. While this holds a count of it, nothing can change it.
    pub(super) fn new(block: Arc<Block>, device: &mut impl Device) -> Self {
        let address = device.locate(&block);
        assert!(address.is_multiple_of(ALIGNMENT as u32), "a block is aligned");
        device.write_back(&block);
        Self { block, address: Address(address) }
    }

    /// Where it starts.
    pub fn address(&self) -> Address {
        self.address
    }

    /// Its length, to the end of its last cache line.
    pub fn size(&self) -> usize {
        self.block.len().next_multiple_of(ALIGNMENT)
    }
}

/// The 2 MB of video memory: two pictures of 32 bits, a depth buffer, and then textures.
pub mod vram {
    use chrysalis_core::psp::{SHADOW_VRAM, TEXTURE_VRAM};

    use super::Address;

    /// In pixels, from one row to the next.
    pub const STRIDE: u32 = 512;

    const START: u32 = 0x0400_0000;
    const PICTURE: u32 = STRIDE * 272 * 4;

    /// One is on the screen while the GE draws the other.
    pub const PICTURES: [Address; 2] = [Address(START), Address(START + PICTURE)];
    /// 16 bits a pixel.
    pub const DEPTH: Address = Address(START + 2 * PICTURE);
    /// The first of [`TEXTURE_VRAM`] bytes.
    pub const TEXTURES: Address = Address(DEPTH.0 + PICTURE / 2);

    /// The end of those, while there are shadows.
    pub const SHADOW: Address = Address(TEXTURES.0 + (TEXTURE_VRAM - SHADOW_VRAM) as u32);

    const _: () = assert!(TEXTURES.0 + TEXTURE_VRAM as u32 == START + (2 << 20));
}
