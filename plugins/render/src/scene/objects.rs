//! Every model that can be drawn, in parallel arrays.

use alloc::vec::Vec;

use bevy::math::Affine3A;
use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use chrysalis_mesh::{Appearance, Appearances};

use super::lights::{Lights, MAX_LIGHTS};
use super::palette::Deformation;
use super::table::Table;
use super::variant::Variant;
use crate::frustum::{Frustum, transform_sphere};

/// What a backend needs to draw one object.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct ObjectRecord {
    /// The top three rows of its transform.
    pub rows: [[f32; 4]; 3],
    /// Its point and spot lights, the most important first, each as its index plus 1; then zeros.
    pub lights: [u16; MAX_LIGHTS],
    /// Where its morph keys start in the palette, and where its bones do.
    pub palette: [u32; 2],
    /// Any of the constants below.
    pub flags: u32,
    padding: u32,
}

impl ObjectRecord {
    /// It has `ReceiveShadows`.
    pub const RECEIVES: u32 = 1;
    /// It has `Billboards`.
    pub const BILLBOARDS: u32 = 2;
    /// It has `CastShadows`.
    pub const CASTS: u32 = 4;

    fn transform(&self) -> Affine3A {
        let [x, y, z] = self.rows;
        Affine3A::from_mat4(Mat4::from_cols_array_2d(&[x, y, z, [0.0, 0.0, 0.0, 1.0]]).transpose())
    }
}

/// What culling reads, kept apart so that it streams through little memory.
#[derive(Clone, Copy)]
struct Bound {
    sphere: Vec4,
    /// Its appearance and [`Variant`]. Objects of one batch share their draws.
    batch: u32,
    /// Zero while it is hidden.
    layers: u32,
    never_culled: bool,
    /// Whether the sphere is that of a pose, and not that of the mesh.
    posed: bool,
    /// The revision of the lights that its record's lights were chosen from.
    lit: u32,
}

/// What an entity has besides a model and a transform.
pub(super) struct Extras<'a> {
    pub(super) deformation: Option<&'a Deformation>,
    /// The sphere of its billboards.
    pub(super) billboards: Option<Vec4>,
    pub(super) flags: u32,
}

#[derive(Clone, Copy)]
struct Owner {
    entity: Entity,
    serial: u32,
}

const NO_SLOT: u32 = u32::MAX;
const FIRST_LAYER: u32 = 1;

/// The objects. Those that have ever moved are kept at the front, so that a frame's changes are
/// close together and the rest is never sent to the GPU again.
#[derive(Resource, Default)]
pub struct Objects {
    records: Table<ObjectRecord>,
    bounds: Vec<Bound>,
    owners: Vec<Owner>,
    /// By entity index.
    slots: Vec<u32>,
    movers: usize,
    grown: bool,
    /// By batch, a bit for each set of flags that an object of it has had.
    kinds: Vec<u8>,
    kind_count: usize,
    touched_casters: Vec<(Entity, bool)>,
    refiltered: bool,
}

impl Objects {
    /// By slot.
    pub fn records(&self) -> &Table<ObjectRecord> {
        &self.records
    }

    /// A centre and a radius in world space that hold an object.
    #[inline]
    pub fn sphere(&self, slot: u32) -> Vec4 {
        self.bounds[slot as usize].sphere
    }

    /// Equal for objects that can share their draws.
    pub fn batch(&self, slot: u32) -> usize {
        self.bounds[slot as usize].batch as usize
    }

    /// Its slot in `Appearances`.
    pub fn appearance(&self, slot: u32) -> usize {
        self.batch(slot) / Variant::COUNT
    }

    /// The entity of an object.
    pub fn entity(&self, slot: u32) -> Entity {
        self.owners[slot as usize].entity
    }

    /// The object of an entity. Slots change from frame to frame.
    pub fn slot(&self, entity: Entity) -> Option<u32> {
        self.slot_of(entity).map(|slot| slot as u32)
    }

    /// Whether it casts shadows, and is not hidden.
    pub fn casts(&self, slot: u32) -> bool {
        self.flags(slot) & ObjectRecord::CASTS != 0 && self.is_shown(slot)
    }

    /// Whether it is not hidden.
    pub fn is_shown(&self, slot: u32) -> bool {
        self.bounds[slot as usize].layers != 0
    }

    /// Whether a pose decides its shape.
    pub fn is_deformed(&self, slot: u32) -> bool {
        let Variant { skinned, morphed, .. } = Variant::of_batch(self.batch(slot), 0);
        skinned || morphed
    }

    /// The entities that cast, or did, and may have changed in this frame. With each, whether its
    /// shape did in a way that its record does not show.
    pub fn touched_casters(&self) -> &[(Entity, bool)] {
        &self.touched_casters
    }

    /// Whether any object may have been hidden or shown in this frame.
    pub fn were_refiltered(&self) -> bool {
        self.refiltered
    }

    pub(crate) fn flags(&self, slot: u32) -> u32 {
        self.records[slot as usize].flags
    }

    /// Each batch with each set of flags that there has been, in view or not.
    #[cfg(feature = "backend")]
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (usize, u32)> {
        let batches = self.kinds.iter().enumerate().filter(|(_, seen)| **seen != 0);
        batches.flat_map(|(batch, seen)| {
            (0..u8::BITS)
                .filter(move |flags| seen >> flags & 1 != 0)
                .map(move |flags| (batch, flags))
        })
    }

    /// The length of [`kinds`](Self::kinds).
    #[cfg(feature = "backend")]
    pub(crate) fn kind_count(&self) -> usize {
        self.kind_count
    }

    pub(crate) fn position(&self, slot: u32) -> Vec3 {
        Vec3::from(self.records[slot as usize].rows.map(|row| row[3]))
    }

    /// Rises in the order in which models were spawned.
    pub(crate) fn serial(&self, slot: u32) -> u32 {
        self.owners[slot as usize].serial
    }

    /// Lists the slots in view, and counts the others, leaving out the hidden.
    pub(crate) fn cull(&self, frustum: &Frustum, layers: u32, visible: &mut Vec<u32>) -> usize {
        visible.clear();
        visible.reserve(self.bounds.len());
        let mut culled = 0;
        for (slot, bound) in self.bounds.iter().enumerate() {
            if bound.layers & layers != 0 {
                match bound.never_culled || frustum.touches(bound.sphere) {
                    true => visible.push(slot as u32),
                    false => culled += 1,
                }
            }
        }
        culled
    }

    /// Chooses lights again for those of these slots whose choice is older than the lights.
    pub(crate) fn relight(&mut self, slots: &[u32], lights: &Lights) {
        for slot in slots.iter().map(|&slot| slot as usize) {
            let bound = &mut self.bounds[slot];
            let chosen_at = core::mem::replace(&mut bound.lit, lights.revision());
            if chosen_at != lights.revision()
                && lights.may_differ(chosen_at, bound.sphere, &self.records[slot].lights)
            {
                let lights = lights.choose(bound.sphere);
                self.records.set(slot, ObjectRecord { lights, ..self.records[slot] });
            }
        }
    }

    pub(super) fn begin_frame(&mut self) {
        self.records.forget_changes();
        (self.grown, self.refiltered) = (false, false);
        self.touched_casters.clear();
    }

    pub(super) fn has_grown(&self) -> bool {
        self.grown
    }

    pub(super) fn place(
        &mut self,
        (entity, serial): (Entity, u32),
        (index, appearance): (usize, &Appearance),
        transform: &Affine3A,
        Extras { deformation, billboards, flags }: Extras,
        lights: &Lights,
    ) {
        let matrix = Mat4::from(*transform).transpose();
        let rows = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Into::into);
        let slot = match self.slot_of(entity) {
            None => self.append(entity, serial),
            Some(slot) if slot >= self.movers && self.records[slot].rows != rows => {
                self.swap(slot, self.movers);
                self.movers += 1;
                self.movers - 1
            }
            Some(slot) => slot,
        };
        let &Deformation { start, morphs, bones, sphere: posed, written, .. } =
            deformation.unwrap_or(&Deformation::NONE);
        let mirrored = billboards.is_none() && transform.matrix3.determinant() < 0.0;
        let batch =
            Variant { skinned: bones > 0, morphed: morphs > 0, mirrored, ..default() }.batch(index);
        let bound = &mut self.bounds[slot];
        bound.sphere = billboards
            .unwrap_or_else(|| transform_sphere(transform, posed.unwrap_or(sphere_of(appearance))));
        bound.batch = batch as u32;
        (bound.posed, bound.lit) = (posed.or(billboards).is_some(), lights.revision());
        if (flags | self.records.get(slot).map_or(0, |former| former.flags)) & ObjectRecord::CASTS
            != 0
        {
            self.touched_casters.push((entity, written));
        }
        let (lights, palette) =
            (lights.choose(bound.sphere), [start as u32, (start + morphs) as u32]);
        self.records.set(slot, ObjectRecord { rows, lights, palette, flags, padding: 0 });

        self.kinds.resize(self.kinds.len().max(batch + 1), 0);
        self.kind_count += usize::from(self.kinds[batch] >> flags & 1 == 0);
        self.kinds[batch] |= 1 << flags;
    }

    /// Notes that an entity's shadow may have changed, if it casts one.
    fn reshape(&mut self, entity: Entity) {
        if self.slot(entity).is_some_and(|slot| self.flags(slot) & ObjectRecord::CASTS != 0) {
            self.touched_casters.push((entity, true));
        }
    }

    pub(super) fn remove(&mut self, entity: Entity) {
        let Some(mut slot) = self.slot_of(entity) else { return };
        self.reshape(entity);
        if slot < self.movers {
            self.movers -= 1;
            self.swap(slot, self.movers);
            slot = self.movers;
        }
        let last = self.bounds.len() - 1;
        self.swap(slot, last);
        self.records.truncate(last);
        self.bounds.truncate(last);
        self.owners.truncate(last);
        self.slots[entity.index_u32() as usize] = NO_SLOT;
    }

    /// Follows the meshes whose bounds have changed.
    pub(super) fn refit(&mut self, appearances: &Appearances, lights: &Lights) {
        let all = self.bounds.iter_mut().zip(self.records.iter()).zip(&self.owners);
        for ((bound, record), owner) in all.filter(|((bound, _), _)| !bound.posed) {
            let appearance = appearances.at(bound.batch as usize / Variant::COUNT);
            if let Some(appearance) = appearance.filter(|it| it.has_new_bounds()) {
                let sphere = transform_sphere(&record.transform(), sphere_of(appearance));
                if core::mem::replace(&mut bound.sphere, sphere) != sphere {
                    bound.lit = lights.revision().wrapping_sub(2);
                    if record.flags & ObjectRecord::CASTS != 0 {
                        self.touched_casters.push((owner.entity, false));
                    }
                }
            }
        }
    }

    pub(super) fn clear_filters(&mut self) {
        self.refiltered = true;
        for bound in &mut self.bounds {
            (bound.layers, bound.never_culled) = (FIRST_LAYER, false);
        }
    }

    pub(super) fn set_layers(&mut self, entity: Entity, layers: u32) {
        if let Some(slot) = self.slot_of(entity) {
            self.bounds[slot].layers = layers;
        }
    }

    pub(super) fn never_cull(&mut self, entity: Entity) {
        if let Some(slot) = self.slot_of(entity) {
            self.bounds[slot].never_culled = true;
        }
    }

    fn slot_of(&self, entity: Entity) -> Option<usize> {
        let slot = *self.slots.get(entity.index_u32() as usize)? as usize;
        (self.owners.get(slot)?.entity == entity).then_some(slot)
    }

    fn append(&mut self, entity: Entity, serial: u32) -> usize {
        let (slot, index) = (self.bounds.len(), entity.index_u32() as usize);
        if self.slots.len() <= index {
            self.slots.resize(index + 1, NO_SLOT);
        }
        self.slots[index] = slot as u32;
        self.owners.push(Owner { entity, serial });
        self.bounds.push(Bound {
            sphere: Vec4::ZERO,
            batch: 0,
            layers: FIRST_LAYER,
            never_culled: false,
            posed: false,
            lit: 0,
        });
        self.grown = true;
        slot
    }

    fn swap(&mut self, a: usize, b: usize) {
        let (record_a, record_b) = (self.records[a], self.records[b]);
        self.records.set(a, record_b);
        self.records.set(b, record_a);
        self.bounds.swap(a, b);
        self.owners.swap(a, b);
        for slot in [a, b] {
            self.slots[self.owners[slot].entity.index_u32() as usize] = slot as u32;
        }
    }
}

fn sphere_of(appearance: &Appearance) -> Vec4 {
    appearance.bounds().center.extend(appearance.bounds().radius)
}
