//! Every material by name.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use bevy::platform::collections::HashMap;
use bevy::prelude::{Resource, Vec4};
use chrysalis_asset::{Key, Library, Problems};
use chrysalis_core::material::{Cull, Material, MaterialFile, Pass};
use chrysalis_core::text::normalized;
use chrysalis_core::{Diagnostic, Place};

use crate::entry::{Entry, MaterialKey, Sources};

type Names = HashMap<String, usize>;

/// The materials of one loaded file.
#[derive(Default)]
struct File {
    path: String,
    revision: u64,
    names: Names,
}

/// The materials that were made in code, and those of the files that models use.
///
/// A change shows on every model that uses the material, and lasts until its file is reloaded or
/// unloaded.
#[derive(Resource)]
pub struct Materials {
    entries: Vec<Option<Entry>>,
    free: Vec<usize>,
    coded: Names,
    /// By the slot of the file in its library.
    files: Vec<File>,
    files_seen: u64,
    names_revision: u64,
    revision: u64,
    placeholder: Material,
    seconds: f64,
}

const PLACEHOLDER: usize = 0;
const PLAIN: usize = 1;

impl Default for Materials {
    fn default() -> Self {
        let mut loud = Pass::unlit().with_diffuse(Vec4::new(1.0, 0.0, 1.0, 1.0));
        loud.cull = Cull::None;
        let placeholder = Material::new("placeholder", [loud]);
        let plain = Material::new("plain", [Pass::lit()]);
        Self {
            entries: [
                Entry::new(PLACEHOLDER, placeholder.clone(), None),
                Entry::new(PLAIN, plain, None),
            ]
            .map(Some)
            .into(),
            free: Vec::new(),
            coded: Names::default(),
            files: Vec::new(),
            files_seen: 0,
            names_revision: 0,
            revision: 0,
            placeholder,
            seconds: 0.0,
        }
    }
}

impl Materials {
    /// Adds a material, or replaces the one that was added under its name.
    ///
    /// It goes before any material of that name in a file.
    pub fn insert(&mut self, material: Material) {
        let name = normalized(&material.name).into_owned();
        let index = self.put(self.coded.get(&name).copied(), material, None);
        self.coded.insert(name, index);
    }

    /// Undoes [`insert`](Self::insert).
    pub fn remove(&mut self, name: &str) {
        if let Some(index) = self.coded.remove(&*normalized(name)) {
            self.unname(index);
        }
    }

    /// The material that was added under this name, or else one from a loaded file.
    pub fn get(&self, name: &str) -> Option<&Material> {
        Some(&self.at(self.find(name)?)?.material)
    }

    /// The material that [`get`](Self::get) gives, to change it.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Material> {
        self.edit(self.find(name)?)
    }

    /// The material of one file, for a name that several files use.
    pub fn get_mut_in(&mut self, file: &str, name: &str) -> Option<&mut Material> {
        let file = self.files.iter().find(|loaded| loaded.path.eq_ignore_ascii_case(file))?;
        self.edit(*file.names.get(&*normalized(name))?)
    }

    fn find(&self, name: &str) -> Option<usize> {
        let name = normalized(name);
        let in_files = || {
            let holders =
                self.files.iter().filter_map(|file| Some((&file.path, *file.names.get(&*name)?)));
            // The first by path, since the order of loading differs from run to run.
            holders.min().map(|(_, index)| index)
        };
        self.coded.get(&*name).copied().or_else(in_files)
    }

    fn edit(&mut self, index: usize) -> Option<&mut Material> {
        let entry = self.entries[index].as_mut()?;
        entry.edited = true;
        Some(&mut entry.material)
    }

    /// Stores a material in the slot that its name had, or else in a new one.
    fn put(&mut self, former: Option<usize>, material: Material, file: Option<usize>) -> usize {
        if let Some(index) = former
            && let Some(held) = self.edit(index)
        {
            *held = material;
            return index;
        }
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() - 1
        });
        self.entries[index] = Some(Entry::new(index, material, file));
        self.names_revision += 1;
        index
    }

    fn unname(&mut self, index: usize) {
        if let Some(entry) = &mut self.entries[index] {
            entry.named = false;
        }
        self.names_revision += 1;
    }

    pub(crate) fn index(&mut self, library: &Library<MaterialFile>) {
        if core::mem::replace(&mut self.files_seen, library.revision()) == library.revision() {
            return;
        }
        // A file that turns out to be missing changes where names lead, too.
        self.names_revision += 1;
        self.files.resize_with(library.capacity(), File::default);
        for slot in 0..self.files.len() {
            let loaded = library.at(slot);
            let revision = loaded.map_or(0, |(_, revision)| revision);
            if self.files[slot].revision == revision {
                continue;
            }
            let mut former = core::mem::take(&mut self.files[slot]).names;
            let mut names = Names::default();
            for material in loaded.iter().flat_map(|(file, _)| &file.materials) {
                let index = self.put(former.remove(&material.name), material.clone(), Some(slot));
                names.insert(material.name.clone(), index);
            }
            former.into_values().for_each(|index| self.unname(index));
            let path = library.file_at(slot).map(|(_, path)| path.into()).unwrap_or_default();
            self.files[slot] = File { path, revision, names };
        }
    }

    pub(crate) fn prepare(&mut self, sources: &mut Sources, seconds: f64) {
        self.seconds = seconds;
        self.follow_links(sources.problems);
        for (index, slot) in self.entries.iter_mut().enumerate() {
            match slot {
                Some(entry) if entry.drawn => {
                    self.revision += 1;
                    entry.drawn = false;
                    entry.prepare(sources, &self.placeholder, self.revision);
                }
                Some(entry) if entry.named || entry.is_used() => entry.release_files(),
                Some(_) => {
                    *slot = None;
                    self.free.push(index);
                }
                None => {}
            }
        }
    }

    /// Marks what is drawn for the materials in use. Links hold no keys, since they can form a ring.
    fn follow_links(&mut self, problems: &mut Problems) {
        for index in 0..self.entries.len() {
            let Some(entry) = self.at(index).filter(|entry| entry.is_used()) else { continue };
            let others = &entry.material.alternatives;
            let here = match () {
                () if cfg!(target_os = "psp") => &others.psp,
                () if cfg!(target_os = "android") => &others.android,
                () => &others.desktop,
            };
            let stand_ins = [here, &others.psp].map(|name| self.linked(entry, name, problems));
            for drawn in stand_ins {
                let Some(entry) = self.at(drawn) else { continue };
                let caster = self.linked(entry, &entry.material.shadow_caster, problems);
                self.entries[drawn]
                    .iter_mut()
                    .for_each(|it| (it.drawn, it.caster) = (true, caster));
                self.entries[caster].iter_mut().for_each(|it| it.drawn = true);
            }
            self.entries[index].iter_mut().for_each(|entry| entry.stand_ins = stand_ins);
        }
    }

    /// The slot of the material that another names, or its own if it names none.
    fn linked(&self, from: &Entry, name: &Option<String>, problems: &mut Problems) -> usize {
        let Some(name) = name else { return from.key.index() };
        let beside = || self.files.get(from.file?)?.names.get(name).copied();
        let found = self.coded.get(name).copied().or_else(beside).or_else(|| self.find(name));
        found.unwrap_or_else(|| {
            // One whose file has gone is about to be replaced.
            if from.named {
                let why = format!("there is no material \"{name}\"");
                let error = Diagnostic::error("missing-material", Place::File, why);
                problems.report(&format!("material \"{}\"", from.name()), error);
            }
            PLACEHOLDER
        })
    }
}

/// What the engine's other plugins and the backends use.
#[doc(hidden)]
impl Materials {
    /// Rises whenever a name may lead somewhere else.
    pub fn names_revision(&self) -> u64 {
        self.names_revision
    }

    /// One more than the highest slot index.
    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    /// The material in a slot.
    pub fn at(&self, index: usize) -> Option<&Entry> {
        self.entries.get(index)?.as_ref()
    }

    /// The time that materials show.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The slot that is drawn for a material that is in use: as on the PSP, or as on this platform.
    pub fn stand_in(&self, index: usize, psp: bool) -> usize {
        self.at(index).map_or(index, |entry| entry.stand_ins[usize::from(psp)])
    }

    /// The slot whose first pass casts its shadow.
    pub fn caster(&self, index: usize, psp: bool) -> usize {
        let drawn = self.stand_in(index, psp);
        self.at(drawn).map_or(drawn, |entry| entry.caster)
    }

    /// Whether all that is drawn for it has its files.
    pub fn is_ready(&self, index: usize) -> bool {
        let drawn = [false, true].map(|psp| [self.stand_in(index, psp), self.caster(index, psp)]);
        drawn.as_flattened().iter().all(|&own| self.at(own).is_some_and(|it| it.revision() != 0))
    }

    /// The material of this name that was made in code.
    pub fn coded(&self, name: &str) -> Option<MaterialKey> {
        self.coded.get(&*normalized(name)).map(|&index| self.key(index))
    }

    /// The material of this name in a loaded file.
    pub fn in_file(&self, file: &Key<MaterialFile>, name: &str) -> Option<MaterialKey> {
        let names = &self.files.get(file.index())?.names;
        names.get(&*normalized(name)).map(|&index| self.key(index))
    }

    /// Every name that could be meant, for "did you mean".
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let in_files = self.files.iter().flat_map(|file| file.names.keys());
        self.coded.keys().chain(in_files).map(String::as_str)
    }

    /// Unlit magenta, for whatever is missing or broken.
    pub fn placeholder(&self) -> MaterialKey {
        self.key(PLACEHOLDER)
    }

    /// The passes of [`placeholder`](Self::placeholder).
    pub fn placeholder_passes(&self) -> &[Pass] {
        &self.placeholder.passes
    }

    /// Lit white, for a submesh that names no material.
    pub fn plain(&self) -> MaterialKey {
        self.key(PLAIN)
    }

    fn key(&self, index: usize) -> MaterialKey {
        self.at(index).expect("a named slot is never freed").key.clone()
    }
}
