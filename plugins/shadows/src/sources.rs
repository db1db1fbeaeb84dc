//! The lights that cast in this frame.

use alloc::vec::Vec;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use chrysalis_render::{CastShadows, Concealed, Light, LightKind, LightRecord, ShadowPlan};

use crate::{Mobility, SETTLING, Shadows};

/// Any range beyond this is as good as endless, and its square is still finite.
const FARTHEST: f32 = 1e9;

/// All of a light that its shadows depend on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Beam {
    pub(crate) kind: LightKind,
    /// Its position and range.
    pub(crate) reach: Vec4,
    pub(crate) direction: Vec3,
    pub(crate) cone: f32,
}

pub(crate) struct Source {
    pub(crate) entity: Entity,
    pub(crate) beam: Beam,
    /// Whether a copy of its static casters is not worth keeping.
    pub(crate) restless: bool,
    serial: u64,
    moved_at: Option<u64>,
}

#[derive(Resource, Default)]
pub(crate) struct Sources {
    /// In the order in which they were spawned. Empty if nothing casts.
    pub(crate) all: Vec<Source>,
    /// Whether the maps have to be drawn whole in this frame.
    pub(crate) afresh: bool,
    pub(crate) frame: u64,
    former: Vec<Source>,
    serials: EntityHashMap<u64>,
    births: u64,
}

/// It holds for one frame more, in which all that was kept is dropped.
pub(crate) fn are_any(sources: Res<Sources>) -> bool {
    !(sources.all.is_empty() && sources.former.is_empty())
}

pub(crate) fn note_birth(born: On<Add, Light>, mut sources: ResMut<Sources>) {
    sources.births += 1;
    let serial = sources.births;
    sources.serials.insert(born.entity, serial);
}

pub(crate) fn note_death(dead: On<Remove, Light>, mut sources: ResMut<Sources>) {
    sources.serials.remove(&dead.entity);
}

pub(crate) fn gather(
    mut sources: ResMut<Sources>,
    mut plan: ResMut<ShadowPlan>,
    settings: Res<Shadows>,
    lights: Query<(Entity, &Light, &GlobalTransform, Option<&Mobility>)>,
    marked: Query<Entity, (With<Light>, With<CastShadows>)>,
    casters: Query<(), (With<CastShadows>, With<chrysalis_mesh::Model>)>,
    concealed: Concealed,
) {
    let Sources { all, afresh, frame, former, serials, .. } = &mut *sources;
    *frame += 1;
    *afresh = core::mem::take(&mut plan.lost) || !settings.cached;
    core::mem::swap(all, former);
    all.clear();
    plan.jobs.clear();
    plan.draws.clear();
    plan.instances.clear();
    plan.reaches.clear();
    (plan.active, plan.kinds) = (false, [false; 2]);
    if !settings.enabled || casters.is_empty() {
        return;
    }

    let serial_of = |entity| serials.get(&entity).copied().unwrap_or(0);
    let first_spot = marked.is_empty().then(|| {
        let spots = lights.iter().filter(|(_, light, ..)| light.kind == LightKind::Spot);
        spots.map(|(entity, ..)| entity).min_by_key(|&entity| serial_of(entity))
    });
    for (entity, light, transform, mobility) in
        lights.iter_many(marked.iter().chain(first_spot.flatten()))
    {
        let shown = LightRecord::new(light, transform).filter(|_| !concealed.contains(entity));
        let Some(record) = shown else { continue };
        let reach = match light.kind {
            LightKind::Directional => Vec4::ZERO.with_w(f32::INFINITY),
            _ => record.reach.with_w(light.range.min(FARTHEST)),
        };
        let beam = Beam {
            kind: light.kind,
            reach,
            direction: record.direction.truncate(),
            cone: light.cone,
        };
        if light.kind != LightKind::Point && beam.direction == Vec3::ZERO {
            continue;
        }
        let serial = serial_of(entity);
        let before = former.binary_search_by_key(&(serial, entity), |it| (it.serial, it.entity));
        let moved_at = before
            .ok()
            .map(|at| &former[at])
            .and_then(|before| if before.beam == beam { before.moved_at } else { Some(*frame) });
        let restless = match mobility {
            Some(mobility) => *mobility == Mobility::Dynamic,
            None => moved_at.is_some_and(|then| *frame < then + SETTLING),
        };
        all.push(Source { entity, beam, restless: restless || !settings.cached, serial, moved_at });
    }
    all.sort_unstable_by_key(|source| (source.serial, source.entity));
    plan.kinds = [false, true]
        .map(|sun| all.iter().any(|source| (source.beam.kind == LightKind::Directional) == sun));
    let used = if cfg!(target_os = "psp") { 1 } else { all.len() };
    plan.reaches.extend(all.iter().take(used).map(|source| source.beam.reach));
    (plan.active, plan.color) = (!all.is_empty(), settings.color.to_srgba().to_vec3());
}
