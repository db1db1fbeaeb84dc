//! Reads the top level of a `.skeleton` file.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use glam::Mat4;
use hashbrown::HashMap;

use super::{MAX_ANIMATIONS, SkeletonFile, bind, read_animation, read_bones};
use crate::text::{Reader, Scope, Span, excerpt};

pub const GRAMMAR: &[&Scope] = &[
    &FILE,
    &read_bones::SKELETON,
    &read_bones::BONE,
    &read_animation::ANIMATION,
    &read_animation::TRACK,
    &read_animation::KEY,
];

const FILE: Scope = Scope { location: "at the top level", keywords: &["skeleton", "animation"] };

pub fn file(reader: &mut Reader) -> SkeletonFile {
    let (mut bones, mut has_skeleton) = (None, false);
    let mut animations = Vec::new();
    let mut defined = HashMap::<String, Span>::new();
    let mut keys = read_animation::Keys::default();
    while let Some(keyword) = reader.next_keyword(&FILE) {
        if keyword == "skeleton" {
            if has_skeleton {
                let (why, hint) = ("this is a second `skeleton`", "give each a file of its own");
                reader.error("duplicate-block", reader.keyword_span(), why, hint);
            }
            has_skeleton = true;
            bones = bones.or(reader.block(read_bones::skeleton).flatten());
            continue;
        }
        reader.within_limit(animations.len() + 1, MAX_ANIMATIONS, "animations in a file");
        let name = reader.name();
        if let Some(name) = &name
            && let Some(first) = defined.insert(name.clone(), reader.last())
        {
            let why = format!("there is already an animation `{}`", excerpt(name));
            let hint = format!("rename this one, or the one on line {}", reader.line(first));
            reader.error("duplicate-name", reader.last(), &why, &hint);
        }
        let name = name.unwrap_or_default();
        animations
            .extend(reader.block(|reader| read_animation::animation(reader, name, &mut keys)));
    }
    if !has_skeleton {
        let (why, hint) = ("the file has no `skeleton` block", "list the bones in `skeleton { }`");
        reader.error("missing-block", Span::default(), why, hint);
    }
    let Some(bones) = bones else { return SkeletonFile::default() };
    let animations = bind::animations(reader, &bones, animations);
    SkeletonFile { bones, animations }
}

pub fn matrix(reader: &mut Reader) -> Option<Mat4> {
    reader.array("a 4x4 matrix, row by row").map(|rows| Mat4::from_cols_array(&rows).transpose())
}
