//! Reads a texture file.

use alloc::format;
use alloc::vec::Vec;

use super::shape::{Shape, check_file_size};
use super::{HEADER_SIZE, Origin, Payload, PixelFormat, Texture, block_order, old_header, swizzle};
use crate::{Diagnostic, Parsed, Place};

impl Texture {
    /// Reads a `.tex` file with the current header or the older one of 6 bytes.
    ///
    /// The order of DXT blocks is judged from their contents, and is standard when in doubt.
    /// 16-bit pixels are taken to be in the PSP's order.
    pub fn read(bytes: &[u8]) -> Parsed<Self> {
        read(bytes, None).unwrap_or_else(Parsed::refused)
    }

    /// Reads a `.tex` file that is known to be made for `origin`. A file that says that it is
    /// swizzled is the PSP's all the same.
    pub fn read_as(bytes: &[u8], origin: Origin) -> Parsed<Self> {
        read(bytes, Some(origin)).unwrap_or_else(Parsed::refused)
    }

    /// A texture whose `payload` is long enough for its levels, with the origin settled.
    pub(super) fn from_stored(
        shape: Shape,
        [extra_levels, swizzle_flag]: [u8; 2],
        payload: Vec<u8>,
        hint: Option<Origin>,
    ) -> Self {
        let origin = match hint {
            _ if swizzle_flag == 1 => Origin::Psp,
            Some(origin) => origin,
            None if shape.format.is_dxt() && block_order::is_psp(shape, &payload) => Origin::Psp,
            None => shape.format.usual_origin(),
        };
        Self { shape, extra_levels, swizzle_flag, origin, payload: Payload::Stored(payload) }
    }
}

fn read(bytes: &[u8], hint: Option<Origin>) -> Result<Parsed<Texture>, Diagnostic> {
    check_file_size(bytes.len() as u64)?;
    let Some((header, payload)) = bytes.split_first_chunk::<HEADER_SIZE>() else {
        if bytes.is_empty() {
            let fault = Diagnostic::error("empty-file", Place::Byte(0), "the file is empty");
            return Err(fault.with_hint("export it again"));
        }
        return Err(cut_short(0, bytes.len(), HEADER_SIZE as u64, "the header"));
    };
    let shape = shape(header).map_err(|fault| headerless(bytes).unwrap_or(fault))?;
    let flags @ [extra_levels, swizzle_flag] = [header[5], header[6]];
    let stated = u32::from(extra_levels) + 1;
    let levels = stated.min(shape.full_chain());
    let needed = shape.chain_bytes(levels);
    let mut parsed = if payload.len() as u64 >= needed {
        let texture = Texture::from_stored(shape, flags, payload.to_vec(), hint);
        Parsed::new(texture, surplus(shape, stated, payload.len()))
    } else if let Some(parsed) = old_header::read(shape, bytes, hint) {
        parsed
    } else {
        let Shape { format, width, height } = shape;
        let what = match levels {
            1 => format!("{width}x{height} pixels in {format}"),
            _ => format!("{levels} levels from {width}x{height} in {format}"),
        };
        let fault = cut_short(HEADER_SIZE, payload.len(), needed, &what);
        // No tool writes another flag, so then the header may be pixels that happen to pass.
        return Err(headerless(bytes).filter(|_| swizzle_flag > 1).unwrap_or(fault));
    };
    if parsed.value.as_ref().is_some_and(Texture::is_swizzled) {
        parsed.diagnostics.extend(partial_tiles(shape));
    }
    parsed.diagnostics.sort_by_key(|found| if let Place::Byte(at) = found.place { at } else { 0 });
    Ok(parsed)
}

fn shape(header: &[u8; HEADER_SIZE]) -> Result<Shape, Diagnostic> {
    let side = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]).into();
    let format = PixelFormat::from_id(header[0]).ok_or_else(|| unusable_format(header[0]))?;
    Shape::new(format, side(1), side(3), Place::Byte(1))
}

fn unusable_format(id: u8) -> Diagnostic {
    let (code, cause, hint) = match id {
        0 => (
            "unknown-format",
            "stands for an unknown format",
            "texturetool writes 0 when it does not know the name after -format; check its spelling",
        ),
        9..=12 => (
            "no-palette",
            "holds palette indices, and a texture file has no palette",
            "convert the image to a format with colours, such as PF_R8G8B8A8",
        ),
        _ => ("unknown-format", "does not exist", "the file is damaged, or is not a texture"),
    };
    Diagnostic::error(code, Place::Byte(0), format!("pixel format {id} {cause}")).with_hint(hint)
}

/// The likely cause when a header makes no sense. Bare pixels take a power of two of bytes.
fn headerless(bytes: &[u8]) -> Option<Diagnostic> {
    let size = bytes.len();
    // 16x16 pixels at 4 bits. Among smaller files, a power of two is too often chance.
    (size >= 128 && size.is_power_of_two()).then(|| {
        let message = format!(
            "the file has no header: its {size} bytes look like bare pixels, as textures were \
             stored until October 2012, so their size and format are unknown"
        );
        let hint = "add a header with texturetool, giving -format, -width and -height";
        Diagnostic::error("no-header", Place::Byte(0), message).with_hint(hint)
    })
}

fn cut_short(at: usize, present: usize, needed: u64, what: &str) -> Diagnostic {
    let message = format!("the file ends after {present} of the {needed} bytes of {what}");
    let hint = "it was cut short, or its header has the wrong size, format or number of levels";
    Diagnostic::error("cut-short", Place::Byte(at), message).with_hint(hint)
}

/// Warnings for the levels and bytes that nothing uses.
fn surplus(shape: Shape, stated: u32, payload_size: usize) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let (Shape { width, height, .. }, full) = (shape, shape.full_chain());
    if stated > full {
        let message = format!("the header has {stated} levels, but {width}x{height} allows {full}");
        let hint = "the number after -mipmaps leaves out the base level";
        found.push(Diagnostic::warning("extra-levels", Place::Byte(5), message).with_hint(hint));
    }
    let used = shape.chain_bytes(stated);
    if let Some(extra @ 1..) = (payload_size as u64).checked_sub(used) {
        let message = format!("{extra} bytes follow the last level, and are ignored");
        let hint = "check the size, format and number of levels in the header";
        let place = Place::Byte(HEADER_SIZE + used as usize);
        found.push(Diagnostic::warning("trailing-bytes", place, message).with_hint(hint));
    }
    found
}

fn partial_tiles(shape: Shape) -> Option<Diagnostic> {
    let (row_bytes, rows) = (shape.row_bytes(0), shape.grid(0).1);
    // Up to one tile wide, tiles and plain rows are the same.
    (row_bytes > swizzle::TILE_WIDTH && !swizzle::fills_tiles(row_bytes, rows)).then(|| {
        let message = format!(
            "the texture is marked as swizzled, but {rows} rows of {row_bytes} bytes are not \
             whole tiles; it is read as plain rows"
        );
        Diagnostic::warning("partial-tiles", Place::Byte(6), message)
    })
}
