//! The maps of directional lights.
//!
//! A map's side comes from a fixed ladder, and its middle lies on a coarse grid of whole texels. So
//! texels keep their place in the world as a view moves and turns, and a map seldom has to move.

use alloc::vec::Vec;

use bevy::math::ops;
use bevy::prelude::*;
use chrysalis_render::{
    Cascade, DrawList, Eye, LightKind, Lights, Look, MAX_CASCADES, ObjectRecord, Objects,
    ShadowPlan, Shelf, ShelfSize, SunMaps,
};

use crate::Shadows;
use crate::casters::{Casters, Scene};
use crate::lens::rounded_up;
use crate::map::{Map, Window, fitted};
use crate::sources::Sources;

/// Each cascade reaches this many times as far as the one before.
const RATIO: f32 = 4.0;
/// The shader blends into the next cascade from this share of one's end.
const UNBLENDED: f32 = 0.8;
/// A middle lies on a grid of this many cells to a side.
const CELLS: f32 = 8.0;
/// A side over the width that it has to hold: half a cell each way, and a little for the filter.
const SLACK: f32 = 1.0 / (1.0 - 1.0 / CELLS) + 0.03;
/// No cascade ends within this many times the near plane. Little is ever that close.
const CLOSEST: f32 = 20.0;

fn snapped(at: f32, side: f32) -> f32 {
    ops::round(at / side * CELLS) * (side / CELLS)
}

/// A square across the light.
#[derive(Clone, Copy, PartialEq)]
struct Square {
    center: Vec2,
    side: f32,
}

impl Square {
    fn around(center: Vec2, width: f32, rungs: f32) -> Self {
        let side = rounded_up(width * SLACK, rungs);
        Self { center: center.map(|at| snapped(at, side)), side }
    }
}

/// A light's axes, and the casters' bounds along them.
struct Sun {
    axes: [Vec3; 3],
    /// Holds every caster that matters.
    all: Square,
    depths: (f32, f32),
}

impl Sun {
    /// It leaves out casters that cannot shade what the view sees. One that has fallen out of the
    /// world would take all the precision of the depths.
    fn new(direction: Vec3, casters: &Casters, eye: &Eye) -> Option<Self> {
        let (right, up) = direction.any_orthonormal_pair();
        let into = Mat3A::from_cols(right.into(), up.into(), direction.into()).transpose();
        let viewer = into * Vec3A::from_vec4(eye.world_from_view.w_axis);
        let width = corner(eye) * if is_perspective(eye) { eye.far } else { 1.0 };
        let reach = eye.world_from_view.transform_vector3(vec3(width, 0.0, eye.far)).length();
        let reach = if reach.is_nan() { f32::INFINITY } else { reach };
        let (mut low, mut high) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
        for sphere in casters.all.iter().map(|caster| caster.extent().sphere) {
            let center = into * Vec3A::from_vec4(sphere);
            let offset = center - viewer;
            if offset.with_z(offset.z.max(0.0)).length() - sphere.w <= reach {
                (low, high) = (low.min(center - sphere.w), high.max(center + sphere.w));
            }
        }
        let (middle, size) = ((low + high) / 2.0, high - low);
        let depth = rounded_up(size.max_element() * SLACK, 1.0);
        low.cmple(high).all().then(|| Self {
            axes: [right, up, direction],
            all: Square::around(middle.xy(), size.xy().max_element(), 1.0),
            depths: (snapped(middle.z, depth), depth),
        })
    }

    fn window(&self, Square { center, side }: Square) -> Window {
        let ([right, up, forward], half, (middle, depth)) = (self.axes, side / 2.0, self.depths);
        let position = right * center.x + up * center.y + forward * middle;
        Window {
            world_from_view: Window::placed(position, self.axes),
            clip_from_view: Mat4::orthographic_rh(
                -half,
                half,
                -half,
                half,
                depth / 2.0,
                -depth / 2.0,
            ),
            reach: Vec4::ZERO.with_w(f32::INFINITY),
        }
    }

    /// The squares that cover what a view sees between two depths, each with the depth up to which
    /// it is used. All but the last are the nearest steps of a fixed ladder, so that how far one can
    /// see makes no difference nearby.
    fn cascades(
        &self,
        eye: &Eye,
        (nearest, farthest): (f32, f32),
    ) -> impl Iterator<Item = (f32, Square)> {
        let (clip, position, forward) =
            (eye.clip_from_view, eye.world_from_view.w_axis.xyz(), forward(eye));
        let (perspective, corner) = (is_perspective(eye), corner(eye));
        let around = move |depth: f32, radius: f32| {
            let center = position + forward * depth;
            Square::around(
                vec2(self.axes[0].dot(center), self.axes[1].dot(center)),
                2.0 * radius,
                4.0,
            )
        };
        // The least sphere around all that is seen up to a depth. Turning the view leaves its size.
        let up_to = move |end: f32| match corner < 1.0 {
            true => {
                around(end * (1.0 + corner * corner) / 2.0, end * (1.0 + corner * corner) / 2.0)
            }
            false => around(end, end * corner),
        };
        let top = rounded_up(farthest / UNBLENDED, 1.0 / ops::log2(RATIO));
        let range = rounded_up(farthest - nearest, 1.0);
        let widest = match perspective {
            true => up_to(top),
            false => {
                let sides = corner * eye.world_from_view.x_axis.length();
                around(
                    (nearest + farthest) / 2.0,
                    rounded_up(vec2(sides, range / 2.0).length(), 1.0),
                )
            }
        };
        let is_finer = |square: &Square| square.side <= self.all.side / 2.0;
        let last = (f32::MAX, Some(widest).filter(is_finer).unwrap_or(self.all));
        let closest = nearest.max(CLOSEST * clip.w_axis.z / (1.0 + clip.z_axis.z));
        let first = perspective.then(|| rounded_up(closest, 1.0 / ops::log2(RATIO)));
        core::iter::successors(first, |end| Some(end * RATIO))
            .map(move |end| (end, up_to(end)))
            .take_while(move |(end, square)| *end < top && is_finer(square))
            .take(MAX_CASCADES - 1)
            .chain([last])
    }
}

fn is_perspective(eye: &Eye) -> bool {
    eye.clip_from_view.z_axis.w != 0.0
}

/// From a view's axis to its farthest corner; in perspective, at a depth of 1.
fn corner(eye: &Eye) -> f32 {
    let clip = eye.clip_from_view;
    let off_centre = if is_perspective(eye) { clip.z_axis.xy() } else { clip.w_axis.xy() };
    ((1.0 + off_centre.abs()) / vec2(clip.x_axis.x, clip.y_axis.y)).length()
}

fn forward(eye: &Eye) -> Vec3 {
    -eye.world_from_view.z_axis.xyz().normalize_or_zero()
}

/// The depths between which a view sees receivers.
fn receiver_depths(eye: &Eye, visible: &[u32], objects: &Objects) -> Option<(f32, f32)> {
    let (position, forward) = (eye.world_from_view.w_axis.xyz(), forward(eye));
    let receives =
        |slot: &&u32| objects.records()[**slot as usize].flags & ObjectRecord::RECEIVES != 0;
    let spans = visible.iter().filter(receives).map(|&slot| {
        let sphere = objects.sphere(slot);
        let depth = forward.dot(sphere.xyz() - position);
        (depth - sphere.w, depth + sphere.w)
    });
    let (nearest, farthest) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some((nearest, farthest.min(eye.far * eye.world_from_view.z_axis.length())))
}

/// A map that a view needs in this frame.
struct Need {
    light: Entity,
    window: Window,
    restless: bool,
    /// The view, and the places of the light and the cascade there.
    user: (Entity, usize, usize),
}

#[derive(Default)]
pub(crate) struct Suns {
    /// By layer. A map is kept while no view needs it, until another needs its layer.
    layers: Vec<Option<(Entity, Window, Map)>>,
    needs: Vec<Need>,
    taken: Vec<bool>,
}

pub(crate) fn update(
    mut suns: Local<Suns>,
    mut plan: ResMut<ShadowPlan>,
    mut views: Query<(Entity, &mut DrawList)>,
    (sources, casters, scene): (Res<Sources>, Res<Casters>, Scene),
    (settings, lights): (Res<Shadows>, Res<Lights>),
) {
    let Suns { layers, needs, taken } = &mut *suns;
    needs.clear();
    views.iter_mut().for_each(|(_, mut list)| list.shadows.suns.clear());
    let shining = || {
        let directional = sources.all.iter().filter(|it| it.beam.kind == LightKind::Directional);
        directional.filter(|source| lights.directional_entities().contains(&source.entity))
    };
    for source in shining().filter(|_| !casters.all.is_empty()) {
        let (light, restless) = (source.entity, source.restless);
        for (view, mut list) in &mut views {
            let Some(eye) = list.eye.filter(|eye| eye.look == Look::Native) else { continue };
            let Some(depths) = receiver_depths(&eye, list.visible(), &scene.objects) else {
                continue;
            };
            let Some(sun) = Sun::new(source.beam.direction, &casters, &eye) else { continue };
            let mut cascades = [Cascade::default(); MAX_CASCADES];
            for (rank, (end, square)) in sun.cascades(&eye, depths).enumerate() {
                cascades[rank] =
                    Cascade { end, center: square.center, side: square.side, layer: 0 };
                let user = (view, list.shadows.suns.len(), rank);
                needs.push(Need { light, window: sun.window(square), restless, user });
            }
            list.shadows.suns.push(SunMaps { light, depths: sun.depths, cascades });
        }
    }

    if shining().next().is_none() {
        layers.clear();
    }
    let holds = |layer: &Option<(Entity, Window, Map)>, need: &Need| {
        layer
            .as_ref()
            .is_some_and(|(light, window, _)| (*light, window) == (need.light, &need.window))
    };
    taken.clear();
    taken.extend(layers.iter().map(|layer| needs.iter().any(|need| holds(layer, need))));
    for need in needs.iter() {
        if !layers.iter().any(|layer| holds(layer, need)) {
            let free = taken.iter().position(|taken| !taken).unwrap_or(taken.len());
            if free < plan.limit.layers as usize {
                layers.resize(layers.len().max(free + 1), None);
                taken.resize(layers.len(), true);
                (layers[free], taken[free]) =
                    (Some((need.light, need.window, Map::default())), true);
            }
        }
    }

    let side = fitted(settings.directional_map_size, layers.len(), plan.limit);
    let size = ShelfSize { side, layers: layers.len() as u32 };
    let lost =
        core::mem::replace(&mut plan.shelves[Shelf::Suns as usize], size) != size || sources.afresh;
    for (_, window, map) in layers.iter_mut().flatten() {
        match lost {
            true => *map = Map::default(),
            false => map.follow(window, &casters, side),
        }
    }
    for need in needs.iter() {
        let (view, light, rank) = need.user;
        let Ok((_, mut list)) = views.get_mut(view) else { continue };
        let cascade = &mut list.shadows.suns[light].cascades[rank];
        let found = (0..).zip(layers.iter_mut()).find(|(_, layer)| holds(layer, need));
        let Some((layer, Some((.., map)))) = found else {
            cascade.side = 0.0;
            continue;
        };
        cascade.layer = layer;
        map.update(
            (&need.window, need.restless),
            (Shelf::Suns, layer),
            (&casters, &scene),
            &mut plan,
        );
    }
}
