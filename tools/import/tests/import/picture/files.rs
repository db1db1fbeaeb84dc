//! Source files, made in memory.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb32FImage, RgbaImage};

pub fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn png(picture: &RgbaImage) -> Vec<u8> {
    saved(picture.clone(), ImageFormat::Png)
}

pub fn hdr(width: u32, height: u32, light: impl Fn(u32, u32) -> [f32; 3]) -> Vec<u8> {
    saved(Rgb32FImage::from_fn(width, height, |x, y| light(x, y).into()), ImageFormat::Hdr)
}

/// A PNG of one row, with an index of 8 bits for each pixel.
pub fn palette_png(colors: &[u8], alphas: &[u8], indices: &[u8]) -> Vec<u8> {
    let row = [&[0], indices].concat();
    let (low, high) = row
        .iter()
        .fold((1, 0), |(low, high), &byte| (low + u16::from(byte), high + low + u16::from(byte)));
    let length = row.len() as u8;
    let zlib =
        [&[0x78, 1, 1, length, 0, !length, !0], &row[..], &high.to_be_bytes(), &low.to_be_bytes()]
            .concat();
    let header = [0, 0, 0, indices.len() as u8, 0, 0, 0, 1, 8, 3, 0, 0, 0];
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, body) in [
        (b"IHDR", &header[..]),
        (b"PLTE", colors),
        (b"tRNS", alphas),
        (b"IDAT", &zlib),
        (b"IEND", &[]),
    ] {
        file.extend(png_chunk(kind, body));
    }
    file
}

pub fn png_chunk(kind: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let chunk = [kind, body].concat();
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    let crc = !chunk.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    [&(body.len() as u32).to_be_bytes(), &chunk[..], &crc.to_be_bytes()].concat()
}

pub fn pkm(width: u16, height: u16, blocks: &[u8]) -> Vec<u8> {
    let fields = [0, width.next_multiple_of(4), height.next_multiple_of(4), width, height];
    [b"PKM 10", fields.map(u16::to_be_bytes).as_flattened(), blocks].concat()
}

/// The words of a DDS header.
#[derive(Clone)]
pub struct Dds(Vec<u32>);

impl Dds {
    fn new(width: u32, height: u32) -> Self {
        let start = [u32::from_le_bytes(*b"DDS "), 124, 0x1007, height, width];
        Self([&start[..], &[0; 27]].concat()).with(76, 32).with(108, 0x1000)
    }

    pub fn four_cc(width: u32, height: u32, code: &[u8; 4]) -> Self {
        Self::new(width, height).with(80, 4).with(84, u32::from_le_bytes(*code))
    }

    pub fn dx10(width: u32, height: u32, format: u32) -> Self {
        Self([Self::four_cc(width, height, b"DX10").0, vec![format, 3, 0, 1, 0]].concat())
    }

    pub fn masked(width: u32, height: u32, flags: u32, bits: u32, masks: [u32; 4]) -> Self {
        let mut header = Self::new(width, height).with(80, flags).with(88, bits);
        header.0[23..27].copy_from_slice(&masks);
        header
    }

    pub fn levels(self, count: u32) -> Self {
        self.with(28, count)
    }

    pub fn cube(self) -> Self {
        if self.0.len() > 32 { self.with(136, 4) } else { self.with(112, 0xfe00) }
    }

    pub fn with(mut self, offset: usize, word: u32) -> Self {
        self.0[offset / 4] = word;
        self
    }

    pub fn file(&self, data: &[u8]) -> Vec<u8> {
        self.0.iter().flat_map(|word| word.to_le_bytes()).chain(data.iter().copied()).collect()
    }
}
