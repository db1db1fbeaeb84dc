//! The models that cast, which of them move, and where shadows have changed in this frame.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash, Hasher};

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use chrysalis_asset::Library;
use chrysalis_core::mesh::Mesh;
use chrysalis_material::{Casting, Materials};
use chrysalis_mesh::Appearances;
use chrysalis_render::{Objects, ProgramParameters};

use crate::sources::Sources;
use crate::{Mobility, SETTLING};

/// So few newcomers to a scene are taken to move, as shots and debris do. More are a level.
const FEW: usize = 8;

/// What the renderer has gathered.
#[derive(SystemParam)]
pub(crate) struct Scene<'w> {
    pub(crate) objects: Res<'w, Objects>,
    appearances: Res<'w, Appearances>,
    materials: Res<'w, Materials>,
}

impl Scene<'_> {
    pub(crate) fn parts(&self) -> (&Objects, &Appearances, &Materials) {
        (&self.objects, &self.appearances, &self.materials)
    }
}

/// All that the shadow of an appearance depends on.
#[derive(Clone, Copy, Default, PartialEq)]
struct Outline {
    hash: u64,
    /// Whether a pass has a part in it.
    shaped: bool,
    unbounded: bool,
}

/// Where a caster is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Extent {
    pub(crate) sphere: Vec4,
    /// Whether it may be anywhere in a map that its sphere touches.
    pub(crate) unbounded: bool,
}

/// All that a shadow depends on, but for a pose.
#[derive(Clone, Copy, PartialEq)]
struct State {
    extent: Extent,
    rows: [[f32; 4]; 3],
    batch: usize,
    outline: u64,
}

pub(crate) struct Caster {
    pub(crate) entity: Entity,
    state: State,
    /// Whether it is left out of the maps' copies.
    pub(crate) moving: bool,
    /// Whether it is animated, is marked dynamic, or has ever moved without being marked static.
    pub(crate) lively: bool,
    mobility: Option<Mobility>,
    changed_at: u64,
}

impl Caster {
    pub(crate) fn extent(&self) -> Extent {
        self.state.extent
    }
}

#[derive(Resource, Default)]
pub(crate) struct Casters {
    pub(crate) all: Vec<Caster>,
    /// The indices of those that move.
    pub(crate) moving: Vec<usize>,
    /// Where a caster has come or gone in this frame, and whether it is one that moves.
    pub(crate) changes: Vec<(Extent, bool)>,
    indices: EntityHashMap<usize>,
    /// By appearance.
    outlines: Vec<Outline>,
    /// Whether the last frame was followed.
    following: bool,
    newcomers_move: bool,
}

pub(crate) fn follow(
    mut casters: ResMut<Casters>,
    sources: Res<Sources>,
    scene: Scene,
    meshes: Res<Library<Mesh>>,
    marks: Query<&Mobility>,
    remarked: Query<Entity, Changed<Mobility>>,
    mut unmarked: RemovedComponents<Mobility>,
    tuned: Query<Entity, Changed<ProgramParameters>>,
    mut untuned: RemovedComponents<ProgramParameters>,
) {
    let (casters, objects) = (&mut *casters, &*scene.objects);
    casters.changes.clear();
    let followed = core::mem::replace(&mut casters.following, !sources.all.is_empty());
    if !casters.following {
        if followed {
            *casters = default();
        }
        return;
    }
    let outlines_changed = casters.follow_outlines(&scene, &meshes);
    let newcomers =
        objects.touched_casters().iter().filter(|(it, _)| !casters.indices.contains_key(it));
    // The renderer can list a new caster twice.
    casters.newcomers_move =
        !casters.all.is_empty() && newcomers.count() <= 2 * FEW && !objects.were_refiltered();
    for entity in tuned.iter().chain(untuned.read()) {
        let outline =
            objects.slot(entity).and_then(|slot| casters.outlines.get(objects.appearance(slot)));
        if outline.is_some_and(|outline| outline.shaped) {
            casters.review((entity, marks.get(entity).ok().copied()), true, objects, sources.frame);
        }
    }
    let mut review = |entity, reshaped| {
        casters.review((entity, marks.get(entity).ok().copied()), reshaped, objects, sources.frame);
    };
    objects.touched_casters().iter().for_each(|&(entity, reshaped)| review(entity, reshaped));
    remarked.iter().chain(unmarked.read()).for_each(|entity| review(entity, false));
    if !followed || outlines_changed || objects.were_refiltered() {
        (0..objects.records().len() as u32).for_each(|slot| review(objects.entity(slot), false));
    }
    casters.settle(sources.frame);
}

impl Casters {
    /// Says whether any has changed.
    fn follow_outlines(&mut self, scene: &Scene, meshes: &Library<Mesh>) -> bool {
        self.outlines.resize(scene.appearances.capacity(), default());
        let mut changed = false;
        for (index, held) in self.outlines.iter_mut().enumerate() {
            let Some(appearance) = scene.appearances.at(index) else { continue };
            let (mut hasher, mut shaped, mut unbounded) =
                (FixedHasher.build_hasher(), false, false);
            meshes.revision_of(appearance.mesh()).hash(&mut hasher);
            for (part, psp) in
                appearance.parts().iter().flat_map(|part| [(part, false), (part, true)])
            {
                let caster = scene.materials.at(scene.materials.caster(part.material.index(), psp));
                let casting = caster.map(|entry| entry.casting());
                (part.submesh, casting).hash(&mut hasher);
                shaped |= matches!(casting, Some(Casting::Shaped { .. }));
                unbounded |= matches!(casting, Some(Casting::Shaped { unbounded: true, .. }));
            }
            let outline = Outline { hash: hasher.finish(), shaped, unbounded };
            changed |= core::mem::replace(held, outline) != outline;
        }
        changed
    }

    /// Compares an entity with what is known of it.
    fn review(
        &mut self,
        (entity, mobility): (Entity, Option<Mobility>),
        reshaped: bool,
        objects: &Objects,
        frame: u64,
    ) {
        let slot = objects
            .slot(entity)
            .filter(|&slot| objects.casts(slot) && objects.sphere(slot).is_finite());
        let Some(slot) = slot else { return self.remove(entity) };
        let outline = self.outlines.get(objects.appearance(slot)).copied().unwrap_or_default();
        let state = State {
            extent: Extent { sphere: objects.sphere(slot), unbounded: outline.unbounded },
            rows: objects.records()[slot as usize].rows,
            batch: objects.batch(slot),
            outline: outline.hash,
        };
        let marked = mobility.map(|mobility| mobility == Mobility::Dynamic);
        let Some(caster) = self.indices.get(&entity).map(|&index| &mut self.all[index]) else {
            let lively = marked.unwrap_or(objects.is_deformed(slot));
            let moving = marked.unwrap_or(lively || self.newcomers_move);
            self.indices.insert(entity, self.all.len());
            self.all.push(Caster { entity, state, moving, lively, mobility, changed_at: frame });
            return self.changes.push((state.extent, moving));
        };
        let changed = reshaped || caster.state != state;
        let moving = marked.unwrap_or(caster.moving || changed);
        caster.mobility = mobility;
        caster.lively = marked.unwrap_or(
            caster.lively || caster.state.rows != state.rows || objects.is_deformed(slot),
        );
        if changed || moving != caster.moving {
            self.changes.extend([(caster.state.extent, caster.moving), (state.extent, moving)]);
            (caster.state, caster.moving, caster.changed_at) = (state, moving, frame);
        }
    }

    fn remove(&mut self, entity: Entity) {
        let Some(index) = self.indices.remove(&entity) else { return };
        let gone = self.all.swap_remove(index);
        self.changes.push((gone.state.extent, gone.moving));
        self.indices.extend(self.all.get(index).map(|shifted| (shifted.entity, index)));
    }

    /// Takes casters that have come to rest for static again. That waits for a frame in which
    /// something has changed anyway, so that a still scene draws nothing.
    fn settle(&mut self, frame: u64) {
        if self.changes.is_empty() {
            return;
        }
        self.moving.clear();
        for (index, caster) in self.all.iter_mut().enumerate().filter(|(_, caster)| caster.moving) {
            if caster.mobility.is_none() && frame >= caster.changed_at + SETTLING {
                caster.moving = false;
                self.changes.push((caster.state.extent, false));
            } else {
                self.moving.push(index);
            }
        }
    }
}
