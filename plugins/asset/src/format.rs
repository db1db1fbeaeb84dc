//! The kinds of file that a [`Library`](crate::Library) can hold.

use chrysalis_core::level::LevelFile;
use chrysalis_core::material::MaterialFile;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::pack::{Block, Packed};
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_core::texture::Texture;
use chrysalis_core::{Parsed, mesh, text, texture};

/// Something that is read from a file.
pub trait Format: Clone + Send + Sync + 'static {
    /// The file name's extension, without the dot.
    const EXTENSION: &'static str;
    /// All the extensions that it can have, if there are several.
    const EXTENSIONS: &'static [&'static str] = &[Self::EXTENSION];
    /// The name of its Bevy asset type.
    const ASSET_NAME: &'static str;
    /// The name of its Bevy asset loader.
    const LOADER_NAME: &'static str;

    /// A longer file is refused unread.
    const MAX_BYTES: usize;

    /// Whether one of Bevy's own loaders has the extension, and is to keep it for untyped loads.
    #[doc(hidden)]
    const SHARES_EXTENSION: bool = false;

    /// Reads a whole file.
    fn read(bytes: &[u8]) -> Parsed<Self>;

    /// Whether these bytes are in an encoding that only [`from_pack`](Self::from_pack) reads.
    #[doc(hidden)]
    fn is_packed(_bytes: &[u8]) -> bool {
        false
    }

    /// Reads an entry of a pack, and uses it in place if it was cooked for that.
    #[doc(hidden)]
    fn from_pack(entry: Block) -> Parsed<Self> {
        Self::read(&entry)
    }
}

macro_rules! formats {
    ($($format:ident $extension:literal $limit:path),*) => {$(
        impl Format for $format {
            const EXTENSION: &'static str = $extension;
            const ASSET_NAME: &'static str =
                concat!("chrysalis_asset::FileAsset<", stringify!($format), ">");
            const LOADER_NAME: &'static str =
                concat!("chrysalis_asset::FileLoader<", stringify!($format), ">");

            const MAX_BYTES: usize = $limit;

            fn read(bytes: &[u8]) -> Parsed<Self> {
                $format::read(bytes)
            }

            fn is_packed(bytes: &[u8]) -> bool {
                <$format as Packed>::is_binary(bytes)
            }

            fn from_pack(entry: Block) -> Parsed<Self> {
                Packed::from_entry(entry)
            }
        }
    )*};
}

formats!(
    Mesh "mesh" mesh::MAX_FILE_SIZE,
    Texture "tex" texture::MAX_FILE_SIZE,
    MaterialFile "material" text::MAX_FILE_BYTES,
    SkeletonFile "skeleton" text::MAX_FILE_BYTES,
    LevelFile "level" text::MAX_FILE_BYTES
);
