//! Lists folders, and makes verified copies of what is in them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use chrysalis_core::pack::GAME_PACK;

use super::name::fold;
use super::stick::child;
use crate::{EBOOT, Error};

const CHUNK_BYTES: u64 = 1 << 20;
const FILE_BYTES: u64 = i32::MAX as u64;

/// The steps that tests make fail.
pub trait Disk {
    fn write(&mut self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        file.write_all(bytes)
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }
}

pub struct RealDisk;

impl Disk for RealDisk {}

/// A file or a folder.
pub struct Entry {
    source: PathBuf,
    /// Its path from the game's folder.
    relative: PathBuf,
    /// `None` for a folder.
    pub bytes: Option<u64>,
}

fn key(relative: &Path) -> String {
    fold(&relative.to_string_lossy())
}

/// Everything below a folder, with each folder before what it holds.
pub fn list(root: &Path) -> Result<Vec<Entry>, Error> {
    let (mut entries, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        let path = root.join(&folder);
        let names =
            path.read_dir().and_then(|all| all.map(|entry| Ok(entry?.file_name())).collect());
        let mut names: Vec<_> = names.map_err(Error::reading(&path))?;
        names.sort();
        for name in names {
            let (source, relative) = (path.join(&name), folder.join(&name));
            let about = source.metadata().map_err(Error::reading(&source))?;
            if about.is_dir() && !source.is_symlink() {
                folders.push(relative.clone());
            } else if !about.is_file() {
                return Err(Error::new(source, "unreadable", "this is not a plain file or folder"));
            }
            entries.push(Entry { source, relative, bytes: about.is_file().then_some(about.len()) });
        }
    }
    Ok(entries)
}

/// The EBOOT and the pack. A package's other files may be the logs and saves of a run in an
/// emulator, which must not replace the console's.
pub fn game_files(package: &Path) -> Result<Vec<Entry>, Error> {
    let present = [EBOOT, GAME_PACK].map(|name| (child(package, name), name));
    let present = present.into_iter().filter(|(source, _)| source.symlink_metadata().is_ok());
    let entry = |(source, name): (PathBuf, &str)| match source
        .metadata()
        .map_err(Error::reading(&source))?
    {
        about if !about.is_file() => {
            Err(Error::new(source, "unreadable", "this is not a plain file"))
        }
        about if about.len() > FILE_BYTES => {
            Err(Error::new(source, "over-limit", "the PSP reads only files under 2 GiB"))
        }
        about => Ok(Entry { source, relative: name.into(), bytes: Some(about.len()) }),
    };
    present.map(entry).collect()
}

/// Those of `old` that `new` does not have.
pub fn not_replaced(mut old: Vec<Entry>, new: &[Entry]) -> Result<Vec<Entry>, Error> {
    let replaced = |entry: &Entry| new.iter().any(|own| key(&own.relative) == key(&entry.relative));
    if let Some(folder) = old.iter().find(|entry| entry.bytes.is_none() && replaced(entry)) {
        let cause = "this folder would be lost: the package has a file of its name";
        return Err(Error::new(&folder.source, "name-taken", cause).with_hint("move it away"));
    }
    old.retain(|entry| !replaced(entry));
    Ok(old)
}

pub fn copy<'a>(
    entries: impl Iterator<Item = &'a Entry> + Clone,
    folder: &Path,
    disk: &mut dyn Disk,
    progress: &mut dyn FnMut(u64, u64),
) -> Result<(), Error> {
    let (mut done, total) = (0, entries.clone().filter_map(|entry| entry.bytes).sum());
    for Entry { source, relative, bytes } in entries {
        let target = &folder.join(relative);
        if bytes.is_none() {
            fs::create_dir(target).map_err(Error::writing(target))?;
            continue;
        }
        let mut from = File::open(source).map_err(Error::reading(source))?;
        let mut to = File::create_new(target).map_err(Error::writing(target))?;
        while let chunk = chunk(&mut from, source)?
            && !chunk.is_empty()
        {
            disk.write(&mut to, &chunk).map_err(Error::writing(target))?;
            done += chunk.len() as u64;
            progress(done, total);
        }
        // A game may choose among its saves by date. Not every mount lets it be set.
        _ = from.metadata().and_then(|about| to.set_modified(about.modified()?));
        to.sync_all().map_err(Error::writing(target))?;
        forget_cached(&to);
        verify(source, target)?;
    }
    Ok(())
}

/// Has the file read from the stick next time, and not from memory.
fn forget_cached(_file: &File) {
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fadvise(_file, 0, None, rustix::fs::Advice::DontNeed);
}

fn verify(source: &Path, target: &Path) -> Result<(), Error> {
    let mut original = File::open(source).map_err(Error::reading(source))?;
    let mut copy = File::open(target).map_err(Error::reading(target))?;
    loop {
        let expected = chunk(&mut original, source)?;
        if chunk(&mut copy, target)? != expected {
            return Err(Error::new(
                target,
                "bad-copy",
                "what was read back is not what was written",
            )
            .with_hint("the memory stick may be failing, or smaller than it claims to be"));
        }
        if expected.is_empty() {
            return Ok(());
        }
    }
}

fn chunk(file: &mut File, path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    file.take(CHUNK_BYTES).read_to_end(&mut bytes).map_err(Error::reading(path))?;
    Ok(bytes)
}
