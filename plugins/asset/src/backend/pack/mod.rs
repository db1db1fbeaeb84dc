//! A pack as Bevy's default asset source.

mod file;
mod source;

use alloc::boxed::Box;
use alloc::sync::Arc;
use std::path::PathBuf;

use bevy::asset::io::file::FileAssetReader;
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::prelude::*;
use chrysalis_core::pack::Target;
use chrysalis_core::{Diagnostic, Place};

pub use file::PackFile;
use source::PackSource;

use crate::Problems;

const TARGET: Target = if cfg!(target_os = "android") { Target::Android } else { Target::Desktop };

/// Loads assets from a pack that `chrysalis cook` made, in place of the `assets` folder.
///
/// Add it before Bevy's `AssetPlugin`, which is in `DefaultPlugins`. A pack that is missing,
/// damaged or cooked for another platform is one [`Problem`](crate::Problem), and has no files.
pub struct PackPlugin {
    path: PathBuf,
}

impl PackPlugin {
    /// A relative path starts where Bevy looks for `assets`: beside the program, or under cargo
    /// beside `Cargo.toml`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }
}

impl Plugin for PackPlugin {
    fn build(&self, app: &mut App) {
        crate::init_reports(app);
        let path = FileAssetReader::get_base_path().join(&self.path);
        let name = path.to_string_lossy();
        let too_late = app.world().contains_resource::<AssetServer>();
        let mut problems = app.world_mut().resource_mut::<Problems>();
        if too_late {
            let cause = "the pack is not used, since Bevy has already chosen its asset source";
            let error = Diagnostic::error("plugin-order", Place::File, cause);
            return problems
                .report(&name, error.with_hint("add `PackPlugin` before `DefaultPlugins`"));
        }
        let pack = PackFile::open(&path, Some(TARGET));
        let pack = pack.map_err(|why| problems.report_lost_source(&name, why)).ok().map(Arc::new);
        let source = AssetSourceBuilder::new(move || Box::new(PackSource(pack.clone())));
        app.register_asset_source(AssetSourceId::Default, source);
    }
}
