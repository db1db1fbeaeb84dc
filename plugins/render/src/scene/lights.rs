//! The lights of a frame, and the choice of an object's lights from them.

use alloc::vec::Vec;

use bevy::math::{Vec4Swizzles, ops};
use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use chrysalis_core::float::sqrt;

use super::filters::Filters;
use super::light_tree::LightTree;
use super::table::Table;
use crate::ShadowPlan;
use crate::light::{Light, LightKind, encoded};

/// An object is lit by this many point and spot lights, and by as many directional ones.
pub(crate) const MAX_LIGHTS: usize = 8;

/// Objects name their lights in 16 bits.
const MAX_LOCAL_LIGHTS: usize = u16::MAX as usize;

/// Below any cosine, so that the cone of a point light holds everything.
const NO_CONE: f32 = -2.0;

/// What a backend needs of one light, in world space.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct LightRecord {
    /// Position and range.
    pub reach: Vec4,
    /// The diffuse colour, and the cosine of half the cone: below -1 if there is no cone.
    pub diffuse: Vec4,
    /// Constant, linear and quadratic attenuation, and the falloff.
    pub attenuation: Vec4,
    /// The specular colour, and the zoom of its shadow maps: negative for a cube of them.
    pub specular: Vec4,
    /// The direction in which it shines, and 1 more than the layer of its first shadow map, or 0.
    pub direction: Vec4,
}

impl LightRecord {
    /// `None` if it gives no light, or has a number that is not finite.
    pub fn new(light: &Light, transform: &GlobalTransform) -> Option<Self> {
        let (cone, direction) = match light.kind {
            LightKind::Point => (NO_CONE, Vec3::ZERO),
            _ => {
                let forward = -Vec3::from(transform.affine().matrix3.z_axis);
                (ops::cos(light.cone / 2.0), forward.normalize_or_zero())
            }
        };
        let record = Self {
            reach: transform.translation().extend(light.range.min(f32::MAX)),
            diffuse: encoded(light.diffuse).extend(cone),
            attenuation: light.attenuation.extend(light.falloff),
            specular: encoded(light.specular).extend(0.0),
            direction: direction.extend(0.0),
        };
        let numbers: &[f32] = bytemuck::cast_slice(core::slice::from_ref(&record));
        let reaches = light.kind == LightKind::Directional || light.range > 0.0;
        (reaches && numbers.iter().all(|number| number.is_finite())).then_some(record)
    }

    pub(super) fn brightness(&self) -> f32 {
        (self.diffuse.xyz().abs() + self.specular.xyz().abs()).element_sum()
    }

    /// How much it can give to the nearest point of a sphere. Zero if it cannot reach it.
    fn importance(&self, sphere: Vec4) -> f32 {
        let offset = sphere.xyz() - self.reach.xyz();
        let reach = self.reach.w + sphere.w;
        if offset.length_squared() > reach * reach {
            return 0.0;
        }
        let distance = sqrt(offset.length_squared());
        let cos = self.diffuse.w;
        if cos > NO_CONE {
            let along = offset.dot(self.direction.xyz());
            let across = sqrt((distance * distance - along * along).max(0.0));
            let sin = sqrt(1.0 - cos * cos);
            // Behind the light, the nearest point of the cone is its tip.
            let behind = cos * along + sin * across < 0.0;
            let from_cone = cos * across - sin * along;
            if from_cone > 0.0 && (if behind { distance } else { from_cone }) > sphere.w {
                return 0.0;
            }
        }
        importance_at(self.brightness(), self.attenuation.xyz(), distance, sphere.w)
    }
}

/// How much a light gives to the nearest point of a sphere whose centre is at `distance`.
pub(super) fn importance_at(brightness: f32, attenuation: Vec3, distance: f32, radius: f32) -> f32 {
    let gap = (distance - radius).max(0.0);
    // Among lights that would otherwise tie, the nearer one wins.
    let nearness = 1.0 + 0.01 * radius / (radius + distance + f32::MIN_POSITIVE);
    brightness * nearness / attenuation.dot(Vec3::new(1.0, gap, gap * gap)).max(1.0)
}

/// The lights that are not hidden.
#[derive(Resource, Default)]
pub struct Lights {
    directional: Vec<LightRecord>,
    directional_entities: Vec<Entity>,
    local: Table<LightRecord>,
    tree: LightTree,
    revision: u32,
    /// The lights that the latest revision changed, if it only changed a few.
    changed: Vec<u16>,
}

impl Lights {
    /// The brightest directional lights, brightest first.
    pub fn directional(&self) -> &[LightRecord] {
        &self.directional
    }

    /// The entities of [`directional`](Self::directional).
    pub fn directional_entities(&self) -> &[Entity] {
        &self.directional_entities
    }

    /// The point and spot lights.
    pub fn local(&self) -> &Table<LightRecord> {
        &self.local
    }

    /// Changes whenever a point or spot light does.
    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    /// Whether choosing again could change a choice made at an earlier revision. It is much quicker
    /// than choosing, so that one torch among many lamps costs little.
    pub(crate) fn may_differ(
        &self,
        chosen_at: u32,
        sphere: Vec4,
        chosen: &[u16; MAX_LIGHTS],
    ) -> bool {
        if chosen_at != self.revision.wrapping_sub(1) || self.changed.is_empty() {
            return true;
        }
        let importance = |name: u16| {
            name.checked_sub(1)
                .map_or(0.0, |index| self.local[usize::from(index)].importance(sphere))
        };
        let weakest = importance(chosen[MAX_LIGHTS - 1]);
        self.changed
            .iter()
            .map(|index| index + 1)
            .any(|name| chosen.contains(&name) || importance(name) > weakest)
    }

    /// The lights of an [`ObjectRecord`](super::ObjectRecord) with these bounds.
    pub(crate) fn choose(&self, sphere: Vec4) -> [u16; MAX_LIGHTS] {
        let (mut chosen, mut importances) = ([0; MAX_LIGHTS], [0.0; MAX_LIGHTS]);
        self.tree.search(sphere, |index| {
            let importance = self.local[usize::from(index)].importance(sphere);
            let mut rank = MAX_LIGHTS - 1;
            if importance > importances[rank] {
                while rank > 0 && importance > importances[rank - 1] {
                    (chosen[rank], importances[rank]) = (chosen[rank - 1], importances[rank - 1]);
                    rank -= 1;
                }
                (chosen[rank], importances[rank]) = (index + 1, importance);
            }
            importances[MAX_LIGHTS - 1]
        });
        chosen
    }
}

pub(super) fn gather(
    mut lights: ResMut<Lights>,
    all: Query<(Entity, &Light, &GlobalTransform)>,
    filters: Res<Filters>,
    shadows: Res<ShadowPlan>,
) {
    let Lights { directional, directional_entities, local, tree, revision, changed } = &mut *lights;
    directional.clear();
    directional_entities.clear();
    local.forget_changes();
    let (before, mut count, mut changes) = (local.len(), 0, 0);
    for (entity, light, transform) in &all {
        let shown = LightRecord::new(light, transform).filter(|_| !filters.hides(entity));
        let Some(mut record) = shown else { continue };
        if light.kind == LightKind::Directional {
            let rank =
                directional.partition_point(|other| other.brightness() >= record.brightness());
            directional.insert(rank, record);
            directional.truncate(MAX_LIGHTS);
            directional_entities.insert(rank, entity);
            directional_entities.truncate(MAX_LIGHTS);
        } else if count < MAX_LOCAL_LIGHTS {
            if let Some(maps) = shadows.lamps.get(&entity) {
                record.direction.w = (maps.layer + 1) as f32;
                record.specular.w = if maps.cube { -maps.zoom } else { maps.zoom };
            }
            if local.set(count, record) {
                changed.truncate(changes);
                changed.push(count as u16);
                changes += 1;
            }
            count += 1;
        }
    }
    if changes > 0 || count != before {
        if changes > MAX_LIGHTS || count != before {
            changed.clear();
        }
        local.truncate(count);
        tree.rebuild(local);
        *revision = revision.wrapping_add(1);
    }
}
