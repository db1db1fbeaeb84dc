//! `texturetool`, which puts a `.tex` header in front of pixels that were encoded elsewhere.

use std::ffi::OsString;
use std::path::Path;

use chrysalis_core::texture::{MAX_SIDE, PixelFormat, Texture};
use chrysalis_core::{Diagnostic, Place};

use super::{Failure, Flags};
use crate::picture::{full_chain, level_bytes, level_size, pkm};
use crate::source::{self, Finding};

/// The flags, for a user.
pub const USAGE: &str = "\
usage: texturetool -data RAW -out TEX -format NAME -width N -height N [-mipmaps N] [-swizzled]
       texturetool -data PKM -out TEX -pkm

Puts a header in front of encoded pixels, bottom row first. To convert a picture, use `chrysalis import`.

  -data PATH    the pixels of every level, largest first
  -out PATH     the texture to write
  -format NAME  PF_R5G6B5, PF_R8G8B8, PF_A4R4G4B4, PF_A1R5G5B5, PF_R8G8B8A8,
                PF_DXT1, PF_DXT3, PF_DXT5, PF_ETC1_RGB8 or PF_FLOAT32_RGBA
  -width N      of the first level, in pixels
  -height N
  -mipmaps N    how many levels the data has after the first (default 0)
  -swizzled     the data is in the PSP's tiles
  -pkm          the data is a .pkm file, which gives the format and the size
";

const HEADER_SIZE: usize = 7;
/// How files start that are given by mistake for their pixels.
const MARKS: [(&[u8], &str); 4] =
    [(b"\x89PNG", "PNG"), (b"\xff\xd8\xff", "JPEG"), (b"DDS ", "DDS"), (b"PKM ", "PKM")];

/// Writes the texture that `arguments` describe, and gives the warnings. The program's name is not
/// one of the arguments.
pub fn run(arguments: &[OsString]) -> Result<Vec<Finding>, Failure> {
    let valued = ["-data", "-out", "-format", "-width", "-height", "-mipmaps"];
    let flags = Flags::parse(arguments, &valued, &["-swizzled", "-pkm"])?;
    let (data, out) = (flags.path("-data")?, flags.path("-out")?);
    let stated = if flags.has("-pkm") { None } else { Some(Shape::stated(&flags)?) };
    let mipmaps: u8 = if flags.has("-mipmaps") {
        flags.parsed("-mipmaps", "a number from 0 to 255")?
    } else {
        0
    };

    let found = |file: &Path, diagnostic| Finding { file: file.into(), diagnostic };
    let refused = |diagnostic| Failure::Input(found(data, diagnostic));
    let bytes = source::read(data).map_err(refused)?;
    let (shape, payload) = match stated {
        Some(shape) => (shape, &bytes[..]),
        None => {
            let pkm::Pkm { width, height, .. } = pkm::read(&bytes).map_err(refused)?;
            (Shape { format: PixelFormat::Etc1, width, height }, &bytes[pkm::HEADER_SIZE..])
        }
    };
    shape.check(mipmaps, payload).map_err(refused)?;

    let file = [&shape.header(mipmaps, flags.has("-swizzled")), payload].concat();
    let parsed = Texture::read(&file);
    let mut diagnostics = parsed.diagnostics;
    if parsed.value.is_none() {
        return Err(refused(diagnostics.swap_remove(0)));
    }
    crate::output::write(out, &file).map_err(|fault| Failure::Input(found(out, fault)))?;
    let overruled = overruled(&flags, shape).map(|warning| found(data, warning));
    Ok(overruled.chain(diagnostics.into_iter().map(|warning| found(out, warning))).collect())
}

#[derive(Clone, Copy)]
struct Shape {
    format: PixelFormat,
    width: u32,
    height: u32,
}

impl Shape {
    fn stated(flags: &Flags) -> Result<Self, Failure> {
        let name = flags.required("-format")?.to_string_lossy();
        let Some(&format) = PixelFormat::ALL.iter().find(|format| format.name() == name) else {
            let names: Vec<_> = PixelFormat::ALL.iter().map(|format| format.name()).collect();
            let cause = match name.starts_with("PF_COLOR_INDEX") {
                true => format!("`{name}` needs a palette, which a texture file cannot hold"),
                false => format!("there is no format `{name}`"),
            };
            return Err(Failure::Usage(format!("{cause}; use one of {}", names.join(", "))));
        };
        let range = format!("a number from 1 to {MAX_SIDE}");
        let side = |flag| match flags.parsed(flag, &range)? {
            side @ 1..=MAX_SIDE => Ok(side),
            side => Err(Failure::Usage(format!("`{flag}` takes {range}, not `{side}`"))),
        };
        Ok(Self { format, width: side("-width")?, height: side("-height")? })
    }

    /// Reading the result would not do: a file that is one byte short passes for an older kind.
    fn check(self, mipmaps: u8, payload: &[u8]) -> Result<(), Diagnostic> {
        let Self { format, width, height } = self;
        let levels = full_chain((width, height)).min(u32::from(mipmaps) + 1);
        let needed: u64 =
            (0..levels).map(|level| level_bytes(format, level_size((width, height), level))).sum();
        let present = payload.len() as u64;
        if let Some((_, kind)) =
            MARKS.iter().find(|(mark, _)| present != needed && payload.starts_with(mark))
        {
            let hint =
                if *kind == "PKM" { "add -pkm" } else { "convert it with `chrysalis import`" };
            let cause = format!("this is a {kind} file rather than bare pixels");
            return Err(Diagnostic::error("not-raw", Place::File, cause).with_hint(hint));
        }
        if present < needed {
            let what = if levels == 1 {
                format!("{width}x{height} pixels")
            } else {
                format!("{levels} levels from {width}x{height}")
            };
            let cause =
                format!("the data has {present} bytes, but {what} in {format} take {needed}");
            return Err(Diagnostic::error("cut-short", Place::File, cause)
                .with_hint("check -format, -width, -height and -mipmaps"));
        }
        Ok(())
    }

    fn header(self, mipmaps: u8, swizzled: bool) -> [u8; HEADER_SIZE] {
        let [width, height] = [self.width, self.height].map(|side| (side as u16).to_le_bytes());
        [self.format as u8, width[0], width[1], height[0], height[1], mipmaps, swizzled.into()]
    }
}

/// A warning for each flag that a PKM file's own header contradicts.
fn overruled(flags: &Flags, shape: Shape) -> impl Iterator<Item = Diagnostic> {
    let used = [
        ("-format", shape.format.to_string()),
        ("-width", shape.width.to_string()),
        ("-height", shape.height.to_string()),
    ];
    used.into_iter().filter_map(|(flag, used)| {
        flags.value(flag).filter(|given| flags.has("-pkm") && *given != &*used)?;
        Some(Diagnostic::warning(
            "setting-ignored",
            Place::File,
            format!("`{flag}` is ignored, since the PKM file says {used}"),
        ))
    })
}
