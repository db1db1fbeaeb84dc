//! Follows each slot of a library from its path to a Bevy handle, and on through hot reloads.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;
use std::path::PathBuf;

use bevy::asset::{AssetLoadError, AssetLoadFailedEvent, AssetPath};
use bevy::platform::collections::HashMap;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use chrysalis_core::{Diagnostic, Place};

use super::locate::locate;
use super::{FileAsset, FileError};
use crate::{Format, Library, Problems, Status};

/// How often a missing file is looked for while files are watched. Bevy's watcher serves only
/// paths that have a handle, and asking for one logs an error even for an optional file.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

enum Stage<T: Format> {
    Locating(Task<Option<PathBuf>>),
    Absent(Instant),
    Held(Handle<FileAsset<T>>),
}

struct Fetch<T: Format> {
    path: String,
    stage: Stage<T>,
}

/// A [`Fetch`] for each slot of the library that has a file behind it.
#[derive(Resource)]
pub(super) struct Fetches<T: Format>(Vec<Option<Fetch<T>>>);

impl<T: Format> Default for Fetches<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

pub(super) fn request<T: Format>(
    library: Res<Library<T>>,
    server: Res<AssetServer>,
    mut fetches: ResMut<Fetches<T>>,
    mut seen: Local<u64>,
) {
    let start = |path: &str| {
        let task = IoTaskPool::get().spawn(locate(server.clone(), path.into()));
        Fetch { path: path.into(), stage: Stage::Locating(task) }
    };
    if core::mem::replace(&mut *seen, library.revision()) != library.revision() {
        fetches.0.resize_with(library.capacity(), || None);
        for (index, fetch) in fetches.0.iter_mut().enumerate() {
            let wanted = library.file_at(index).map(|(_, path)| path);
            if wanted != fetch.as_ref().map(|fetch| fetch.path.as_str()) {
                *fetch = wanted.map(start);
            }
        }
    }
    if server.watching_for_changes() {
        for fetch in fetches.0.iter_mut().flatten() {
            if matches!(fetch.stage, Stage::Absent(since) if since.elapsed() > RETRY_INTERVAL) {
                *fetch = start(&fetch.path);
            }
        }
    }
}

pub(super) fn receive<T: Format>(
    mut library: ResMut<Library<T>>,
    mut fetches: ResMut<Fetches<T>>,
    mut problems: ResMut<Problems>,
    mut changes: MessageReader<AssetEvent<FileAsset<T>>>,
    mut failures: MessageReader<AssetLoadFailedEvent<FileAsset<T>>>,
    assets: Res<Assets<FileAsset<T>>>,
    server: Res<AssetServer>,
) {
    let mut news = HashMap::<_, Option<&AssetLoadError>>::default();
    for change in changes.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = change {
            news.insert(*id, None);
        }
    }
    news.extend(failures.read().map(|failure| (failure.id, Some(&failure.error))));

    for (index, fetch) in fetches.0.iter_mut().enumerate() {
        let (Some(fetch), Some((key, _))) = (fetch, library.file_at(index)) else { continue };
        let waiting = library.status(key) != Status::Ready;
        if let Stage::Locating(task) = &mut fetch.stage {
            match check_ready(task) {
                Some(Some(found)) => {
                    fetch.stage = Stage::Held(server.load(AssetPath::from_path_buf(found)));
                }
                Some(None) => fetch.stage = Stage::Absent(Instant::now()),
                None => {}
            }
        }
        let handle = match &fetch.stage {
            Stage::Held(handle) => handle,
            Stage::Absent(_) if library.status(key) == Status::Loading => {
                library.fail(index, true);
                continue;
            }
            _ => continue,
        };
        let news = news.get(&handle.id());
        if (waiting || matches!(news, Some(None)))
            && let Some(asset) = assets.get(handle)
            && library.at(index).is_none_or(|(held, _)| !core::ptr::eq(held, &**asset))
        {
            library.deliver(index, asset.contents.clone());
            problems.forget(&fetch.path);
            for diagnostic in asset.diagnostics() {
                problems.report(&fetch.path, diagnostic.clone());
            }
        }
        if let Some(Some(error)) = news {
            library.fail(index, false);
            for diagnostic in diagnose(error) {
                // The asset server has logged it.
                problems.add(&fetch.path, diagnostic, false);
            }
        }
    }
}

fn diagnose(error: &AssetLoadError) -> Vec<Diagnostic> {
    if let AssetLoadError::AssetLoaderError(error) = error
        && let Some(error) = error.error().downcast_ref::<FileError>()
    {
        return error.diagnostics.clone();
    }
    [Diagnostic::error("unreadable", Place::File, error.to_string())].into()
}
