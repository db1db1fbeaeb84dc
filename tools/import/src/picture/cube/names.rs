//! Finds the six faces of a cube map by their names.

use std::path::{Path, PathBuf};

/// The words for the faces from +X to -Z. Front is +Z, as in the skies that are made for OpenGL.
///
/// Quake's `rt`, `lf` and so on are not here: those faces are laid out otherwise, and would have seams.
const SCHEMES: [[&str; 6]; 10] = [
    ["px", "nx", "py", "ny", "pz", "nz"],
    ["posx", "negx", "posy", "negy", "posz", "negz"],
    ["pos_x", "neg_x", "pos_y", "neg_y", "pos_z", "neg_z"],
    ["pos-x", "neg-x", "pos-y", "neg-y", "pos-z", "neg-z"],
    ["xpos", "xneg", "ypos", "yneg", "zpos", "zneg"],
    ["positive_x", "negative_x", "positive_y", "negative_y", "positive_z", "negative_z"],
    ["positivex", "negativex", "positivey", "negativey", "positivez", "negativez"],
    ["+x", "-x", "+y", "-y", "+z", "-z"],
    ["right", "left", "top", "bottom", "front", "back"],
    ["right", "left", "up", "down", "front", "back"],
];
const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

/// If `file` is one of six faces that are all there: the cube's name, and the faces from +X to -Z.
///
/// Their names differ only in a last word, such as `px`, `posx` or `right`. If they are nothing
/// else, the cube has the name of its folder.
pub fn cube_faces(file: &Path) -> Option<(String, [PathBuf; 6])> {
    find(file).ok()
}

/// Like [`cube_faces`], with the reason why there are none.
pub fn find(file: &Path) -> Result<(String, [PathBuf; 6]), String> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let folder = file.parent().filter(|own| !own.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut fewest_missing: Option<Vec<String>> = None;
    for scheme in SCHEMES {
        let Some(prefix) = scheme.iter().find_map(|word| before(&stem, word)) else { continue };
        let names = scheme.map(|word| format!("{prefix}{word}.{extension}"));
        let found =
            names.each_ref().map(|name| sibling(folder, name).map(|own| file.with_file_name(own)));
        let missing: Vec<_> = names
            .into_iter()
            .zip(&found)
            .filter(|(_, file)| file.is_none())
            .map(|(name, _)| name)
            .collect();
        if missing.is_empty() {
            return Ok((cube_name(prefix, folder), found.map(Option::unwrap_or_default)));
        }
        fewest_missing = fewest_missing.filter(|own| own.len() <= missing.len()).or(Some(missing));
    }
    Err(match fewest_missing {
        Some(missing) => format!("the cube map lacks {}", missing.join(", ")),
        None => "the file's name does not say which face of a cube map it is".into(),
    })
}

/// What precedes `word`, if `stem` ends with it as a word: `sky_top` and `SkyTop`, but not `laptop`.
fn before<'a>(stem: &'a str, word: &str) -> Option<&'a str> {
    let (prefix, end) = stem.split_at_checked(stem.len().checked_sub(word.len())?)?;
    let apart = !prefix.ends_with(char::is_alphabetic) || !end.starts_with(char::is_lowercase);
    (apart && end.eq_ignore_ascii_case(word)).then_some(prefix)
}

/// The name that the file `name` has in `folder`, whatever its letter case.
fn sibling(folder: &Path, name: &str) -> Option<String> {
    if folder.join(name).is_file() {
        return Some(name.into());
    }
    let names =
        folder.read_dir().ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|own| own.eq_ignore_ascii_case(name)).min()
}

fn cube_name(prefix: &str, folder: &Path) -> String {
    let of_folder =
        || Some(folder.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
    match prefix.trim_end_matches(SEPARATORS) {
        "" => of_folder().unwrap_or("cube".into()),
        name => name.into(),
    }
}
