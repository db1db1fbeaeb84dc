//! Names on a FAT file system.

/// Keeps the paths of a game's files well within the firmware's 255 bytes.
const FOLDER_BYTES: usize = 64;
const MADE_NAME_BYTES: usize = 32;

/// FAT keeps the case of a name, but takes names that are equal after this for the same.
pub fn fold(name: &str) -> String {
    name.to_uppercase()
}

/// Why FAT cannot hold a file of this name, if it cannot.
fn check_file(name: &str) -> Result<(), String> {
    let stem = fold(name.split('.').next().unwrap_or_default().trim_end());
    let device = matches!(
        stem.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'1'..=b'9']
            | [b'L', b'P', b'T', b'1'..=b'9']
    );
    match name.chars().find(|&letter| letter.is_control() || r#""*/:<>?\|"#.contains(letter)) {
        Some(letter) => Err(format!("a name on a memory stick cannot have {letter:?} in it")),
        None if name.is_empty() => Err("the name is empty".into()),
        None if name.ends_with(['.', ' ']) || name.starts_with(' ') => {
            Err("a name on a memory stick cannot end with a dot, or start or end with a space"
                .into())
        }
        None if device => Err(format!("{stem} is the name of a device on FAT")),
        None => Ok(()),
    }
}

/// Why a game's folder cannot have this name, if it cannot.
pub fn check(name: &str) -> Result<(), String> {
    check_file(name)?;
    if name.len() > FOLDER_BYTES {
        return Err(format!("the name of a game's folder can have at most {FOLDER_BYTES} bytes"));
    }
    // Staging folders start with one.
    if name.starts_with('.') {
        return Err("the name of a game's folder cannot start with a dot".into());
    }
    Ok(())
}

/// A folder name of ASCII only, which a console of any region can open. Where that loses letters
/// of the title, a hash of it keeps different games apart.
pub fn from_title(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    if !title.is_ascii() || name.len() > MADE_NAME_BYTES || check(&name).is_err() {
        // FNV-1a. It must never change, or a game would lose sight of its saves.
        let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let hash = title.bytes().fold(0x811C_9DC5, mix);
        name.truncate(MADE_NAME_BYTES - "_00000000".len());
        name = format!("{}_{hash:08X}", if name.is_empty() { "Game" } else { &name });
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_made_of_the_titles_words() {
        assert_eq!(from_title("Fox: the Return!"), "Fox_the_Return");
        assert_eq!(from_title("?"), "Game_3A0CB08E");
    }

    #[test]
    fn every_title_gives_a_good_name_of_its_own() {
        let long = "x".repeat(100);
        let names = ["蛹", "蝶", "Café", "Cafè", "con", "..", &long, &long[1..]].map(from_title);
        assert!(names.iter().all(|name| check(name).is_ok() && name.is_ascii()), "{names:?}");
        assert_eq!(std::collections::HashSet::from(names).len(), 8);
    }
}
