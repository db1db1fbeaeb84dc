//! The things of a level, and their places.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use chrysalis_core::level::{LevelFile, Node};
use chrysalis_core::text;
use glam::Affine3A;

use crate::Thing;
use crate::text::Source;

/// Names a thing for as long as its document lives, also while it is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(crate) u32);

impl Id {
    /// A small number, for tables that have a row for each thing.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub(crate) struct Item {
    pub thing: Thing,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    /// `None` for what is written as a part of the root.
    pub source: Option<Arc<Source>>,
    /// Whether `thing` may differ from what `source` says.
    pub touched: bool,
}

/// A file that has been read into a tree.
#[derive(Clone)]
pub(crate) struct Top {
    pub root: Id,
    pub file: Arc<text::Document>,
}

/// A level at one moment. A clone shares the things, and can be written on another thread.
#[derive(Clone)]
pub struct Tree {
    pub(crate) items: Vec<Arc<Item>>,
    pub(crate) top: Top,
    pub(crate) materials: BTreeMap<String, Arc<str>>,
}

impl Tree {
    /// The [`Thing::Level`].
    pub fn root(&self) -> Id {
        self.top.root
    }

    /// More than the [`index`](Id::index) of any thing.
    pub fn capacity(&self) -> usize {
        self.items.len()
    }

    /// What it is now, or was when it was deleted.
    pub fn thing(&self, id: Id) -> &Thing {
        &self.items[id.index()].thing
    }

    /// `None` for the root, and for what has been deleted.
    pub fn parent(&self, id: Id) -> Option<Id> {
        self.items[id.index()].parent
    }

    /// In file order.
    pub fn children(&self, id: Id) -> &[Id] {
        &self.items[id.index()].children
    }

    /// The thing itself, its parent, and so on.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// The thing itself and all below it, in file order.
    pub fn descendants(&self, id: Id) -> impl Iterator<Item = Id> {
        let mut waiting = vec![id];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(self.children(next).iter().rev());
            Some(next)
        })
    }

    /// Whether it is a part of the level now.
    pub fn contains(&self, id: Id) -> bool {
        self.ancestry(id).last() == Some(self.root())
    }

    /// Those of `ids` that are in the level and not below another of them, leaving out the root.
    pub fn topmost(&self, ids: &[Id]) -> Vec<Id> {
        let all: HashSet<_> = ids.iter().copied().filter(|&id| id != self.root()).collect();
        let is_top = |&id: &Id| !self.ancestry(id).skip(1).any(|above| all.contains(&above));
        ids.iter()
            .copied()
            .filter(|id| all.contains(id) && self.contains(*id))
            .filter(is_top)
            .collect()
    }

    /// From its own space to the level's.
    pub fn world(&self, id: Id) -> Affine3A {
        self.ancestry(id).fold(Affine3A::IDENTITY, |below, id| self.thing(id).local() * below)
    }

    /// The level's list of material files.
    pub fn material_files(&self) -> &[String] {
        match self.thing(self.root()) {
            Thing::Level(settings) => &settings.materials,
            _ => &[],
        }
    }

    /// The text of each material file that is open, by its path.
    pub fn materials(&self) -> &BTreeMap<String, Arc<str>> {
        &self.materials
    }

    /// What reading the saved file gives.
    pub fn level(&self) -> LevelFile {
        let mut level = self.thing(self.root()).clone().alone();
        for &child in self.children(self.root()) {
            match self.node(child) {
                Some(node) => level.nodes.push(node),
                None => self.thing(child).clone().add_to(&mut level),
            }
        }
        level
    }

    /// Its text in the encoding that the file had.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.top.file.encode(&self.write())
    }

    fn node(&self, id: Id) -> Option<Node> {
        let Thing::Node(node) = self.thing(id) else { return None };
        let mut node = node.clone();
        node.children = self.children(id).iter().filter_map(|&child| self.node(child)).collect();
        Some(node)
    }

    pub(crate) fn item_mut(&mut self, id: Id) -> &mut Item {
        Arc::make_mut(&mut self.items[id.index()])
    }
}
