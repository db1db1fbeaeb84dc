//! Which lights are in the GE's four slots.

use alloc::vec::Vec;

use bevy::math::{Affine3A, Vec3, Vec4Swizzles};
use chrysalis_core::psp::MAX_LIGHTS;
use chrysalis_render::{LightRecord, Lights, ObjectRecord};

use crate::ge::command::{self, float, lighting_color};
use crate::ge::{Device, List};

/// The GE's numbers for them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Directional = 0,
    Point = 1,
    Spot = 2,
}

/// A light in view space.
#[derive(Clone, Copy)]
pub struct ViewLight<'a> {
    pub kind: Kind,
    /// For a directional light, the direction toward it.
    pub position: Vec3,
    /// Against the way that it shines.
    pub backward: Vec3,
    pub record: &'a LightRecord,
}

/// A light's registers.
#[derive(Clone, Copy)]
pub struct Packed {
    kind: Kind,
    position: [u32; 3],
    colors: [u32; 2],
    attenuation: [u32; 3],
    backward: [u32; 3],
    cone: u32,
    falloff: u32,
}

impl From<ViewLight<'_>> for Packed {
    fn from(ViewLight { kind, position, backward, record }: ViewLight) -> Self {
        let floats = |vector: Vec3| [float(vector.x), float(vector.y), float(vector.z)];
        Self {
            kind,
            position: floats(position),
            colors: [lighting_color(record.diffuse.xyz()), lighting_color(record.specular.xyz())],
            attenuation: floats(record.attenuation.xyz()),
            backward: floats(backward),
            cone: float(record.diffuse.w),
            falloff: float(record.attenuation.w),
        }
    }
}

/// The directional lights keep the first slots for a whole view. An object's point and spot lights
/// share the rest, and one that the object before had too stays where it is.
pub struct Slots<'a> {
    lights: &'a Lights,
    view_from_world: Affine3A,
    suns: usize,
    /// Of each point and spot light that this view has used, since most are loaded many times.
    packed: &'a mut [Option<Packed>],
    /// As objects name them: 0 is none.
    names: [u16; MAX_LIGHTS],
    kinds: [Kind; MAX_LIGHTS],
    /// The names that the slots were last arranged for, and whether with highlights.
    arranged: Option<(u32, u32, bool)>,
}

impl<'a> Slots<'a> {
    pub fn new(
        list: &mut List<impl Device>,
        lights: &'a Lights,
        view_from_world: Affine3A,
        packed: &'a mut Vec<Option<Packed>>,
    ) -> Self {
        packed.clear();
        packed.resize(lights.local().len(), None);
        let suns = lights.directional().len().min(MAX_LIGHTS);
        let (names, kinds) = Default::default();
        let slots = Self { lights, view_from_world, suns, packed, names, kinds, arranged: None };
        for (slot, record) in lights.directional()[..suns].iter().enumerate() {
            load(list, slot, &slots.sun(record).into());
        }
        slots
    }

    /// The lights of an object.
    pub fn of(&self, object: &ObjectRecord) -> [Option<ViewLight<'a>>; MAX_LIGHTS] {
        core::array::from_fn(|slot| match slot.checked_sub(self.suns) {
            None => Some(self.sun(&self.lights.directional()[slot])),
            Some(rank) => self.local(object.lights[rank]),
        })
    }

    fn sun(&self, record: &'a LightRecord) -> ViewLight<'a> {
        let backward = -self.view_from_world.transform_vector3(record.direction.xyz());
        ViewLight { kind: Kind::Directional, position: backward, backward, record }
    }

    fn local(&self, name: u16) -> Option<ViewLight<'a>> {
        let record = self.lights.local().get(usize::from(name).checked_sub(1)?)?;
        let position = self.view_from_world.transform_point3(record.reach.xyz());
        Some(match record.diffuse.w >= -1.0 {
            true => ViewLight { kind: Kind::Spot, position, ..self.sun(record) },
            false => ViewLight { kind: Kind::Point, position, backward: Vec3::ZERO, record },
        })
    }

    pub fn switch_off(&mut self, list: &mut List<impl Device>) {
        self.arranged = None;
        (0..MAX_LIGHTS as u8).for_each(|slot| list.set(command::LIGHT_ON + slot, 0));
    }

    /// Switches on the lights of an object, and only those.
    #[inline]
    pub fn light(&mut self, list: &mut List<impl Device>, object: &ObjectRecord, highlights: bool) {
        let [a, b, c, d, ..] = object.lights.map(u32::from);
        let key = (a | b << 16, c | d << 16, highlights);
        if self.arranged.replace(key) != Some(key) {
            self.arrange(list, &object.lights[..MAX_LIGHTS - self.suns], highlights);
        }
    }

    /// Sets of slots, and of the object's lights, are a bit for each.
    fn arrange(&mut self, list: &mut List<impl Device>, wanted: &[u16], highlights: bool) {
        let (mut on, mut absent) = ((1_u32 << self.suns) - 1, 0_u32);
        for (rank, &name) in wanted.iter().enumerate().take_while(|(_, name)| **name != 0) {
            match self.names.iter().position(|&held| held == name) {
                Some(slot) => on |= 1 << slot,
                None => absent |= 1 << rank,
            }
        }
        let mut slot = self.suns;
        for (_, &name) in wanted.iter().enumerate().filter(|(rank, _)| absent & 1 << rank != 0) {
            while on & 1 << slot != 0 {
                slot += 1;
            }
            let index = usize::from(name) - 1;
            if let Some(None) = self.packed.get(index) {
                self.packed[index] = self.local(name).map(Packed::from);
            }
            if let Some(Some(light)) = self.packed.get(index) {
                (self.names[slot], self.kinds[slot]) = (name, light.kind);
                on |= 1 << slot;
                load(list, slot, light);
            }
        }
        for slot in 0..MAX_LIGHTS {
            list.set(command::LIGHT_ON + slot as u8, on >> slot & 1);
            if on & 1 << slot != 0 {
                let kind = self.kinds[slot] as u32;
                list.set(command::LIGHT_TYPE + slot as u8, kind << 8 | u32::from(highlights));
            }
        }
    }
}

fn load(list: &mut List<impl Device>, slot: usize, light: &Packed) {
    let slot = slot as u8;
    list.set_run(command::LIGHT_POSITION + 3 * slot, light.position);
    list.set_run(command::LIGHT_COLORS + 3 * slot + 1, light.colors);
    if light.kind != Kind::Directional {
        list.set_run(command::LIGHT_ATTENUATION + 3 * slot, light.attenuation);
    }
    if light.kind == Kind::Spot {
        list.set_run(command::LIGHT_DIRECTION + 3 * slot, light.backward);
        list.set(command::LIGHT_CONE + slot, light.cone);
        list.set(command::LIGHT_FALLOFF + slot, light.falloff);
    }
}
