//! Finds the meshes that are collided with.

use std::collections::HashSet;

use chrysalis_core::level::LevelFile;
use chrysalis_core::path::fold;
use chrysalis_core::text::ReferenceKind;

use super::Job;
use crate::input::{self, Kind};

/// Their folded paths. They keep their exact positions, so that a game plays the same on every platform.
pub fn meshes(job: &Job) -> HashSet<String> {
    let is_level = |path: &str| Kind::of(path.as_ref()) == Some(Kind::Level);
    let files = job
        .files
        .iter()
        .filter(|(path, _)| is_level(path))
        .filter_map(|(_, file)| input::try_read(file).ok());
    let raw = job.raw.iter().filter(|(path, _)| is_level(path)).map(|(_, bytes)| bytes.clone());
    (files.chain(raw).flat_map(|bytes| LevelFile::inspect(&bytes).references))
        .filter(|reference| reference.kind == ReferenceKind::CollisionMesh)
        .map(|reference| fold(&reference.name))
        .collect()
}
