//! Finds the file that a path means, whatever its letter case.

use alloc::string::String;
use alloc::vec::Vec;
use std::path::{Path, PathBuf};

use bevy::asset::io::{AssetReaderError, AssetSourceId};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use chrysalis_core::path::fold;

/// The path as the asset source spells it. An exact match wins over one that differs in case.
pub(super) async fn locate(server: AssetServer, path: String) -> Option<PathBuf> {
    let reader = server.get_source(AssetSourceId::Default).ok()?.reader();
    // Any other failure is left for the loader, which reports its cause.
    if !matches!(reader.read(Path::new(&path)).await, Err(AssetReaderError::NotFound(_))) {
        return Some(path.into());
    }
    let mut found = PathBuf::new();
    for part in path.split('/') {
        let wanted = fold(part);
        let entries = reader.read_directory(&found).await.ok()?;
        let mut matches: Vec<PathBuf> = entries
            .filter(|entry| {
                let name = entry.file_name().and_then(|name| name.to_str());
                name.is_some_and(|name| fold(name) == wanted)
            })
            .collect()
            .await;
        matches.sort_by_key(|entry| (!entry.ends_with(part), entry.clone()));
        found = matches.into_iter().next()?;
    }
    Some(found)
}
