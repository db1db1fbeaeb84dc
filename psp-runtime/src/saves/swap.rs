//! Replaces a file safely, on a file system that cannot rename one over another.
//!
//! The bytes go to `NAME.tmp`, which becomes `NAME.new` once it is whole, and then takes the place
//! of `NAME`. So wherever the power fails, `NAME.new` is the latest if it exists, and else `NAME`.

use alloc::format;
use alloc::vec::Vec;

use crate::file::FileError;

/// The calls of a file system, any of which may be the last.
pub trait Files {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError>;
    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError>;
    /// It fails if `to` exists.
    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError>;
    fn remove(&mut self, path: &str) -> Result<(), FileError>;
}

fn if_present<T>(outcome: Result<T, FileError>) -> Result<Option<T>, FileError> {
    outcome.map(Some).or_else(|why| if why == FileError::NOT_FOUND { Ok(None) } else { Err(why) })
}

pub fn read(files: &mut impl Files, path: &str) -> Result<Option<Vec<u8>>, FileError> {
    match if_present(files.read(&format!("{path}.new")))? {
        None => if_present(files.read(path)),
        latest => Ok(latest),
    }
}

pub fn write(files: &mut impl Files, path: &str, bytes: &[u8]) -> Result<(), FileError> {
    let (draft, whole) = (format!("{path}.tmp"), format!("{path}.new"));
    if if_present(files.read(&whole))?.is_some() {
        finish(files, &whole, path)?;
    }
    files.write(&draft, bytes).inspect_err(|_| _ = files.remove(&draft))?;
    files.rename(&draft, &whole)?;
    finish(files, &whole, path)
}

fn finish(files: &mut impl Files, whole: &str, path: &str) -> Result<(), FileError> {
    if_present(files.remove(path))?;
    files.rename(whole, path)
}

pub fn remove(files: &mut impl Files, path: &str) -> Result<(), FileError> {
    if_present(files.remove(path))?;
    if_present(files.remove(&format!("{path}.new"))).map(drop)
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeMap;
    use alloc::string::String;

    use super::*;

    /// Its power fails after so many changes, in the middle of a write.
    #[derive(Clone, Default)]
    struct Stick(BTreeMap<String, Vec<u8>>, usize);

    impl Stick {
        fn spend(&mut self) -> Result<(), FileError> {
            self.1 = self.1.checked_sub(1).ok_or(FileError::FULL)?;
            Ok(())
        }
    }

    impl Files for Stick {
        fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
            self.0.get(path).cloned().ok_or(FileError::NOT_FOUND)
        }

        fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
            self.0.insert(path.into(), bytes[..1].into());
            self.spend().map(|()| _ = self.0.insert(path.into(), bytes.into()))
        }

        fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
            self.spend()?;
            let bytes = self.0.remove(from).ok_or(FileError::NOT_FOUND)?;
            assert!(self.0.insert(to.into(), bytes).is_none(), "{to} exists");
            Ok(())
        }

        fn remove(&mut self, path: &str) -> Result<(), FileError> {
            self.spend()?;
            self.0.remove(path).map(drop).ok_or(FileError::NOT_FOUND)
        }
    }

    #[test]
    fn wherever_the_power_fails_twice_the_save_is_the_old_one_or_the_new() {
        for (first, second) in (0..5).flat_map(|first| (0..7).map(move |second| (first, second))) {
            let mut stick = Stick([("a".into(), b"one".into())].into(), first);
            for (bytes, then) in [(b"two", second), (b"six", usize::MAX), (b"ten", usize::MAX)] {
                let before = read(&mut stick, "a").unwrap().unwrap();
                let outcome = write(&mut stick, "a", bytes);
                let after = read(&mut stick, "a").unwrap().unwrap();
                assert!(after == bytes || (after == before && outcome.is_err()));
                stick.1 = then;
            }
            assert_eq!(stick.0.len(), 1);
            remove(&mut stick, "a").unwrap();
            assert_eq!(read(&mut stick, "a"), Ok(None));
        }
    }
}
