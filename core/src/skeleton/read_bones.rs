//! Reads the `skeleton` block, and checks that its bones form trees.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::read::matrix;
use super::{Bone, MAX_BONES};
use crate::text::{Reader, Scope, Span, excerpt};

pub const SKELETON: Scope =
    Scope { location: "in the `skeleton`", keywords: &["num_bones", "bone"] };

pub const BONE: Scope = Scope {
    location: "in a `bone`",
    keywords: &["index", "parent", "local_matrix", "inv_model_matrix"],
};

struct Entry {
    bone: Bone,
    index: usize,
    index_at: Span,
    parent_at: Span,
}

/// The bones in the order of their indices, or `None` if those are wrong.
pub fn skeleton(reader: &mut Reader) -> Option<Vec<Bone>> {
    let mut entries = Vec::<Entry>::new();
    let mut declared = None;
    while let Some(keyword) = reader.next_keyword(&SKELETON) {
        if keyword == "num_bones" {
            declared = reader.integer(0).map(|count| (count as usize, reader.statement()));
            reader.within_limit(declared.map_or(0, |(count, _)| count), MAX_BONES, "bones");
            continue;
        }
        reader.within_limit(entries.len() + 1, MAX_BONES, "bones");
        let (at, name) = (reader.keyword_span(), reader.optional_name().unwrap_or_default());
        let bone = match entries.last() {
            Some(previous) => Bone { name, ..previous.bone },
            None => Bone { name, ..Bone::default() },
        };
        let mut entry = Entry { bone, index: entries.len(), index_at: at, parent_at: at };
        reader.settings(&BONE, &mut entry, field);
        entries.push(entry);
    }
    if let Some((count, at)) = declared.filter(|&(count, _)| count != entries.len()) {
        let why = format!("`num_bones` is {count}, but the block has {}", entries.len());
        reader.error("count-mismatch", at, &why, "correct the number, or restore the bones");
    }
    if !indices_are_valid(reader, &entries) {
        return None;
    }
    entries.sort_by_key(|entry| entry.index);
    check_parents(reader, &entries);
    Some(entries.into_iter().map(|entry| entry.bone).collect())
}

fn field(reader: &mut Reader, keyword: &str, entry: &mut Entry) -> Option<()> {
    match keyword {
        "index" => (entry.index, entry.index_at) = (reader.integer(0)? as usize, reader.last()),
        "parent" => {
            entry.bone.parent = usize::try_from(reader.integer(-1)?).ok();
            entry.parent_at = reader.last();
        }
        "local_matrix" => entry.bone.local = matrix(reader)?,
        "inv_model_matrix" => entry.bone.inverse_model = matrix(reader)?,
        _ => {}
    }
    Some(())
}

fn indices_are_valid(reader: &mut Reader, entries: &[Entry]) -> bool {
    let hint = format!("number the bones from 0 to {}", entries.len().saturating_sub(1));
    let mut owners: Vec<Option<&Bone>> = vec![None; entries.len()];
    for Entry { bone, index, index_at, .. } in entries {
        match owners.get_mut(*index) {
            Some(owner @ None) => *owner = Some(bone),
            Some(Some(first)) => {
                let why = format!("the bone `{}` already has index {index}", excerpt(&first.name));
                reader.error("duplicate-index", *index_at, &why, &hint);
            }
            None => {
                let why = format!("index {index} is too high for {} bones", entries.len());
                reader.error("out-of-range", *index_at, &why, &hint);
            }
        }
    }
    owners.iter().all(Option::is_some)
}

fn check_parents(reader: &mut Reader, entries: &[Entry]) {
    // Each walk towards a root ends at a bone that was seen before, so all of them are linear.
    let mut seen_by = vec![None; entries.len()];
    for start in 0..entries.len() {
        let mut at = start;
        while seen_by[at].is_none() {
            seen_by[at] = Some(start);
            let Entry { bone, parent_at, .. } = &entries[at];
            let Some(parent) = bone.parent else { break };
            if parent >= entries.len() {
                let why = format!("there is no bone {parent} to be the parent");
                reader.error("unknown-bone", *parent_at, &why, "give a bone's index, or -1");
                break;
            }
            if seen_by[parent] == Some(start) {
                let why = format!("the bone `{}` is its own ancestor", excerpt(&bone.name));
                reader.error("bone-cycle", *parent_at, &why, "a root has `parent -1`");
            }
            at = parent;
        }
    }
}
