//! Reads and writes RON, with errors at their place.

use alloc::string::{String, ToString};

use chrysalis_core::{Diagnostic, Place, text};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

fn options() -> ron::Options {
    // The PSP's stack would not hold RON's usual 128 levels of a large type.
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(64)
}

/// Reads a file in any of the encodings that editors save. An error gets `code`.
pub fn read<T: DeserializeOwned>(bytes: &[u8], code: &'static str) -> Result<T, Diagnostic> {
    let text = text::decode(bytes);
    options().from_str(&text).map_err(|error| {
        let ron::error::Position { line, col } = error.span.start;
        let before: usize =
            text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let within = text[before..].char_indices().nth(col.saturating_sub(1));
        let at = within.map_or(text.len(), |(offset, _)| before + offset);
        let place = Place::Text { span: at..at, line: line as u32, column: col as u32 };
        Diagnostic::error(code, place, error.code.to_string())
    })
}

/// Writes a value, with a line for each part of its first two levels. An error gets `code`.
pub fn write(value: &impl Serialize, code: &'static str) -> Result<String, Diagnostic> {
    let layout = PrettyConfig::new().depth_limit(2).new_line("\n");
    match options().to_string_pretty(value, layout) {
        Ok(text) => Ok(text + "\n"),
        Err(error) => Err(Diagnostic::error(code, Place::File, error.to_string())),
    }
}
