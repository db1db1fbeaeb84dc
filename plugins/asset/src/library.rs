//! The assets of one kind, cached by path and counted by their keys.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use bevy::platform::collections::HashMap;
use bevy::platform::sync::Arc;
use bevy::prelude::*;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::{Diagnostic, Place, path};

use crate::{Format, Problems};

/// Names an asset in a [`Library`], and keeps it loaded.
pub struct Key<T> {
    index: Arc<usize>,
    kind: PhantomData<fn() -> T>,
}

impl<T> Key<T> {
    /// The asset's slot. It goes to another asset once this one is unloaded.
    #[doc(hidden)]
    pub fn index(&self) -> usize {
        *self.index
    }
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        Self { index: self.index.clone(), kind: PhantomData }
    }
}

impl<T> PartialEq for Key<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.index, &other.index)
    }
}

impl<T> Eq for Key<T> {}

impl<T> Hash for Key<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Key({})", self.index)
    }
}

/// How far an asset has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The file has not been read yet.
    Loading,
    /// The asset can be used. It stays so when a later edit breaks the file.
    Ready,
    /// There is no such file.
    Missing,
    /// The file or its path was refused.
    Broken,
}

enum Content<T> {
    Loading,
    Ready(Arc<T>),
    Missing,
    Broken,
}

struct Slot<T> {
    key: Key<T>,
    path: Option<String>,
    content: Content<T>,
    revision: u64,
    /// Set by [`Library::insert`]: no file is behind it, and it outlives its keys.
    pinned: bool,
    /// If a missing file is a problem: what named it, or nothing.
    required: Option<String>,
    /// Whether the present content's absence has been reported.
    reported: bool,
    /// Whether a game has its key, and so may look inside it.
    exposed: bool,
}

/// The whole of a mesh whose vertices are in cooked bytes.
fn decoded<T: Format>(asset: &T) -> Option<Arc<T>> {
    let mut whole = Some((asset as &dyn Any).downcast_ref::<Mesh>()?.cooked()?.decode());
    (&mut whole as &mut dyn Any).downcast_mut::<Option<T>>()?.take().map(Arc::new)
}

/// The loaded assets of one kind.
#[derive(Resource)]
pub struct Library<T: Format> {
    slots: Vec<Option<Slot<T>>>,
    free: Vec<usize>,
    /// By folded path.
    by_path: HashMap<String, usize>,
    refused_paths: Vec<(String, Diagnostic)>,
    revision: u64,
}

impl<T: Format> Default for Library<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            by_path: HashMap::default(),
            refused_paths: Vec::new(),
            revision: 0,
        }
    }
}

impl<T: Format> Library<T> {
    /// Starts to load a file below the asset root, unless it is loaded.
    ///
    /// Letter case and the kind of slash don't matter.
    pub fn load(&mut self, path: &str) -> Key<T> {
        let key = self.load_for(path, "");
        let slot = self.slot_mut(key.index());
        if !core::mem::replace(&mut slot.exposed, true)
            && let Content::Ready(asset) = &slot.content
            && let Some(decoded) = decoded::<T>(asset)
        {
            self.set(key.index(), Content::Ready(decoded));
        }
        key
    }

    /// Like [`load`](Self::load), for the engine's own use: a cooked mesh stays cooked. `user` is
    /// what names the file, for the report if it is missing.
    #[doc(hidden)]
    pub fn load_for(&mut self, path: &str, user: impl fmt::Display) -> Key<T> {
        let slot = self.slot_at(path);
        slot.required.get_or_insert_with(|| format!("{user}"));
        slot.key.clone()
    }

    /// Like [`load`](Self::load), but a missing file is no problem.
    #[doc(hidden)]
    pub fn load_if_present(&mut self, path: &str) -> Key<T> {
        self.slot_at(path).key.clone()
    }

    /// Adds an asset made in code. It lives as long as its key.
    pub fn add(&mut self, asset: impl Into<T>) -> Key<T> {
        let index = self.open(None, Content::Ready(Arc::new(asset.into())));
        self.slot_mut(index).key.clone()
    }

    /// Puts an asset made in code at a path, in place of any file, until it is removed.
    ///
    /// This is how a material names a texture that was made in code.
    pub fn insert(&mut self, path: &str, asset: impl Into<T>) -> Key<T> {
        let slot = self.slot_at(path);
        (slot.pinned, slot.exposed) = (true, true);
        let key = slot.key.clone();
        self.set(key.index(), Content::Ready(Arc::new(asset.into())));
        key
    }

    /// Undoes [`insert`](Self::insert). Whatever still uses the path gets the file.
    pub fn remove(&mut self, path: &str) {
        let path = path::clean(path).unwrap_or_default();
        if let Some(&index) = self.by_path.get(&path::fold(&path))
            && core::mem::take(&mut self.slot_mut(index).pinned)
        {
            self.set(index, Content::Loading);
        }
    }

    /// The asset, once it is ready.
    pub fn get(&self, key: &Key<T>) -> Option<&T> {
        self.at(key.index()).map(|(asset, _)| asset)
    }

    /// The asset, to change it. Everything that uses it follows.
    pub fn get_mut(&mut self, key: &Key<T>) -> Option<&mut T> {
        let slot = self.slots.get_mut(key.index())?.as_mut()?;
        let Content::Ready(asset) = &mut slot.content else { return None };
        self.revision += 1;
        slot.revision = self.revision;
        Some(Arc::make_mut(asset))
    }

    /// How far the asset has come.
    pub fn status(&self, key: &Key<T>) -> Status {
        match self.slot(key.index()).map(|slot| &slot.content) {
            Some(Content::Loading) => Status::Loading,
            Some(Content::Ready(_)) => Status::Ready,
            Some(Content::Broken) => Status::Broken,
            Some(Content::Missing) | None => Status::Missing,
        }
    }

    /// The path that the asset was asked for by.
    pub fn path(&self, key: &Key<T>) -> Option<&str> {
        self.slot(key.index())?.path.as_deref()
    }

    /// The number of assets, whatever their status.
    pub fn count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    fn slot(&self, index: usize) -> Option<&Slot<T>> {
        self.slots.get(index)?.as_ref()
    }

    fn slot_mut(&mut self, index: usize) -> &mut Slot<T> {
        self.slots[index].as_mut().expect("the index came from a live slot")
    }

    fn slot_at(&mut self, raw: &str) -> &mut Slot<T> {
        let index = match path::clean(raw) {
            Ok(clean) => match self.by_path.get(&path::fold(&clean)) {
                Some(&index) => index,
                None => self.open(Some(clean), Content::Loading),
            },
            Err(refusal) => {
                self.refused_paths.push((raw.into(), refusal));
                self.open(None, Content::Broken)
            }
        };
        self.slot_mut(index)
    }

    fn open(&mut self, path: Option<String>, content: Content<T>) -> usize {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        if let Some(path) = &path {
            self.by_path.insert(path::fold(path), index);
        }
        self.revision += 1;
        let key = Key { index: Arc::new(index), kind: PhantomData };
        let revision = self.revision;
        self.slots[index] = Some(Slot {
            key,
            path,
            content,
            revision,
            pinned: false,
            required: None,
            reported: false,
            exposed: false,
        });
        index
    }

    fn set(&mut self, index: usize, content: Content<T>) {
        self.revision += 1;
        let revision = self.revision;
        let slot = self.slot_mut(index);
        slot.content = content;
        slot.reported = false;
        slot.revision = revision;
    }

    /// Unloads what is unused, reports what is missing, and counts what is still loading.
    pub(crate) fn tend(&mut self, problems: &mut Problems) -> usize {
        for (raw, refusal) in self.refused_paths.drain(..) {
            problems.report(&raw, refusal);
        }
        let mut loading = 0;
        for (index, place) in self.slots.iter_mut().enumerate() {
            let Some(slot) = place else { continue };
            if Arc::strong_count(&slot.key.index) == 1 && !slot.pinned {
                if let Some(path) = &slot.path {
                    self.by_path.remove(&path::fold(path));
                }
                *place = None;
                self.free.push(index);
                self.revision += 1;
                continue;
            }
            match (&slot.content, &slot.path, &slot.required) {
                (Content::Loading, ..) => loading += 1,
                (Content::Missing, Some(path), Some(user)) if !slot.reported => {
                    slot.reported = true;
                    let kinds = T::EXTENSIONS.join(" or .");
                    let cause = format!("there is no such .{kinds} file in the asset root");
                    let mut error = Diagnostic::error("missing-file", Place::File, cause);
                    error.hint = (!user.is_empty()).then(|| format!("it is named by {user}"));
                    problems.report(path, error);
                }
                _ => {}
            }
        }
        loading
    }
}

/// What the engine's other plugins and the backends use.
#[doc(hidden)]
impl<T: Format> Library<T> {
    /// Rises whenever any slot changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The library's revision when this slot last changed. No two changes share one.
    pub fn revision_of(&self, key: &Key<T>) -> u64 {
        self.slot(key.index()).map_or(0, |slot| slot.revision)
    }

    /// One more than the highest slot index.
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// The asset in a slot and its revision, if it is ready.
    pub fn at(&self, index: usize) -> Option<(&T, u64)> {
        match self.slot(index)? {
            Slot { content: Content::Ready(asset), revision, .. } => Some((asset, *revision)),
            _ => None,
        }
    }

    /// The key and path of a slot that a file should fill.
    pub fn file_at(&self, index: usize) -> Option<(&Key<T>, &str)> {
        let slot = self.slot(index).filter(|slot| !slot.pinned)?;
        Some((&slot.key, slot.path.as_deref()?))
    }

    /// Fills a slot that [`file_at`](Self::file_at) named.
    pub fn deliver(&mut self, index: usize, asset: Arc<T>) {
        let whole = self.slot_mut(index).exposed.then(|| decoded::<T>(&asset)).flatten();
        self.set(index, Content::Ready(whole.unwrap_or(asset)));
    }

    /// Marks the file of a slot as missing or broken. A broken one leaves the last good version.
    pub fn fail(&mut self, index: usize, missing: bool) {
        match (&self.slot_mut(index).content, missing) {
            (Content::Missing, true) | (Content::Ready(_) | Content::Broken, false) => {}
            (_, true) => self.set(index, Content::Missing),
            (_, false) => self.set(index, Content::Broken),
        }
    }
}
