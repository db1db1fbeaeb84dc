//! Finds the files that paths mean, whatever their letter case.

use alloc::string::String;
use alloc::vec::Vec;
use std::path::{Path, PathBuf};

use bevy::asset::io::{AssetReaderError, AssetSourceId, ErasedAssetReader};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use chrysalis_core::path::fold;

/// Each path as the asset source spells it. Taken together, they list each folder at most once.
pub(super) async fn locate(
    server: AssetServer,
    paths: Vec<(usize, String)>,
) -> Vec<(usize, String, Option<PathBuf>)> {
    let reader = server.get_source(AssetSourceId::Default).ok().map(|source| source.reader());
    let (mut folders, mut located) = (Folders::default(), Vec::new());
    for (index, path) in paths {
        let found = match reader {
            Some(reader) => folders.find(reader, &path).await,
            None => None,
        };
        located.push((index, path, found));
    }
    located
}

/// One path as the asset source spells it, for a file that is read by other means than a library.
pub async fn locate_in(reader: &dyn ErasedAssetReader, path: &str) -> Option<PathBuf> {
    Folders::default().find(reader, path).await
}

/// For each folder, its entries by their folded names.
#[derive(Default)]
struct Folders(HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>);

impl Folders {
    /// An exact match wins over one that differs in case.
    async fn find(&mut self, reader: &dyn ErasedAssetReader, path: &str) -> Option<PathBuf> {
        // Any other failure is left for the loader, which reports its cause.
        if !matches!(reader.read(Path::new(path)).await, Err(AssetReaderError::NotFound(_))) {
            return Some(path.into());
        }
        let mut found = PathBuf::new();
        for part in path.split('/') {
            if !self.0.contains_key(&found) {
                let entries: Vec<PathBuf> =
                    reader.read_directory(&found).await.ok()?.collect().await;
                let listing = self.0.entry(found.clone()).or_default();
                for entry in entries {
                    let name = fold(&entry.file_name().unwrap_or_default().to_string_lossy());
                    listing.entry(name).or_default().push(entry);
                }
            }
            found = self.0[&found]
                .get(&fold(part))?
                .iter()
                .min_by_key(|&entry| (!entry.ends_with(part), entry))?
                .clone();
        }
        Some(found)
    }
}
