//! What is kept between runs.

use std::path::{self, Path, PathBuf};
use std::{env, fs, process};

use crate::Error;

const RECORD: &str = "last-psp-package";

/// `chrysalis` in the user's cache folder, if the environment says where that is.
pub fn cache_folder() -> Option<PathBuf> {
    let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let caches = named("XDG_CACHE_HOME").or_else(|| match env::consts::OS {
        "windows" => named("LOCALAPPDATA"),
        "macos" => Some(env::home_dir()?.join("Library/Caches")),
        _ => Some(env::home_dir()?.join(".cache")),
    })?;
    Some(caches.join("chrysalis"))
}

/// Remembers a folder as the package that was made last, for [`last_package`].
pub fn record_package(package: &Path) -> Result<(), Error> {
    let unrecorded =
        |cause| Error::new(package, "unwritable", format!("cannot remember it: {cause}"));
    let cache = cache_folder().ok_or_else(|| unrecorded("there is no cache folder"))?;
    let absolute = path::absolute(package).map_err(Error::reading(package))?;
    let text = absolute.to_str().ok_or_else(|| unrecorded("its path is not Unicode"))?;
    let (record, draft) = (cache.join(RECORD), cache.join(format!("{RECORD}.{}", process::id())));
    fs::create_dir_all(&cache)
        .and_then(|()| fs::write(&draft, text))
        .and_then(|()| fs::rename(&draft, &record))
        .map_err(Error::writing(&record))
}

/// The folder that was last given to [`record_package`]. It may have gone since.
pub fn last_package() -> Option<PathBuf> {
    fs::read_to_string(cache_folder()?.join(RECORD)).ok().map(PathBuf::from)
}
