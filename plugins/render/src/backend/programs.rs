//! The programs of passes, each tried once for the pass that uses it.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use chrysalis_asset::{Key, Library};
use chrysalis_core::Diagnostic;
use chrysalis_core::material::Pass;
use chrysalis_material::Program;

use super::blend::Blending;
use super::compose::{Hooks, Macros, UserSource};
use super::outbox::Outbox;
use super::parameters::{Layout, review};
use super::shader::{Features, Role, Usage};
use crate::{Look, Variant};

/// A program that compiles for a pass, at least on a plain mesh.
pub(super) struct Tried {
    pub(super) path: String,
    pub(super) source: UserSource,
    pub(super) hooks: Hooks,
    pub(super) layout: Layout,
}

impl Tried {
    fn new(path: &str, source: UserSource, features: &Features) -> Result<Self, Diagnostic> {
        let variant = Variant { receives: true, ..Variant::default() };
        let usage = Usage { role: Role::Picture, linear: false, variant, shadow_kinds: [true; 2] };
        let (module, hooks) = features.module_with(usage, &source)?;
        Ok(Self { path: path.into(), source, hooks, layout: Layout::of(&module)? })
    }
}

/// Compared by identity.
#[derive(Clone)]
pub(super) struct ProgramId(pub(super) Arc<Tried>);

impl PartialEq for ProgramId {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for ProgramId {}

impl Hash for ProgramId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

struct Attempt {
    /// The slot and revision of the source.
    source: (usize, u64),
    macros: Macros,
    features: Features,
    outcome: Option<ProgramId>,
}

#[derive(Default)]
pub(super) struct Programs(Vec<Attempt>);

impl Programs {
    /// Forgets the programs that were unloaded or changed, and gives those that had compiled.
    pub(super) fn follow<'a>(
        &'a mut self,
        library: &'a Library<Program>,
    ) -> impl Iterator<Item = ProgramId> + 'a {
        let gone = |attempt: &mut Attempt| {
            library.at(attempt.source.0).is_none_or(|(_, now)| now != attempt.source.1)
        };
        self.0.extract_if(.., gone).filter_map(|attempt| attempt.outcome)
    }

    /// `None` if the pass has to do without. That has been reported.
    pub(super) fn find(
        &mut self,
        (key, library): (&Key<Program>, &Library<Program>),
        (pass, features): (&Pass, Features),
        outbox: &Outbox,
    ) -> Option<ProgramId> {
        let (program, source) = (library.get(key)?, (key.index(), library.revision_of(key)));
        let same = |it: &&Attempt| {
            (it.source, it.features) == (source, features) && it.macros == pass.macros
        };
        if let Some(attempt) = self.0.iter().find(same) {
            return attempt.outcome.clone();
        }
        let path = library.path(key).unwrap_or_default();
        let tried = Tried::new(path, UserSource::new(program, &pass.macros), &features);
        let outcome =
            tried.map_err(|why| outbox.report(path, why)).ok().map(|tried| ProgramId(tried.into()));
        self.0.push(Attempt {
            source,
            macros: pass.macros.clone(),
            features,
            outcome: outcome.clone(),
        });
        outcome
    }
}

/// Compiles the programs of a material's passes, with no device. It gives what is wrong with each
/// program, and then with the passes' parameters.
pub fn check_programs(passes: &[(&Pass, &Program)]) -> (Vec<Option<Diagnostic>>, Vec<Diagnostic>) {
    let tried = passes.iter().map(|(pass, program)| {
        let features = Features::new(pass, &Blending::of(pass), Look::Native);
        Tried::new("", UserSource::new(program, &pass.macros), &features)
    });
    let tried: Vec<_> = tried.collect();
    let layouts = tried.iter().flatten().map(|tried| &tried.layout);
    let reviewed = passes.iter().filter(|_| tried.iter().all(Result::is_ok));
    let values = reviewed.flat_map(|(pass, _)| review(&pass.parameters, layouts.clone())).collect();
    (tried.into_iter().map(Result::err).collect(), values)
}
