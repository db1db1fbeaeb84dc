//! Writes files, whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use chrysalis_core::{Diagnostic, Place};

/// Replaces a file in one step, and makes its folder.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let attempt = || -> io::Result<()> {
        let folder =
            path.parent().filter(|own| !own.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Not the default for temporary files, which only their owner can read.
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    attempt().map_err(|error| {
        Diagnostic::error("unwritable", Place::File, format!("cannot write the file: {error}"))
    })
}
