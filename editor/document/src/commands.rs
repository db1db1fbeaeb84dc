//! The edits. One that would make a file that cannot be read is refused, and changes nothing.

use chrysalis_core::text::MAX_NESTING;
use chrysalis_core::{Diagnostic, Place};
use glam::Affine3A;

use crate::history::Change;
use crate::{Document, Id, Thing, text};

/// Leaves room for the blocks inside the deepest node.
const MAX_DEPTH: usize = MAX_NESTING - 16;

fn refusal(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error("bad-edit", Place::File, cause)
}

impl Document {
    /// Gives a thing another value of its kind.
    pub fn set(&mut self, id: Id, thing: Thing) -> Result<(), Diagnostic> {
        if std::mem::discriminant(&thing) != std::mem::discriminant(self.thing(id)) {
            return Err(refusal("a thing cannot become one of another kind"));
        }
        let thing = thing.validated()?;
        if thing != *self.thing(id) {
            self.record(Change::Value(id, Box::new(thing)));
        }
        Ok(())
    }

    /// Moves, turns and scales a thing in the level's space, as far as its kind allows.
    pub fn place(&mut self, id: Id, world: Affine3A) -> Result<(), Diagnostic> {
        let thing = self.placed_under(id, self.parent(id).unwrap_or(self.root()), world)?;
        self.set(id, thing)
    }

    /// Adds a thing as the last under `parent` if both are nodes, and otherwise at the top.
    pub fn add(&mut self, parent: Id, thing: Thing) -> Result<Id, Diagnostic> {
        let added = self.paste(parent, &thing.alone().write())?;
        added.first().copied().ok_or_else(|| refusal("a level has only one of these"))
    }

    /// Adds the nodes, lights, cameras, sounds and collision meshes of a level's text, as
    /// [`add`](Self::add) does.
    pub fn paste(&mut self, parent: Id, text: &str) -> Result<Vec<Id>, Diagnostic> {
        // Under a first statement, the comments above the first thing are its own.
        let top = text::read(format!("game {{}}\n{text}").as_bytes(), &mut self.tree.items)?;
        let mut ids = std::mem::take(&mut self.tree.item_mut(top.root).children);
        ids.retain(|&id| !matches!(self.thing(id), Thing::Spawn(_)));
        ids.iter().try_for_each(|&id| self.check_depth(id, self.home(id, parent)))?;
        for &id in &ids {
            self.tree.item_mut(id).parent = None;
            self.record(Change::Place(id, Some((self.home(id, parent), usize::MAX))));
        }
        Ok(ids)
    }

    /// Puts a copy of each thing after it, and gives the copies.
    pub fn duplicate(&mut self, ids: &[Id]) -> Result<Vec<Id>, Diagnostic> {
        let mut copies = Vec::new();
        for id in self.topmost(ids) {
            let Some(parent) = self.parent(id) else { continue };
            for copy in self.paste(parent, &self.copy(&[id]))? {
                let index = self.children(parent).iter().position(|&sibling| sibling == id);
                self.record(Change::Place(copy, index.map(|index| (parent, index + 1))));
                copies.push(copy);
            }
        }
        Ok(copies)
    }

    /// Deletes things and all below them. The root and the spawn point stay.
    pub fn remove(&mut self, ids: &[Id]) {
        for id in self.topmost(ids).into_iter().rev() {
            if !matches!(self.thing(id), Thing::Spawn(_)) {
                self.record(Change::Place(id, None));
            }
        }
    }

    /// Puts a thing under `parent`, before one of its children or last, and keeps it where it is
    /// in the level.
    pub fn reparent(&mut self, id: Id, parent: Id, before: Option<Id>) -> Result<(), Diagnostic> {
        if self.ancestry(parent).any(|above| above == id) {
            return Err(refusal("a node cannot go inside itself"));
        }
        if self.home(id, parent) != parent || !self.contains(id) {
            return Err(refusal("only a node can go inside a node"));
        }
        self.check_depth(id, parent)?;
        let thing = self.placed_under(id, parent, self.world(id))?.validated()?;
        let siblings = self.children(parent).iter().filter(|&&sibling| sibling != id);
        let index = siblings.take_while(|&&sibling| Some(sibling) != before).count();
        let stays = before == Some(id) || self.children(parent).get(index) == Some(&id);
        if !stays {
            self.record(Change::Place(id, Some((parent, index))));
        }
        self.set(id, thing)
    }

    /// Exchanges the whole level for a file's.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let top = text::read(bytes, &mut self.tree.items)?;
        self.record(Change::File(top));
        Ok(())
    }

    /// Changes the text of a material file that is [open](crate::Session::open_material). It may
    /// have errors.
    pub fn set_material(&mut self, path: &str, text: &str) {
        if self.materials().get(path).is_some_and(|old| **old != *text) {
            self.record(Change::Material(path.into(), text.into()));
        }
    }

    fn home(&self, id: Id, parent: Id) -> Id {
        let nests =
            matches!((self.thing(id), self.thing(parent)), (Thing::Node(_), Thing::Node(_)));
        if nests && self.contains(parent) { parent } else { self.root() }
    }

    fn placed_under(&self, id: Id, parent: Id, world: Affine3A) -> Result<Thing, Diagnostic> {
        let local = self.world(parent).inverse() * world;
        if !local.is_finite() {
            return Err(refusal("nothing can be placed under a node whose scale is 0"));
        }
        let mut thing = self.thing(id).clone();
        thing.set_local(local);
        Ok(thing)
    }

    fn check_depth(&self, id: Id, parent: Id) -> Result<(), Diagnostic> {
        let below =
            self.descendants(id).map(|own| self.ancestry(own).take_while(|&it| it != id).count());
        match self.ancestry(parent).count() + below.max().unwrap_or(0) > MAX_DEPTH {
            true => Err(refusal(format!("nodes can be at most {MAX_DEPTH} deep"))),
            false => Ok(()),
        }
    }
}
