//! The PSP's shadows: the casters as the first light sees them, projected over the receivers.

use alloc::vec::Vec;

use bevy::math::{Affine3A, ops};
use bevy::prelude::*;
use chrysalis_core::psp::SHADOW_SIDE;
use chrysalis_render::{
    DrawList, Eye, LightKind, Look, MapJob, ObjectRecord, Projector, ShadowPlan, Shelf, ShelfSize,
    View, overlap,
};

use crate::casters::{Caster, Casters, Scene};
use crate::lens::{WIDEST, near, rounded_up};
use crate::sources::{Beam, Sources};

/// The texture is fitted to the casters that are at most this many times as far from the view as
/// the nearest. It has too few texels for a whole level.
const NEIGHBOURS: f32 = 3.0;
/// Its size changes in this many steps to each doubling, so that a walking figure's shadow is steady.
const RUNGS: f32 = 2.0;
/// Leaves the white border, and a texel for the filter.
const SLACK: f32 = SHADOW_SIDE as f32 / (SHADOW_SIDE - 6) as f32;

#[derive(Default)]
pub(crate) struct Silhouettes {
    /// The slots of the objects that cast, each with its sphere.
    cast: Vec<(u32, Vec4)>,
    /// By layer: what it was last drawn with.
    drawn: Vec<(Eye, usize)>,
}

pub(crate) fn project(
    mut silhouettes: Local<Silhouettes>,
    mut plan: ResMut<ShadowPlan>,
    mut views: Query<&mut DrawList>,
    (sources, casters, scene): (Res<Sources>, Res<Casters>, Scene),
) {
    let Silhouettes { cast, drawn } = &mut *silhouettes;
    let objects = &scene.objects;
    let beam = sources.all.first().map(|source| source.beam);
    cast.clear();
    if let Some(beam) = beam {
        // Without depth, what both casts and receives would darken itself, so it has to choose.
        let roles =
            |record: &ObjectRecord| record.flags & (ObjectRecord::RECEIVES | ObjectRecord::CASTS);
        let has_ground = (0..)
            .zip(objects.records().iter())
            .any(|(slot, record)| record.flags == ObjectRecord::RECEIVES && objects.is_shown(slot));
        let casts = |caster: &Caster| {
            let (slot, sphere) = (objects.slot(caster.entity)?, caster.extent().sphere);
            let only = roles(&objects.records()[slot as usize]) == ObjectRecord::CASTS;
            ((only || has_ground || caster.lively) && overlap(beam.reach, sphere))
                .then_some((slot, sphere))
        };
        cast.extend(casters.all.iter().filter_map(casts));
    }

    let wanted =
        views.iter().filter(|list| list.eye.is_some_and(|eye| eye.look == Look::Psp)).count();
    let size =
        ShelfSize { side: SHADOW_SIDE, layers: if beam.is_some() { wanted as u32 } else { 0 } };
    let resized = core::mem::replace(&mut plan.shelves[Shelf::Silhouettes as usize], size) != size;
    if resized || sources.afresh || !casters.changes.is_empty() {
        drawn.clear();
    }
    let mut layer = 0;
    for mut list in &mut views {
        list.shadows.projector = None;
        let Some((beam, eye)) = beam.zip(list.eye) else { continue };
        let Some((view, transform)) = aim(&beam, &eye, cast) else { continue };
        let mut projector =
            Projector { view, transform, layer, changed: false, draws: 0..0, casters: 0..0 };
        if eye.look == Look::Psp {
            let (eye, first) = (projector.eye(), plan.instances.len());
            let frustum = eye.frustum();
            let slots =
                cast.iter().filter(|(_, sphere)| frustum.touches(*sphere)).map(|&(slot, _)| slot);
            projector.draws = plan.cast(slots, Look::Psp, scene.parts());
            projector.casters = first..plan.instances.len();
            projector.changed = drawn.get(layer as usize) != Some(&(eye, cast.len()));
            if projector.changed {
                drawn.truncate(layer as usize);
                drawn.push((eye, cast.len()));
                let area = URect { min: UVec2::ONE, max: UVec2::splat(SHADOW_SIDE - 1) };
                let (shelf, still) = (Shelf::Silhouettes, Some(projector.draws.clone()));
                plan.jobs.push(MapJob {
                    shelf,
                    layer,
                    eye,
                    area,
                    restore: false,
                    still,
                    keep: None,
                    moving: 0..0,
                });
            }
            layer += 1;
        }
        list.shadows.projector = Some(projector);
    }
}

/// The lens and the place from which a light sees the casters that matter most to a view.
fn aim(beam: &Beam, eye: &Eye, cast: &[(u32, Vec4)]) -> Option<(View, Affine3A)> {
    let (position, range, viewer) =
        (beam.reach.xyz(), beam.reach.w, eye.world_from_view.w_axis.xyz());
    let facing = |position: Vec3, forward: Vec3| {
        let (right, up) = (-forward).any_orthonormal_pair();
        Affine3A::from_cols(right.into(), up.into(), (-forward).into(), position.into())
    };
    let perspective =
        |fov: f32| View::perspective(fov.clamp(1e-3, WIDEST)).with_range(near(range), range);
    let spheres = || cast.iter().map(|&(_, sphere)| sphere);
    let distance = |sphere: &Vec4| sphere.xyz().distance(viewer) + sphere.w;
    let nearest = spheres().map(|sphere| distance(&sphere)).reduce(f32::min)?;
    if beam.kind == LightKind::Spot {
        return Some((perspective(beam.cone.abs() * SLACK), facing(position, beam.direction)));
    }

    let fitted = || spheres().filter(|sphere| distance(sphere) <= NEIGHBOURS * nearest);
    let bounds = |spheres: &mut dyn Iterator<Item = Vec4>, into: Affine3A| {
        spheres.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(low, high), sphere| {
            let center = into.transform_point3(sphere.xyz());
            (low.min(center - sphere.w), high.max(center + sphere.w))
        })
    };
    if beam.kind == LightKind::Point {
        let (low, high) = bounds(&mut fitted(), Affine3A::IDENTITY);
        let forward = ((low + high) / 2.0 - position).normalize_or(Vec3::NEG_Y);
        let angles = fitted().map(|sphere| {
            let (toward, gap) = (sphere.xyz() - position).normalize_and_length();
            ops::acos(toward.dot(forward).clamp(-1.0, 1.0)) + ops::asin((sphere.w / gap).min(1.0))
        });
        let fov = rounded_up(2.0 * angles.fold(0.0, f32::max) * SLACK, 2.0 * RUNGS);
        return Some((perspective(fov), facing(position, forward)));
    }

    let turned = facing(Vec3::ZERO, beam.direction);
    let (low, high) = bounds(&mut fitted(), turned.inverse());
    let side = rounded_up((high - low).xy().max_element() * SLACK, RUNGS);
    let texel = side / SHADOW_SIDE as f32;
    let center = ((low + high).xy() / 2.0).map(|at| ops::round(at / texel) * texel);
    // From before the first caster, to beyond all that the view can see.
    let start = bounds(&mut spheres(), turned.inverse()).1.z + side;
    let position = turned.transform_point3(center.extend(start));
    let far = rounded_up(position.distance(viewer) + eye.far.min(1e3 * side), 1.0);
    Some((View::orthographic(side).with_range(0.0, far), facing(position, beam.direction)))
}
