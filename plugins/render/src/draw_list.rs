//! What one view draws, batched and in order.

use alloc::vec::Vec;

use bevy::math::Vec4Swizzles;
use bevy::prelude::*;
use chrysalis_material::{Materials, Stage};
use chrysalis_mesh::Appearances;

use crate::draw::{Catalog, Draw, draws, flags_in, silhouettes};
use crate::frustum::Frustum;
use crate::scene::{Lights, ObjectRecord, Objects, Variant};
use crate::{Look, ShadowPlan, ViewShadows};

/// Where a view is, and what it sees.
#[derive(Clone, Copy, PartialEq)]
pub struct Eye {
    /// Its transform.
    pub world_from_view: Mat4,
    /// Its projection, with depth 1 at the near plane.
    pub clip_from_view: Mat4,
    /// The farthest distance that it draws.
    pub far: f32,
    /// It sees the objects that share a bit with this.
    pub layers: u32,
    /// Which platform's materials it draws.
    pub look: Look,
}

impl Eye {
    /// What it can see.
    pub fn frustum(&self) -> Frustum {
        Frustum::new(self.clip_from_view, self.world_from_view.inverse(), self.far)
    }
}

/// The draws of a view. Its memory is reused from frame to frame.
#[derive(Component, Default)]
pub struct DrawList {
    /// Set by the backend before [`RendererSystems::Sight`](crate::RendererSystems::Sight). `None`
    /// while the view is not drawn.
    pub eye: Option<Eye>,
    /// Slots in [`Objects`].
    pub instances: Vec<u32>,
    /// Sorted by state.
    pub opaque: Vec<Draw>,
    /// Sorted from back to front.
    pub blended: Vec<Draw>,
    /// The number of objects outside the view.
    pub culled: usize,
    /// Set by the shadow plugin.
    pub shadows: ViewShadows,
    visible: Vec<u32>,
    /// For each batch, where its instances end.
    batch_ends: Vec<u32>,
    by_distance: Vec<(f32, u32, u32)>,
}

impl DrawList {
    /// The objects in view.
    pub fn visible(&self) -> &[u32] {
        &self.visible
    }

    /// Culls and sorts, and chooses lights for the objects in view that need it.
    fn build(
        &mut self,
        eye: &Eye,
        objects: &mut Objects,
        lights: &Lights,
        (catalog, plan): (Catalog, &ShadowPlan),
    ) {
        self.culled = objects.cull(&eye.frustum(), eye.layers, &mut self.visible);
        objects.relight(&self.visible, lights);
        self.group(objects, catalog.0.capacity() * Variant::COUNT);

        self.opaque.clear();
        self.by_distance.clear();
        let (mut start, mask) = (0, flags_in(eye.look, plan));
        let frustum = self
            .shadows
            .projector
            .as_ref()
            .filter(|_| eye.look == Look::Psp)
            .map(|it| it.eye().frustum());
        let projector = self.shadows.projector.take();
        let is_shaded = |slot: u32| {
            objects.flags(slot)
                == ObjectRecord::RECEIVES | (objects.flags(slot) & ObjectRecord::CASTS)
                && frustum.as_ref().is_some_and(|frustum| frustum.touches(objects.sphere(slot)))
                && projector.as_ref().is_some_and(|it| !plan.projects(it, slot, objects))
        };
        for (batch, &end) in self.batch_ends.iter().enumerate() {
            let instances = core::mem::replace(&mut start, end)..end;
            let slots = instances.start as usize..end as usize;
            let Some(&first) = self.instances[slots.clone()].first() else { continue };
            let flags = match mask & ObjectRecord::RECEIVES {
                0 => objects.flags(first),
                _ => self.instances[slots.clone()]
                    .iter()
                    .fold(0, |all, &slot| all | objects.flags(slot)),
            };
            let mut any_blended = false;
            for draw in draws((batch, flags & mask), instances.clone(), eye.look, catalog) {
                match draw.order.0 {
                    Stage::Blended => any_blended = true,
                    _ => self.opaque.push(draw),
                }
            }
            if frustum.is_some() {
                let at = self.instances.len() as u32;
                for slot in slots.clone() {
                    let slot = self.instances[slot];
                    self.instances.extend(is_shaded(slot).then_some(slot));
                }
                let all = silhouettes(batch, at..self.instances.len() as u32, catalog);
                self.opaque.extend(all.filter(|draw| draw.order.0 != Stage::Blended));
            }
            if any_blended {
                self.by_distance.extend(self.instances[slots].iter().map(|&slot| {
                    (distance(eye, objects.position(slot)), objects.serial(slot), slot)
                }));
            }
        }
        self.sort_opaque(objects);
        self.list_blended(objects, (eye.look, mask), catalog, is_shaded);
        self.shadows.projector = projector;
    }

    /// A counting sort of the visible objects by batch.
    fn group(&mut self, objects: &Objects, batches: usize) {
        self.batch_ends.clear();
        self.batch_ends.resize(batches, 0);
        for &slot in &self.visible {
            self.batch_ends[objects.batch(slot)] += 1;
        }
        let mut total = 0;
        for count in &mut self.batch_ends {
            total += core::mem::replace(count, total);
        }
        self.instances.clear();
        self.instances.resize(self.visible.len(), 0);
        for &slot in &self.visible {
            let next = &mut self.batch_ends[objects.batch(slot)];
            self.instances[*next as usize] = slot;
            *next += 1;
        }
    }

    /// Sorts by state, with the pass before all else, which keeps each material's passes in order.
    ///
    /// A draw that writes or checks no depth goes before all those if it was spawned before them,
    /// like a sky box, and otherwise after them, like a decal.
    fn sort_opaque(&mut self, objects: &Objects) {
        let spawned = |draw: &Draw| {
            let slots = &self.instances[draw.instances.start as usize..draw.instances.end as usize];
            (slots.iter().map(|&slot| objects.serial(slot)).min(), draw.submesh)
        };
        let of_stage = |stage| self.opaque.iter().filter(move |draw| draw.order.0 == stage);
        let first_opaque = of_stage(Stage::Ordered)
            .next()
            .and_then(|_| of_stage(Stage::Opaque).map(spawned).min());
        for draw in self.opaque.iter_mut().filter(|draw| draw.order.0 == Stage::Ordered) {
            let own = spawned(draw);
            draw.place = own.0.unwrap_or(0);
            if first_opaque.is_some_and(|first| own < first) {
                draw.order.0 = Stage::Backdrop;
            }
        }
        self.opaque.sort_unstable_by_key(|draw| {
            let Draw {
                mesh, submesh, material, pass, variant, order: (stage, state), place, ..
            } = *draw;
            let by_spawning = if stage == Stage::Opaque { (0, 0) } else { (place, submesh) };
            (
                (draw.silhouette, stage),
                by_spawning,
                pass,
                state,
                variant,
                material,
                mesh,
                submesh,
                draw.instances.start,
            )
        });
    }

    fn list_blended(
        &mut self,
        objects: &Objects,
        (look, mask): (Look, u32),
        catalog: Catalog,
        is_shaded: impl Fn(u32) -> bool,
    ) {
        // The serial breaks ties, so that objects at one distance don't swap from frame to frame.
        self.by_distance.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        self.blended.clear();
        for &(_, _, slot) in &self.by_distance {
            let batch = objects.batch(slot);
            let at = self.instances.len() as u32;
            self.instances.push(slot);
            let shaded = is_shaded(slot).then(|| silhouettes(batch, at..at + 1, catalog));
            let all = draws((batch, objects.flags(slot) & mask), at..at + 1, look, catalog)
                .chain(shaded.into_iter().flatten());
            for draw in all.filter(|draw| draw.order.0 == Stage::Blended) {
                match self.blended.last_mut() {
                    // Instances are drawn in order, so neighbours can share a draw.
                    Some(last)
                        if *last == (Draw { instances: last.instances.start..at, ..draw }) =>
                    {
                        last.instances.end += 1;
                    }
                    _ => self.blended.push(draw),
                }
            }
        }
    }
}

pub(crate) fn build_all(
    mut lists: Query<&mut DrawList>,
    mut objects: ResMut<Objects>,
    lights: Res<Lights>,
    appearances: Res<Appearances>,
    materials: Res<Materials>,
    plan: Res<ShadowPlan>,
) {
    for mut list in &mut lists {
        if let Some(eye) = list.eye {
            list.build(&eye, &mut objects, &lights, ((&appearances, &materials), &plan));
        }
    }
}

/// Grows with the distance from the eye; in an orthographic view, from the eye's plane.
fn distance(eye: &Eye, position: Vec3) -> f32 {
    let offset = position - eye.world_from_view.w_axis.xyz();
    match eye.clip_from_view.z_axis.w == 0.0 {
        true => -offset.dot(eye.world_from_view.z_axis.xyz()),
        false => offset.length_squared(),
    }
}
