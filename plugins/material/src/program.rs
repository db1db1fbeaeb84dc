//! The source of a custom program.

use alloc::string::String;
use alloc::vec::Vec;

use chrysalis_asset::Format;
use chrysalis_core::{Parsed, text};

/// WGSL that shades a pass, or a whole picture.
///
/// It comes from a `.wgsl` file, or is registered with [`Library::insert`](chrysalis_asset::Library::insert)
/// at the path that the file would have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    source: String,
    macros: Vec<(String, Option<i32>)>,
}

impl Program {
    /// A program of this source.
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), macros: Vec::new() }
    }

    /// Defines a name, with a number or none, for every pass that does not define it itself.
    #[must_use]
    pub fn with_macro(mut self, name: &str, value: Option<i32>) -> Self {
        self.macros.push((name.into(), value));
        self
    }
}

/// What the backend and the shadows use.
#[doc(hidden)]
impl Program {
    /// The text.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Its own macros.
    pub fn macros(&self) -> &[(String, Option<i32>)] {
        &self.macros
    }

    /// Whether some words follow each other in WGSL, outside its comments.
    pub fn mentions(source: &str, wanted: &[&str]) -> bool {
        let (mut code, mut rest, mut depth) = (String::new(), source, 0_u32);
        while let Some(next) = rest.chars().next() {
            let mut length = next.len_utf8();
            match rest.get(..2) {
                Some("/*") => (depth, length) = (depth + 1, 2),
                Some("*/") if depth > 0 => (depth, length) = (depth - 1, 2),
                Some("//") if depth == 0 => length = rest.find('\n').unwrap_or(rest.len()),
                _ => {}
            }
            let in_word = depth == 0 && (next.is_alphanumeric() || next == '_');
            code.push(if in_word { next } else { ' ' });
            rest = &rest[length..];
        }
        code.split_whitespace().collect::<Vec<_>>().windows(wanted.len()).any(|run| run == wanted)
    }
}

impl Format for Program {
    const EXTENSION: &'static str = "wgsl";
    const ASSET_NAME: &'static str = "chrysalis_asset::FileAsset<Program>";
    const LOADER_NAME: &'static str = "chrysalis_asset::FileLoader<Program>";
    const MAX_BYTES: usize = 1 << 20;
    const SHARES_EXTENSION: bool = true;

    fn read(bytes: &[u8]) -> Parsed<Self> {
        Parsed::new(
            Self::new(text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n")),
            Vec::new(),
        )
    }
}
