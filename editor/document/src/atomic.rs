//! Replaces a file whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes beside the file, and then renames. It makes the folder if need be, follows a link, and
/// keeps the file's permissions.
pub fn replace_file(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = file.canonicalize().unwrap_or_else(|_| file.into());
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let beside = file.with_file_name(format!(".{name}.{}.tmp", std::process::id()));
    let permissions = fs::metadata(&file).map(|old| old.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let write = || {
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut out = File::create(&beside)?;
        out.write_all(bytes)?;
        permissions.map_or(Ok(()), |permissions| out.set_permissions(permissions))?;
        out.sync_all()?;
        drop(out);
        fs::rename(&beside, &file)
    };
    write().inspect_err(|_| _ = fs::remove_file(&beside))
}
