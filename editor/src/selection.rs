//! What the user has picked.

use std::collections::HashSet;

use chrysalis_document::Id;

#[derive(Default)]
pub struct Selection {
    /// The last is the one in the inspector.
    ids: Vec<Id>,
    set: HashSet<Id>,
    /// A file that the inspector shows instead.
    pub asset: Option<String>,
    /// Whether the outliner has yet to scroll to it.
    pub is_new: bool,
}

impl Selection {
    pub fn ids(&self) -> &[Id] {
        &self.ids
    }

    pub fn primary(&self) -> Option<Id> {
        self.ids.last().copied()
    }

    pub fn contains(&self, id: Id) -> bool {
        self.set.contains(&id)
    }

    pub fn set(&mut self, ids: impl IntoIterator<Item = Id>) {
        self.ids.clear();
        self.set.clear();
        self.extend(ids);
    }

    pub fn extend(&mut self, ids: impl IntoIterator<Item = Id>) {
        self.ids.extend(ids.into_iter().filter(|&id| self.set.insert(id)));
        (self.asset, self.is_new) = (None, true);
    }

    pub fn toggle(&mut self, id: Id) {
        match self.contains(id) {
            true => self.retain(|other| other != id),
            false => self.extend([id]),
        }
    }

    pub fn retain(&mut self, keep: impl Fn(Id) -> bool) {
        self.ids.retain(|id| keep(*id) || !self.set.remove(id));
    }
}
