//! The outliner's tree as a flat list, so that only the rows in view cost anything.

use std::collections::HashSet;

use chrysalis_document::{Id, Thing, Tree};

use super::browser::matches;
use crate::create::stem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Row {
    /// An index into [`GROUPS`].
    Group(usize),
    Thing(Id),
}

/// The last two are left out while they are empty.
pub const GROUPS: [&str; 5] = ["Nodes", "Lights", "Static Collision", "Cameras", "Sounds"];

/// Of a thing at the top level.
pub fn group(thing: &Thing) -> Option<usize> {
    match thing {
        Thing::Node(_) => Some(0),
        Thing::Light(_) => Some(1),
        Thing::Collision(_) => Some(2),
        Thing::Camera(_) => Some(3),
        Thing::Sound(_) => Some(4),
        Thing::Level(_) | Thing::Spawn(_) => None,
    }
}

/// Its name, or else what tells it from others.
pub fn label(thing: &Thing) -> &str {
    thing.name().unwrap_or(match thing {
        Thing::Level(_) => "Level Settings",
        Thing::Spawn(_) => "Spawn Point",
        Thing::Node(node) if node.entities.is_empty() && !node.particles.is_empty() => "particles",
        Thing::Node(node) => node.entities.first().map_or("node", |entity| stem(&entity.mesh)),
        Thing::Light(_) => "light",
        Thing::Camera(_) => "camera",
        Thing::Sound(sound) => stem(&sound.file),
        Thing::Collision(path) => path,
    })
}

/// Each row with its depth. A search gives what it finds, without the tree.
pub fn flatten(tree: &Tree, closed: &HashSet<Row>, search: &str) -> Vec<(Row, u8)> {
    if !search.trim().is_empty() {
        let found =
            tree.descendants(tree.root()).filter(|&id| matches(label(tree.thing(id)), search));
        return found.map(|id| (Row::Thing(id), 0)).collect();
    }
    let (mut rows, mut groups) = (vec![(Row::Thing(tree.root()), 0)], GROUPS.map(|_| Vec::new()));
    for &id in tree.children(tree.root()) {
        match group(tree.thing(id)) {
            Some(index) => add(tree, closed, id, 1, &mut groups[index]),
            None => rows.push((Row::Thing(id), 0)),
        }
    }
    for (index, members) in
        groups.into_iter().enumerate().filter(|(index, members)| *index < 3 || !members.is_empty())
    {
        rows.push((Row::Group(index), 0));
        if !closed.contains(&Row::Group(index)) {
            rows.extend(members);
        }
    }
    rows
}

fn add(tree: &Tree, closed: &HashSet<Row>, id: Id, depth: u8, rows: &mut Vec<(Row, u8)>) {
    rows.push((Row::Thing(id), depth));
    let children = tree.children(id);
    if !children.is_empty() && !closed.contains(&Row::Thing(id)) {
        children.iter().for_each(|&child| add(tree, closed, child, depth + 1, rows));
    }
}
