//! Fills libraries through Bevy's asset server.

mod fetch;
mod loader;
mod locate;

use bevy::asset::AssetTrackingSystems;
use bevy::prelude::*;

pub use loader::{FileAsset, FileError};

use crate::{Format, Upkeep};

pub(crate) fn install<T: Format>(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<FileAsset<T>>()
            .register_asset_loader(loader::FileLoader::<T>::default())
            .init_resource::<fetch::Fetches<T>>()
            .add_systems(PreUpdate, fetch::receive::<T>.after(AssetTrackingSystems))
            .add_systems(Last, fetch::request::<T>.in_set(Upkeep::Fetch));
    }
}
