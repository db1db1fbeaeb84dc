//! Spells out texture files, independently of the writer under test.

use chrysalis_core::texture::Texture;

/// `flags` are the number of levels after the base, and the swizzle flag.
pub fn tex(format: u8, width: u16, height: u16, flags: [u8; 2], payload: &[u8]) -> Vec<u8> {
    [&[format][..], &width.to_le_bytes(), &height.to_le_bytes(), &flags, payload].concat()
}

/// The bytes in a level, by the table of formats.
pub fn level_bytes(format: u8, width: usize, height: usize) -> usize {
    let blocks = width.div_ceil(4) * height.div_ceil(4);
    match format {
        1 | 3 | 4 => 2 * width * height,
        2 => 3 * width * height,
        5 => 4 * width * height,
        6 | 13 => 8 * blocks,
        7 | 8 => 16 * blocks,
        _ => 16 * width * height,
    }
}

pub fn pixels(texture: &Texture, level: u32) -> Vec<[u8; 4]> {
    texture.decode(level).as_chunks().0.to_vec()
}
