//! Shows a baked level to Bevy as if its files were in the asset root.

use std::path::Path;
use std::sync::Arc;

use bevy::asset::io::file::FileAssetReader;
use bevy::asset::io::{
    AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, PathStream, Reader, VecReader,
};
use bevy::prelude::{App, AssetApp};

use super::Baked;
use crate::root::Root;

impl Baked {
    /// It has to come before Bevy's `AssetPlugin`.
    pub fn lay_over(self: Arc<Self>, root: Root, app: &mut App) {
        let source = AssetSourceBuilder::new(move || {
            Box::new(Overlay { baked: self.clone(), below: FileAssetReader::new(&root.0) })
        });
        app.register_asset_source(AssetSourceId::Default, source);
    }
}

struct Overlay {
    baked: Arc<Baked>,
    below: FileAssetReader,
}

impl AssetReader for Overlay {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let reader: Box<dyn Reader> =
            match self.baked.files.iter().find(|(own, _)| Path::new(own) == path) {
                Some((_, bytes)) => Box::new(VecReader::new(bytes.clone())),
                None => Box::new(self.below.read(path).await?),
            };
        Ok(reader)
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.below.read_meta(path).await
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        self.below.read_directory(path).await
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Result<bool, AssetReaderError> {
        self.below.is_directory(path).await
    }
}
