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

/// How often paths are located again while files are watched. Bevy's watcher tells only of changes
/// to files that have a handle: not of one that goes, nor of an optional one that comes.
const SURVEY_INTERVAL: Duration = Duration::from_secs(1);

enum Stage<T: Format> {
    Unlocated,
    Absent,
    Held(PathBuf, Handle<FileAsset<T>>),
}

struct Fetch<T: Format> {
    path: String,
    stage: Stage<T>,
}

#[derive(Resource)]
pub(super) struct Fetches<T: Format> {
    /// For each slot of the library that has a file behind it.
    slots: Vec<Option<Fetch<T>>>,
    /// One at a time, so that paths which come together share their folders' listings.
    survey: Option<Task<Vec<(usize, String, Option<PathBuf>)>>>,
    surveyed: Instant,
    any_unlocated: bool,
    seen: u64,
}

impl<T: Format> Default for Fetches<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            survey: None,
            surveyed: Instant::now(),
            any_unlocated: false,
            seen: 0,
        }
    }
}

pub(super) fn request<T: Format>(
    library: Res<Library<T>>,
    server: Res<AssetServer>,
    mut fetches: ResMut<Fetches<T>>,
) {
    let Fetches { slots, survey, surveyed, any_unlocated, seen } = &mut *fetches;
    if core::mem::replace(seen, library.revision()) != library.revision() {
        slots.resize_with(library.capacity(), || None);
        for (index, fetch) in slots.iter_mut().enumerate() {
            let wanted = library.file_at(index).map(|(_, path)| path);
            if wanted != fetch.as_ref().map(|fetch| fetch.path.as_str()) {
                *fetch = wanted.map(|path| Fetch { path: path.into(), stage: Stage::Unlocated });
                *any_unlocated |= fetch.is_some();
            }
        }
    }
    let everything = server.watching_for_changes() && surveyed.elapsed() > SURVEY_INTERVAL;
    if survey.is_none() && (core::mem::take(any_unlocated) || everything) {
        let paths = slots.iter().enumerate().filter_map(|(index, fetch)| {
            let fetch = fetch
                .as_ref()
                .filter(|fetch| everything || matches!(fetch.stage, Stage::Unlocated))?;
            Some((index, fetch.path.clone()))
        });
        *survey = Some(IoTaskPool::get().spawn(locate(server.clone(), paths.collect())));
    }
}

impl<T: Format> Fetches<T> {
    fn take_survey(&mut self, server: &AssetServer) {
        let Some(located) = self.survey.as_mut().and_then(check_ready) else { return };
        (self.survey, self.surveyed) = (None, Instant::now());
        for (index, path, found) in located {
            let Some(fetch) = self.slots[index].as_mut().filter(|fetch| fetch.path == path) else {
                continue;
            };
            match (&fetch.stage, found) {
                (Stage::Held(held, _), Some(found)) if *held == found => {}
                (_, Some(found)) => {
                    fetch.stage =
                        Stage::Held(found.clone(), server.load(AssetPath::from_path_buf(found)))
                }
                (_, None) => fetch.stage = Stage::Absent,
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

    fetches.take_survey(&server);
    for (index, fetch) in fetches.slots.iter().enumerate() {
        let (Some(fetch), Some((key, _))) = (fetch, library.file_at(index)) else { continue };
        let status = library.status(key);
        let handle = match &fetch.stage {
            Stage::Held(_, handle) => handle,
            Stage::Absent if status != Status::Missing => {
                library.fail(index, true);
                continue;
            }
            _ => continue,
        };
        let news = news.get(&handle.id());
        if (status != Status::Ready || matches!(news, Some(None)))
            && let Some(asset) = assets.get(handle)
            && library.at(index).is_none_or(|(held, _)| !core::ptr::eq(held, &**asset))
        {
            library.deliver(index, asset.contents.clone());
            if status != Status::Loading {
                problems.forget();
            }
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
