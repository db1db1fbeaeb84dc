//! Each format as a Bevy asset, with its loader.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};
use std::io::SeekFrom;
use std::sync::LazyLock;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext, UntypedAssetId, VisitAssetDependencies};
use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;
use bevy::tasks::futures_lite::{AsyncReadExt, AsyncSeekExt};
use chrysalis_core::pack::Block;
use chrysalis_core::{Diagnostic, Parsed, Place, Severity};

use crate::Format;

/// A file's contents as a Bevy asset, for those who want a `Handle`.
///
/// It is shared with the [`Library`](crate::Library), so a change to it shows in the game.
#[derive(Clone, Debug)]
pub struct FileAsset<T> {
    pub(super) contents: Arc<T>,
    diagnostics: Vec<Diagnostic>,
}

impl<T> FileAsset<T> {
    /// The warnings and notes from reading it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl<T> Deref for FileAsset<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.contents
    }
}

impl<T: Clone> DerefMut for FileAsset<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.contents)
    }
}

impl<T: Format> Asset for FileAsset<T> {}

impl<T: Format> VisitAssetDependencies for FileAsset<T> {
    fn visit_dependencies(&self, _: &mut impl FnMut(UntypedAssetId)) {}
}

/// Why a [`FileAsset`] did not load.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileError {
    /// The path below the asset root.
    pub file: String,
    /// Everything that reading it found.
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.severity > Severity::Note)
            .try_for_each(|diagnostic| write!(f, "\n{}", diagnostic.in_file(&self.file)))
    }
}

impl core::error::Error for FileError {}

pub(super) struct FileLoader<T> {
    read: fn(&[u8]) -> Parsed<T>,
}

impl<T: Format> FileLoader<T> {
    pub(super) fn new(read: fn(&[u8]) -> Parsed<T>) -> Self {
        Self { read }
    }
}

/// `None` if there are more than `limit` bytes.
async fn read_at_most(reader: &mut dyn Reader, limit: u64) -> std::io::Result<Option<Block>> {
    if let Ok(file) = reader.seekable() {
        let length = file.seek(SeekFrom::End(0)).await?;
        file.seek(SeekFrom::Start(0)).await?;
        if length > limit {
            // A folder can claim any length, and only reading it gives the true cause.
            return file.read(&mut [0]).await.map(|_| None);
        }
        let mut block = Block::zeroed(length as usize);
        if file.read_exact(&mut block).await.is_ok() && file.read(&mut [0]).await? == 0 {
            return Ok(Some(block));
        }
        // It is being written, or has no true length.
        file.seek(SeekFrom::Start(0)).await?;
    }
    let mut bytes = Vec::new();
    let length = reader.take(limit + 1).read_to_end(&mut bytes).await?;
    Ok((length as u64 <= limit).then(|| bytes[..].into()))
}

/// Parses on Bevy's pool for background work while that has a thread to spare, and otherwise here,
/// so that both it and the small pool for reading are kept busy.
async fn parse<T: Format>(bytes: Block, read: fn(&[u8]) -> Parsed<T>) -> Parsed<T> {
    /// Each parse that is on the pool holds a copy.
    static TICKET: LazyLock<Arc<()>> = LazyLock::new(Arc::default);

    let work = move || if T::is_packed(&bytes) { T::from_pack(bytes) } else { read(&bytes) };
    match AsyncComputeTaskPool::try_get()
        .filter(|pool| Arc::strong_count(&TICKET) <= 2 * pool.thread_num())
    {
        Some(pool) => {
            let ticket = TICKET.clone();
            pool.spawn(async move { (work(), ticket).0 }).await
        }
        None => work(),
    }
}

impl<T: Format> AssetLoader for FileLoader<T> {
    type Asset = FileAsset<T>;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<FileAsset<T>, BevyError> {
        let refused = |code, cause| Parsed::refused(Diagnostic::error(code, Place::File, cause));
        let Parsed { value, diagnostics } = match read_at_most(reader, T::MAX_BYTES as u64).await {
            Ok(Some(bytes)) => parse(bytes, self.read).await,
            Ok(None) => refused("over-limit", format!("the file is over {} bytes", T::MAX_BYTES)),
            Err(error) => match error.downcast::<Diagnostic>() {
                Ok(damage) => Parsed::refused(damage),
                Err(error) => refused("unreadable", format!("cannot read the file: {error}")),
            },
        };
        match value {
            Some(value) => Ok(FileAsset { contents: Arc::new(value), diagnostics }),
            None => Err(FileError { file: context.path().to_string(), diagnostics }.into()),
        }
    }

    fn extensions(&self) -> &[&str] {
        if T::SHARES_EXTENSION { &[] } else { T::EXTENSIONS }
    }
}

// Deriving `TypePath` would demand it of `T`, and the formats know nothing of Bevy.
macro_rules! type_path {
    ($type:ident, $name:ident) => {
        impl<T: Format> TypePath for $type<T> {
            fn type_path() -> &'static str {
                T::$name
            }

            fn short_type_path() -> &'static str {
                T::$name.trim_start_matches("chrysalis_asset::")
            }
        }
    };
}

type_path!(FileAsset, ASSET_NAME);
type_path!(FileLoader, LOADER_NAME);
