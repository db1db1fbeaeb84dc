//! A font file, as an asset.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use chrysalis_asset::Format;
use chrysalis_core::{Diagnostic, Parsed, Place};

use super::outlines;

/// A TrueType or OpenType font. A game that keeps its key from the `Library` keeps it loaded.
#[derive(Clone)]
pub struct FontFile(pub(super) Vec<u8>);

impl fmt::Debug for FontFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FontFile({} bytes)", self.0.len())
    }
}

impl Format for FontFile {
    const EXTENSION: &'static str = "ttf";
    const EXTENSIONS: &'static [&'static str] = &["ttf", "otf"];
    const ASSET_NAME: &'static str = "chrysalis_asset::FileAsset<FontFile>";
    const LOADER_NAME: &'static str = "chrysalis_asset::FileLoader<FontFile>";
    const MAX_BYTES: usize = 64 << 20;
    const SHARES_EXTENSION: bool = true;

    /// Checks only the list of tables, so that a game with no font does not link the parser.
    fn read(bytes: &[u8]) -> Parsed<Self> {
        match check_tables(bytes) {
            Ok(()) => Parsed { value: Some(Self(bytes.into())), diagnostics: Vec::new() },
            Err(why) => Parsed::refused(why),
        }
    }
}

/// What the command uses.
#[doc(hidden)]
impl FontFile {
    /// Makes every check that a game would, and gives the number of glyphs.
    pub fn inspect(bytes: &[u8]) -> Parsed<usize> {
        match check_tables(bytes).and_then(|()| outlines::open(bytes)) {
            Ok(font) => Parsed { value: Some(font.glyph_count()), diagnostics: Vec::new() },
            Err(why) => Parsed::refused(why),
        }
    }
}

fn check_tables(bytes: &[u8]) -> Result<(), Diagnostic> {
    if bytes.len() > FontFile::MAX_BYTES {
        let cause = format!("the file is over {} bytes", FontFile::MAX_BYTES);
        return Err(Diagnostic::error("over-limit", Place::File, cause));
    }
    let cut_short = |part: &str| {
        let cause = format!("the font ends after {} bytes, within {part}", bytes.len());
        Diagnostic::error("cut-short", Place::Byte(bytes.len()), cause)
    };
    let refused = |at, cause: &str| {
        Diagnostic::error("bad-font", Place::Byte(at), cause)
            .with_hint("use a TrueType or OpenType file that has one font, with outlines")
    };
    if !matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"true" | b"OTTO")) {
        return Err(refused(0, "the file does not start as a TrueType or OpenType font does"));
    }
    let header: &[u8; 12] = bytes.first_chunk().ok_or_else(|| cut_short("its header"))?;
    let count = usize::from(u16::from_be_bytes([header[4], header[5]]));
    let tables = bytes[12..].as_chunks::<4>().0.as_chunks::<4>().0.get(..count);
    let tables = tables.ok_or_else(|| cut_short("its list of tables"))?;
    for &[name, _, start, length] in tables {
        let [start, length] = [start, length].map(|word| u64::from(u32::from_be_bytes(word)));
        if start + length > bytes.len() as u64 {
            return Err(cut_short(&format!("its table `{}`", name.escape_ascii())));
        }
    }
    let has = |name: &[u8; 4]| tables.iter().any(|table| table[0] == *name);
    if !has(b"cmap") || !(has(b"glyf") || has(b"CFF ")) {
        return Err(refused(12, "the font lacks a table `cmap`, or both `glyf` and `CFF `"));
    }
    Ok(())
}
