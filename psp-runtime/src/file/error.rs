//! Why a file could not be used.

use core::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileError {
    /// The path is too long for the firmware, or has a NUL in it.
    BadPath,
    /// The file ends before the bytes that were asked for do.
    CutShort,
    /// The file is longer than its kind may be.
    TooLong,
    /// The firmware's error code.
    Firmware(u32),
}

impl FileError {
    // The firmware adds `errno` to 0x8001_0000.
    pub const NOT_FOUND: Self = Self::Firmware(0x8001_0002);
    pub const FULL: Self = Self::Firmware(0x8001_001C);
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::BadPath => "the path is too long, or is not a valid one",
            Self::CutShort => "the file ends too early",
            Self::TooLong => "the file is too long",
            Self::NOT_FOUND => "there is no such file",
            Self::FULL => "the memory stick is full",
            Self::Firmware(0x8001_0005) => "the memory stick cannot be read or written",
            Self::Firmware(0x8001_000D | 0x8001_001E) => "the file or the memory stick is locked",
            Self::Firmware(0x8001_0013 | 0x8002_0321) => "there is no memory stick",
            Self::Firmware(0x8001_0018 | 0x8002_0320) => "too many files are open",
            Self::Firmware(code) => return write!(f, "firmware error {code:#010x}"),
        })
    }
}

impl core::error::Error for FileError {}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    #[test]
    fn a_code_is_shown_only_if_it_has_no_words() {
        assert_eq!(FileError::Firmware(0x8001_0002).to_string(), "there is no such file");
        assert_eq!(FileError::Firmware(0x8001_00FF).to_string(), "firmware error 0x800100ff");
    }
}
