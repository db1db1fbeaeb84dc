//! The engine's own sources, which the stock player and a new project are built from.

use std::path::{Path, PathBuf};

use chrysalis_core::{Diagnostic, Place};

use crate::report::{Failed, Reporter};

/// The checkout, if it has `file`. If not, that is an error with this code, and it says `what` is missing.
pub fn holding(
    file: &str,
    code: &'static str,
    what: &str,
    reporter: &mut Reporter,
) -> Result<PathBuf, Failed> {
    let built_from =
        || Path::new(env!("CARGO_MANIFEST_DIR")).parent().map(PathBuf::from).unwrap_or_default();
    let sources = std::env::var_os("CHRYSALIS_SOURCES").map_or_else(built_from, PathBuf::from);
    if sources.join(file).is_file() {
        return Ok(std::path::absolute(&sources).unwrap_or(sources));
    }
    let error = Diagnostic::error(code, Place::File, format!("{what} are not here"));
    let hint = "set CHRYSALIS_SOURCES to a checkout of the engine";
    Err(reporter.refuse(&sources.join(file), &error.with_hint(hint)))
}
