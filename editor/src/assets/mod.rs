//! The files below the asset root.

mod catalog;
pub mod stock;
mod thumbnails;

use std::path::Path;

pub use catalog::{Catalog, Entry};
pub use stock::Shape;
pub use thumbnails::Thumbnails;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Mesh,
    Material,
    Texture,
    Sound,
    Level,
    /// Watched for changes, but not listed.
    Other,
}

impl Kind {
    pub fn of(path: &str) -> Option<Self> {
        Some(match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "mesh" => Self::Mesh,
            "material" => Self::Material,
            "tex" => Self::Texture,
            "wav" | "ogg" => Self::Sound,
            "level" => Self::Level,
            "skeleton" | "wgsl" => Self::Other,
            _ => return None,
        })
    }
}

/// A file that is being dragged out of the browser.
pub struct Dragged(pub String);

/// What a level calls a file, if it is below the root.
pub fn path_below(root: &Path, file: &Path) -> Option<String> {
    let parts = file.strip_prefix(root).ok()?.iter().map(|part| part.to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}
