//! Fills libraries on a platform that has no asset server.

use alloc::boxed::Box;
use alloc::string::String;

use bevy::platform::sync::Arc;
use bevy::prelude::*;
use chrysalis_core::Parsed;
use chrysalis_core::pack::Block;

use crate::{Format, Library, Problems, Status};

/// Gives the bytes at a path, or `None` if there is no such file. Insert it before any
/// [`LibraryPlugin`](crate::LibraryPlugin).
#[derive(Resource)]
pub struct DirectSource(pub Box<dyn FnMut(&str) -> Option<Block> + Send + Sync>);

/// A system that reads, at once, all that has been asked for.
pub(crate) fn fetch<T: Format>(
    read: fn(&[u8]) -> Parsed<T>,
) -> impl FnMut(ResMut<Library<T>>, ResMut<DirectSource>, ResMut<Problems>) {
    let mut seen = 0;
    move |mut library, mut source, mut problems| {
        if seen == library.revision() {
            return;
        }
        for index in 0..library.capacity() {
            let wanted =
                library.file_at(index).filter(|(key, _)| library.status(key) == Status::Loading);
            let Some(path) = wanted.map(|(_, path)| String::from(path)) else { continue };
            let Some(bytes) = source.0(&path) else {
                library.fail(index, true);
                continue;
            };
            let parsed = if T::is_packed(&bytes) { T::from_pack(bytes) } else { read(&bytes) };
            parsed.diagnostics.into_iter().for_each(|found| problems.report(&path, found));
            match parsed.value {
                Some(asset) => library.deliver(index, Arc::new(asset)),
                None => library.fail(index, false),
            }
        }
        seen = library.revision();
    }
}
