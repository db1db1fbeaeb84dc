//! Shows a pack to Bevy as files in folders.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::pin::Pin;
use core::task::{Context, Poll};
use std::io::{self, SeekFrom};
use std::path::{Component, Path, PathBuf};

use bevy::asset::io::{
    AssetReader, AssetReaderError, PathStream, Reader, ReaderNotSeekableError, SeekableReader,
    VecReader,
};
use bevy::tasks::futures_lite::{AsyncRead, AsyncSeek, stream};
use chrysalis_core::pack::Entry;
use chrysalis_core::path::fold;

use super::PackFile;

/// `None` for a pack that was refused.
pub(super) struct PackSource(pub Option<Arc<PackFile>>);

impl PackSource {
    fn open(&self, path: &Path) -> Option<EntryReader<'_>> {
        let pack = self.0.as_deref()?;
        let entry = pack.index().find(&folded_parts(path).join("/"))?;
        Some(EntryReader { pack, entry, bytes: None })
    }

    /// The name of the file or folder directly in `folder`, for each entry below it.
    fn names_in(&self, folder: &Path) -> impl Iterator<Item = &str> {
        let folder = folded_parts(folder);
        self.0.iter().flat_map(|pack| pack.index().entries()).filter_map(move |(path, _)| {
            let mut parts = path.split('/');
            let inside = folder.iter().all(|name| parts.next().map(fold).as_ref() == Some(name));
            parts.next().filter(|_| inside)
        })
    }
}

fn folded_parts(path: &Path) -> Vec<String> {
    let parts = path.components().filter(|&part| part != Component::CurDir);
    parts.map(|part| fold(&part.as_os_str().to_string_lossy())).collect()
}

impl AssetReader for PackSource {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.open(path).ok_or_else(|| AssetReaderError::NotFound(path.into()))
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let path = path.with_added_extension("meta");
        self.open(&path).ok_or(AssetReaderError::NotFound(path))
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        let names = self.names_in(path).filter(|name| !name.ends_with(".meta"));
        let found: BTreeMap<_, PathBuf> = names.map(|name| (fold(name), path.join(name))).collect();
        if found.is_empty() {
            return Err(AssetReaderError::NotFound(path.into()));
        }
        Ok(Box::new(stream::iter(found.into_values())))
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Result<bool, AssetReaderError> {
        match self.open(path) {
            Some(_) => Ok(false),
            None if self.names_in(path).next().is_some() => Ok(true),
            None => Err(AssetReaderError::NotFound(path.into())),
        }
    }
}

/// Reads nothing until it is used, since a file is also opened just to learn that it exists.
struct EntryReader<'a> {
    pack: &'a PackFile,
    entry: Entry,
    bytes: Option<VecReader>,
}

impl EntryReader<'_> {
    /// The error holds the `Diagnostic`.
    fn loaded(&mut self) -> io::Result<Pin<&mut VecReader>> {
        let bytes = match self.bytes.take() {
            Some(bytes) => bytes,
            None => VecReader::new(self.pack.read(self.entry).map_err(io::Error::other)?),
        };
        Ok(Pin::new(self.bytes.insert(bytes)))
    }
}

impl AsyncRead for EntryReader<'_> {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut [u8],
    ) -> Poll<io::Result<usize>> {
        self.get_mut().loaded()?.poll_read(context, buffer)
    }
}

impl AsyncSeek for EntryReader<'_> {
    fn poll_seek(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        to: SeekFrom,
    ) -> Poll<io::Result<u64>> {
        self.get_mut().loaded()?.poll_seek(context, to)
    }
}

impl Reader for EntryReader<'_> {
    fn seekable(&mut self) -> Result<&mut dyn SeekableReader, ReaderNotSeekableError> {
        Ok(self)
    }
}
