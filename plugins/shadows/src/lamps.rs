//! The maps of point and spot lights.

use alloc::vec::Vec;

use bevy::ecs::entity::EntityHashMap;
use bevy::math::ops;
use bevy::prelude::*;
use chrysalis_core::float::sqrt;
use chrysalis_render::{
    DrawList, Eye, Frustum, LampMaps, LightKind, Look, ShadowPlan, Shelf, ShelfSize,
};

use crate::Shadows;
use crate::casters::{Casters, Scene};
use crate::lens::{WIDEST, near};
use crate::map::{Map, Window, fitted};
use crate::sources::{Beam, Sources};

/// Texels at each edge of a map that only the filter, and the offset against acne, reach.
const MARGIN: f32 = 4.0;

/// A light with maps is taken to be this much nearer, so that two do not keep taking turns.
const INCUMBENCY: f32 = 0.8;

/// For each face of a cube, as the shader has them: right, up and forward.
const FACES: [[Vec3; 3]; 6] = [
    [Vec3::Y, Vec3::Z, Vec3::X],
    [Vec3::Y, Vec3::Z, Vec3::NEG_X],
    [Vec3::Z, Vec3::X, Vec3::Y],
    [Vec3::Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::X, Vec3::Y, Vec3::Z],
    [Vec3::X, Vec3::Y, Vec3::NEG_Z],
];

#[derive(Resource, Default)]
pub(crate) struct Lamps {
    /// By layer: the light that has it, and its map.
    layers: Vec<Option<(Entity, Map)>>,
    /// What the views that use maps can see.
    frusta: Vec<Frustum>,
    /// How little each source matters, and its index.
    ranking: Vec<(bool, f32, usize)>,
    former: EntityHashMap<LampMaps>,
}

fn is_cube(beam: &Beam) -> bool {
    beam.kind == LightKind::Point || beam.cone.abs() > WIDEST
}

fn faces(beam: &Beam) -> usize {
    if is_cube(beam) { FACES.len() } else { 1 }
}

/// Chooses the lights that get maps, and their layers, before the renderer notes the lights.
pub(crate) fn assign(
    mut lamps: ResMut<Lamps>,
    mut plan: ResMut<ShadowPlan>,
    sources: Res<Sources>,
    settings: Res<Shadows>,
    views: Query<&DrawList>,
) {
    let Lamps { layers, frusta, ranking, former } = &mut *lamps;
    let eyes = || views.iter().filter_map(|list| list.eye).filter(|eye| eye.look == Look::Native);
    frusta.clear();
    frusta.extend(eyes().map(|eye| {
        // Without a far plane, a large model is seen beyond the distance at which models are culled.
        let endless = eye.clip_from_view.z_axis.z == 0.0;
        Eye { far: if endless { f32::MAX } else { eye.far }, ..eye }.frustum()
    }));
    core::mem::swap(former, &mut plan.lamps);
    plan.lamps.clear();

    ranking.clear();
    for (index, source) in
        sources.all.iter().enumerate().filter(|(_, it)| it.beam.kind != LightKind::Directional)
    {
        let (reach, held) = (source.beam.reach, former.contains_key(&source.entity));
        let unseen = !frusta.iter().any(|frustum| frustum.touches(reach));
        let distances = eyes().map(|eye| eye.world_from_view.w_axis.xyz().distance(reach.xyz()));
        let nearest = distances.fold(f32::MAX, f32::min) * if held { INCUMBENCY } else { 1.0 };
        if held || !frusta.is_empty() {
            ranking.push((unseen, nearest, index));
        }
    }
    let most = settings.max_lights.min(plan.limit.layers as usize / FACES.len());
    if ranking.len() > most {
        ranking
            .sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        ranking.truncate(most);
    }

    let chosen = || ranking.iter().map(|&(.., index)| &sources.all[index]);
    let side = fitted(settings.map_size, chosen().map(|it| faces(&it.beam)).sum(), plan.limit);
    let maps_at = |beam: &Beam, layer| {
        let tangent = if is_cube(beam) { 1.0 } else { ops::tan(beam.cone.abs() / 2.0).max(1e-3) };
        LampMaps { layer, cube: is_cube(beam), zoom: (1.0 - 2.0 * MARGIN / side as f32) / tangent }
    };
    for source in chosen() {
        let kept = former.get(&source.entity).filter(|maps| maps.cube == is_cube(&source.beam));
        plan.lamps.extend(kept.map(|maps| (source.entity, maps_at(&source.beam, maps.layer))));
    }
    layers
        .iter_mut()
        .for_each(|layer| _ = layer.take_if(|(light, _)| !plan.lamps.contains_key(light)));
    for source in chosen() {
        if plan.lamps.contains_key(&source.entity) {
            continue;
        }
        let count = faces(&source.beam);
        let is_free = |first: &usize| layers.iter().skip(*first).take(count).all(Option::is_none);
        let Some(first) = (0..=plan.limit.layers as usize - count).find(is_free) else { continue };
        layers.resize(layers.len().max(first + count), None);
        layers[first..first + count].fill(Some((source.entity, Map::default())));
        plan.lamps.insert(source.entity, maps_at(&source.beam, first as u32));
    }

    if plan.lamps.is_empty() {
        layers.clear();
    }
    let size = ShelfSize { side, layers: layers.len() as u32 };
    if core::mem::replace(&mut plan.shelves[Shelf::Lamps as usize], size) != size || sources.afresh
    {
        layers.iter_mut().flatten().for_each(|(_, map)| *map = Map::default());
    }
}

/// Brings up to date the maps whose part of the world is in view.
pub(crate) fn update(
    mut lamps: ResMut<Lamps>,
    mut plan: ResMut<ShadowPlan>,
    (sources, casters, scene): (Res<Sources>, Res<Casters>, Scene),
) {
    let Lamps { layers, frusta, .. } = &mut *lamps;
    let side = plan.shelves[Shelf::Lamps as usize].side;
    for source in &sources.all {
        let Some(&LampMaps { layer, cube, zoom }) = plan.lamps.get(&source.entity) else {
            continue;
        };
        let Beam { reach, direction, .. } = source.beam;
        let (right, up) = direction.normalize_or(Vec3::Z).any_orthonormal_pair();
        let clip_from_view =
            Mat4::from_cols(Vec4::X * zoom, Vec4::Y * zoom, Vec4::NEG_W, Vec4::Z * near(reach.w));
        // A sphere around the cone that holds a face's corners.
        let cos = 1.0 / sqrt(1.0 + 2.0 / (zoom * zoom));
        let (along, radius) =
            if cos * cos < 0.5 { (cos, sqrt(1.0 - cos * cos)) } else { (0.5 / cos, 0.5 / cos) };

        let one = [[right, up, direction]];
        for (layer, &axes) in (layer..).zip(if cube { &FACES[..] } else { &one }) {
            let Some((_, map)) = &mut layers[layer as usize] else { continue };
            let window = Window {
                world_from_view: Window::placed(reach.xyz(), axes),
                clip_from_view,
                reach,
            };
            map.follow(&window, &casters, side);
            let lit = (reach.xyz() + axes[2] * (along * reach.w)).extend(radius * reach.w);
            if frusta.iter().any(|frustum| frustum.touches(lit) && frustum.touches(reach)) {
                map.update(
                    (&window, source.restless),
                    (Shelf::Lamps, layer),
                    (&casters, &scene),
                    &mut plan,
                );
            }
        }
    }
}
