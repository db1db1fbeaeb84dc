//! One material, its textures, and whether it can be drawn.

use alloc::format;
use alloc::vec::Vec;

use bevy::platform::sync::Arc;
use chrysalis_asset::{Key, Library, Problems, Status};
use chrysalis_core::material::{Compare, MAX_PASSES, MAX_TEXTURE_UNITS, Mapping, Material, Pass};
use chrysalis_core::texture::Texture;
use chrysalis_core::{Diagnostic, Place};

use crate::Program;
use crate::pass_program::PassProgram;
use crate::unit::UnitTextures;

/// Names a material, and keeps its textures loaded.
#[derive(Clone, Debug)]
pub struct MaterialKey(pub(crate) Arc<usize>);

impl MaterialKey {
    /// The material's slot.
    pub fn index(&self) -> usize {
        *self.0
    }
}

/// When in a frame a pass is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// An opaque sky that writes or checks no depth, and so has to come before all else.
    Backdrop,
    /// Opaque, in any order.
    Opaque,
    /// Opaque, but writes or checks no depth, so that its place among the others shows.
    Ordered,
    /// From the material's first blended pass on: back to front.
    Blended,
}

/// What a draw list needs to know of a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassOrder {
    /// When it is drawn.
    pub stage: Stage,
    /// Equal for passes that need much the same device state. Those that discard sort last, since
    /// they gain most from a filled depth buffer.
    pub state: u16,
}

impl PassOrder {
    fn of(material: &Material) -> impl Iterator<Item = Self> {
        let first_blended = material.first_blended_pass();
        // One stage for all the opaque passes keeps them in order.
        let opaque = match material.passes.first() {
            Some(first) if !(first.depth_write && first.depth_check) => {
                let sky =
                    first.texture_units.iter().any(|unit| unit.resolved_mapping() == Mapping::Sky);
                if sky { Stage::Backdrop } else { Stage::Ordered }
            }
            _ => Stage::Opaque,
        };
        material.passes.iter().enumerate().map(move |(index, pass)| Self {
            stage: if index < first_blended { opaque } else { Stage::Blended },
            state: u16::from(pass.alpha_test.compare != Compare::Always) << 8
                | u16::from(pass.lighting) << 7
                | u16::from(pass.fog.is_some()) << 6
                | (pass.cull as u16) << 4
                | pass.texture_units.len() as u16,
        })
    }
}

/// What, besides its mesh, decides the shadow that a material casts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Casting {
    /// It has no pass.
    Nothing,
    /// Nothing does.
    Solid,
    /// Its first pass does.
    Shaped {
        /// Changes whenever the shadow may.
        revision: u64,
        /// Whether a program moves its vertices, and so may take them out of their bounds.
        unbounded: bool,
    },
}

/// What an entry is prepared from.
pub(crate) struct Sources<'a> {
    pub(crate) textures: &'a mut Library<Texture>,
    pub(crate) programs: &'a mut Library<Program>,
    pub(crate) problems: &'a mut Problems,
    /// Whether time has passed since the last frame.
    pub(crate) later: bool,
}

/// A material's slot.
pub struct Entry {
    pub(crate) key: MaterialKey,
    pub(crate) material: Material,
    /// Whether a name still leads here. If not, the slot is freed with its last key.
    pub(crate) named: bool,
    pub(crate) edited: bool,
    /// The slot of its file, unless it was made in code.
    pub(crate) file: Option<usize>,
    /// The slots that are drawn for it: on this platform, and as on the PSP.
    pub(crate) stand_ins: [usize; 2],
    /// The slot that casts its shadow.
    pub(crate) caster: usize,
    /// Whether it stands in, or casts, for a material that is used.
    pub(crate) drawn: bool,
    units: Vec<UnitTextures>,
    /// By pass.
    programs: Vec<Option<PassProgram>>,
    /// The latest revision among its textures, and among its programs.
    newest: (u64, u64),
    animated: bool,
    casting: Casting,
    /// Kept from the last drawable version, so that a model does not blink while textures load.
    order: Vec<PassOrder>,
    usable: bool,
    revision: u64,
}

impl Entry {
    pub(crate) fn new(index: usize, material: Material, file: Option<usize>) -> Self {
        Self {
            key: MaterialKey(Arc::new(index)),
            material,
            named: true,
            edited: true,
            units: Vec::new(),
            file,
            stand_ins: [index; 2],
            caster: index,
            drawn: false,
            programs: Vec::new(),
            newest: (0, 0),
            animated: false,
            casting: Casting::Nothing,
            order: Vec::new(),
            usable: false,
            revision: 0,
        }
    }

    /// Changes whenever there is a new version to draw. Zero while there is none.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The place of each pass in a frame.
    pub fn order(&self) -> &[PassOrder] {
        &self.order
    }

    /// The passes to draw, or `None` if the placeholder stands in for them.
    pub fn passes(&self) -> Option<&[Pass]> {
        self.usable.then_some(&self.material.passes)
    }

    /// The faces of each texture unit, through all the passes.
    pub fn textures(&self) -> impl Iterator<Item = &[Key<Texture>]> {
        self.units.iter().map(|unit| unit.faces.as_slice())
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.material.name
    }

    /// The program of a pass.
    pub fn program(&self, pass: usize) -> Option<&Key<Program>> {
        Some(&self.programs.get(pass)?.as_ref()?.key)
    }

    /// What its shadow depends on.
    pub fn casting(&self) -> Casting {
        self.casting
    }

    pub(crate) fn is_used(&self) -> bool {
        Arc::strong_count(&self.key.0) > 1
    }

    pub(crate) fn release_files(&mut self) {
        self.units.clear();
        self.programs.clear();
        self.edited = true;
        self.revision = 0;
        self.casting = Casting::Nothing;
    }

    /// Loads what the material names. Once all has arrived, a changed material gets `revision`.
    pub(crate) fn prepare(&mut self, sources: &mut Sources, placeholder: &Material, revision: u64) {
        let Sources { textures, programs, problems, later } = sources;
        let Material { name, passes, .. } = &self.material;
        let units = || passes.iter().flat_map(|pass| &pass.texture_units);
        if self.edited {
            if units().count() != self.units.len()
                || !units().zip(&self.units).all(|(unit, held)| held.serve(unit))
            {
                self.units = units().map(|unit| UnitTextures::load(unit, name, textures)).collect();
            }
            let programmed = passes.iter().rposition(|pass| pass.gpu_program.is_some());
            self.programs.resize_with(programmed.map_or(0, |last| last + 1), || None);
            self.animated = passes.iter().any(Pass::is_animated);
        }
        for (held, pass) in self.programs.iter_mut().zip(passes) {
            PassProgram::follow(held, pass, name, programs);
        }
        let faces = || self.units.iter().flat_map(|unit| &unit.faces);
        let keys = || self.programs.iter().flatten().map(|program| &program.key);
        let newest = (
            faces().map(|face| textures.revision_of(face)).max().unwrap_or(0),
            keys().map(|key| programs.revision_of(key)).max().unwrap_or(0),
        );
        let changed = self.edited || newest != self.newest;
        if changed
            && (faces().any(|face| textures.status(face) == Status::Loading)
                || keys().any(|key| programs.status(key) == Status::Loading))
        {
            return;
        }
        if changed {
            self.usable = self.is_within_limits(problems);
            for unit in &self.units {
                self.usable &= unit.is_usable(textures, problems);
            }
            self.order.clear();
            self.order.extend(PassOrder::of(if self.usable {
                &self.material
            } else {
                placeholder
            }));
            (self.edited, self.newest) = (false, newest);
        }
        if changed || (self.animated && *later) {
            self.revision = revision;
        }
        if changed || (*later && self.shadow_follows_time()) || self.shadow_follows_a_view() {
            self.casting = self.casting_at(revision);
        }
    }

    fn first_program(&self) -> Option<&PassProgram> {
        self.programs.first()?.as_ref()
    }

    fn shadow_follows_time(&self) -> bool {
        matches!(self.casting, Casting::Shaped { .. })
            && (self.material.passes.first().is_some_and(Pass::is_animated)
                || self.first_program().is_some_and(|program| program.reads_time))
    }

    fn shadow_follows_a_view(&self) -> bool {
        let mut units = self.material.passes.iter().take(1).flat_map(|pass| &pass.texture_units);
        matches!(self.casting, Casting::Shaped { .. })
            && self.first_program().is_some()
            && units.any(|unit| unit.rendered)
    }

    fn casting_at(&self, revision: u64) -> Casting {
        let unbounded = self.first_program().is_some_and(|program| program.moves_vertices);
        match self.passes() {
            Some([]) => Casting::Nothing,
            Some([first, ..]) if unbounded || first.shadow_cutout().is_some() => {
                Casting::Shaped { revision, unbounded }
            }
            _ => Casting::Solid,
        }
    }

    fn is_within_limits(&self, problems: &mut Problems) -> bool {
        let Material { name, passes, .. } = &self.material;
        let within = passes.len() <= MAX_PASSES
            && passes.iter().all(|pass| pass.texture_units.len() <= MAX_TEXTURE_UNITS);
        if !within {
            let cause = format!(
                "a material holds at most {MAX_PASSES} passes of {MAX_TEXTURE_UNITS} texture units"
            );
            problems.report(
                &format!("material \"{name}\""),
                Diagnostic::error("over-limit", Place::File, cause),
            );
        }
        within
    }
}
