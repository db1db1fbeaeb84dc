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
        Some(EntryReader { pack, entry, at: 0, verified: false })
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
    at: u64,
    verified: bool,
}

impl EntryReader<'_> {
    /// No byte is given before all have been verified. The error for damage holds the `Diagnostic`.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { pack, entry, at, verified } = self;
        let count = (entry.length as u64).saturating_sub(*at).min(buffer.len() as u64) as usize;
        let bytes = &mut buffer[..count];
        // A loader takes an entry in one piece, and a stream in many.
        if !*verified && count < entry.length {
            pack.verify(*entry).map_err(io::Error::other)?;
            *verified = true;
        }
        pack.read_into(entry.offset.saturating_add(*at), bytes)?;
        if !*verified {
            entry.verify(bytes).map_err(io::Error::other)?;
        }
        (*at, *verified) = (*at + count as u64, true);
        Ok(count)
    }
}

impl AsyncRead for EntryReader<'_> {
    fn poll_read(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
        buffer: &mut [u8],
    ) -> Poll<io::Result<usize>> {
        Poll::Ready(self.get_mut().read(buffer))
    }
}

impl AsyncSeek for EntryReader<'_> {
    fn poll_seek(self: Pin<&mut Self>, _: &mut Context<'_>, to: SeekFrom) -> Poll<io::Result<u64>> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(by) => (self.entry.length as u64).checked_add_signed(by),
            SeekFrom::Current(by) => self.at.checked_add_signed(by),
        };
        self.get_mut().at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Poll::Ready(Ok(at.unwrap_or_default()))
    }
}

impl Reader for EntryReader<'_> {
    fn seekable(&mut self) -> Result<&mut dyn SeekableReader, ReaderNotSeekableError> {
        Ok(self)
    }
}
