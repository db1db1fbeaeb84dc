//! Paths as the firmware takes them.

use core::ffi::CStr;

use super::FileError;

/// A path from the device on. The firmware keeps a working folder for each thread, so a relative
/// path would work only on the main one.
pub struct FullPath([u8; 256]);

impl FullPath {
    /// `path` in the folder of `program`, unless it names a device, as `ms0:/x` does.
    pub fn beside(program: &[u8], path: &str) -> Result<Self, FileError> {
        let slash = program.iter().rposition(|&byte| byte == b'/').filter(|_| !path.contains(':'));
        let folder = slash.map_or(&[][..], |slash| &program[..=slash]);
        let mut bytes = [0; 256];
        if folder.len() + path.len() >= bytes.len() || path.contains('\0') {
            return Err(FileError::BadPath);
        }
        bytes[..folder.len()].copy_from_slice(folder);
        bytes[folder.len()..][..path.len()].copy_from_slice(path.as_bytes());
        Ok(Self(bytes))
    }

    pub fn as_c_str(&self) -> &CStr {
        CStr::from_bytes_until_nul(&self.0).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAM: &[u8] = b"ms0:/A/EBOOT.PBP";

    #[test]
    fn a_path_starts_at_the_programs_folder_unless_it_names_a_device() {
        assert_eq!(FullPath::beside(PROGRAM, "b/c").unwrap().as_c_str(), c"ms0:/A/b/c");
        assert_eq!(FullPath::beside(PROGRAM, "ef0:/c").unwrap().as_c_str(), c"ef0:/c");
        assert_eq!(FullPath::beside(b"", "c").unwrap().as_c_str(), c"c");
    }

    #[test]
    fn a_path_is_refused_rather_than_cut() {
        assert!(FullPath::beside(PROGRAM, &"x".repeat(248)).is_ok());
        assert!(FullPath::beside(PROGRAM, &"x".repeat(249)).is_err());
        assert!(FullPath::beside(PROGRAM, "a\0b").is_err());
    }
}
