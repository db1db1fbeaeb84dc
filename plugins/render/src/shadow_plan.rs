//! What a backend has to do for shadows in this frame. The shadow plugin writes it.

use alloc::vec::Vec;
use core::ops::Range;

use bevy::ecs::entity::EntityHashMap;
use bevy::math::Affine3A;
use bevy::prelude::*;
use chrysalis_material::Materials;
use chrysalis_mesh::Appearances;

use crate::draw::casts;
use crate::{Draw, Eye, Look, Objects, View};

/// The most maps of one directional light in one view.
pub const MAX_CASCADES: usize = 4;

/// Maps of one size are the layers of one texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    /// Of point and spot lights.
    Lamps,
    /// Of directional lights.
    Suns,
    /// Of the PSP look, one for each view.
    Silhouettes,
}

/// The size of a [`Shelf`]. When it changes, its maps are lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShelfSize {
    /// Of each map, in texels.
    pub side: u32,
    /// The number of maps.
    pub layers: u32,
}

/// Brings part of a map up to date.
#[derive(Clone)]
pub struct MapJob {
    /// Where the map is.
    pub shelf: Shelf,
    /// Its place there.
    pub layer: u32,
    /// What it sees.
    pub eye: Eye,
    /// Nothing outside these texels is drawn.
    pub area: URect,
    /// Whether the area is first restored from the map's copy.
    pub restore: bool,
    /// If there is a range, the area is first cleared and filled by these draws.
    pub still: Option<Range<usize>>,
    /// The texels that then go into the copy.
    pub keep: Option<URect>,
    /// The draws that then go over it.
    pub moving: Range<usize>,
}

/// The maps of a point or spot light.
#[derive(Clone, Copy, PartialEq)]
pub struct LampMaps {
    /// The first of them.
    pub layer: u32,
    /// Whether there are six, in the order +X, -X, +Y, -Y, +Z, -Z.
    pub cube: bool,
    /// From the tangent of an angle to the axis, to clip space.
    pub zoom: f32,
}

/// One map of a directional light. Its axes are the orthonormal pair of the light's direction.
#[derive(Clone, Copy, Default)]
pub struct Cascade {
    /// The depth in the view up to which it is used.
    pub end: f32,
    /// Its middle, along the two axes.
    pub center: Vec2,
    /// Its side in the world.
    pub side: f32,
    /// Its place on the shelf.
    pub layer: u32,
}

/// The maps of a directional light in one view.
#[derive(Clone, Copy)]
pub struct SunMaps {
    /// The light.
    pub light: Entity,
    /// The middle of the depths that they hold, along its direction, and their range.
    pub depths: (f32, f32),
    /// Nearest first. Those that are left over have no side.
    pub cascades: [Cascade; MAX_CASCADES],
}

/// Throws the casters' silhouettes over the receivers, as the PSP does.
pub struct Projector {
    /// Its lens.
    pub view: View,
    /// Where it is.
    pub transform: Affine3A,
    /// Its texture, on the shelf.
    pub layer: u32,
    /// Whether the texture differs from the last frame's.
    pub changed: bool,
    /// The draws that fill it.
    pub draws: Range<usize>,
    /// Their instances, which do not receive.
    pub casters: Range<usize>,
}

impl Projector {
    /// What it sees.
    pub fn eye(&self) -> Eye {
        let clip_from_view = self.view.clip_from_view(1.0);
        let far = self.view.far;
        Eye {
            world_from_view: self.transform.into(),
            clip_from_view,
            far,
            layers: u32::MAX,
            look: Look::Psp,
        }
    }

    /// From the world to its texture. `x` and `y` are to be divided by `w`, and `y` grows downward.
    pub fn texture_from_world(&self) -> Mat4 {
        let halve =
            Mat4::from_cols(Vec4::X / 2.0, Vec4::Y / -2.0, Vec4::Z, vec4(0.5, 0.5, 0.0, 1.0));
        halve * self.view.clip_from_view(1.0) * Mat4::from(self.transform.inverse())
    }
}

/// The shadows that depend on a view.
#[derive(Default)]
pub struct ViewShadows {
    /// Unless it has the PSP look.
    pub suns: Vec<SunMaps>,
    /// It is drawn only in the PSP look.
    pub projector: Option<Projector>,
}

/// The frame's work, and where its results lie.
#[derive(Resource)]
pub struct ShadowPlan {
    /// Whether any light casts.
    pub active: bool,
    /// Whether a point or spot light does, and whether a directional one does.
    pub kinds: [bool; 2],
    /// Multiplies what is in shadow.
    pub color: Vec3,
    /// By [`Shelf`].
    pub shelves: [ShelfSize; 3],
    /// By light.
    pub lamps: EntityHashMap<LampMaps>,
    /// A caster that touches one of these spheres has to be posed, seen or not.
    pub reaches: Vec<Vec4>,
    /// In any order.
    pub jobs: Vec<MapJob>,
    /// Each is the first pass of the material that casts.
    pub draws: Vec<Draw>,
    /// Slots in [`Objects`].
    pub instances: Vec<u32>,
    /// The largest shelf that the device has. The backend sets it.
    pub limit: ShelfSize,
    /// Set by a backend that no longer has the maps.
    pub lost: bool,
}

impl Default for ShadowPlan {
    fn default() -> Self {
        Self {
            active: false,
            kinds: [false; 2],
            color: Vec3::ONE,
            shelves: default(),
            lamps: default(),
            reaches: Vec::new(),
            jobs: Vec::new(),
            draws: Vec::new(),
            instances: Vec::new(),
            limit: ShelfSize { side: 2048, layers: 256 },
            lost: false,
        }
    }
}

impl ShadowPlan {
    /// Adds the draws that cast the shadows of some objects, and gives their range.
    pub fn cast(
        &mut self,
        slots: impl Iterator<Item = u32>,
        look: Look,
        (objects, appearances, materials): (&Objects, &Appearances, &Materials),
    ) -> Range<usize> {
        let (first_draw, mut start) = (self.draws.len(), self.instances.len());
        self.instances.extend(slots);
        let own = &mut self.instances[start..];
        own.sort_unstable_by_key(|&slot| (objects.batch(slot), slot));
        for run in own.chunk_by(|&a, &b| objects.batch(a) == objects.batch(b)) {
            let instances = start as u32..(start + run.len()) as u32;
            start += run.len();
            self.draws.extend(casts(
                objects.batch(run[0]),
                instances,
                look,
                (appearances, materials),
            ));
        }
        first_draw..self.draws.len()
    }

    /// Whether an object is among the casters of a projector.
    pub(crate) fn projects(&self, projector: &Projector, slot: u32, objects: &Objects) -> bool {
        let key = |&slot: &u32| (objects.batch(slot), slot);
        self.instances[projector.casters.clone()].binary_search_by_key(&key(&slot), key).is_ok()
    }
}
