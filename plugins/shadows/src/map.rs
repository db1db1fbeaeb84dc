//! One shadow map, and the least work that brings it up to date.
//!
//! A map that a moving caster touches has a copy, which holds only the static casters. What changes
//! marks a rectangle. There the map is restored from the copy, or if a static caster has changed,
//! drawn again and copied; and then the moving casters go over it.

use bevy::math::Affine3A;
use bevy::prelude::*;
use chrysalis_render::{Eye, Look, MapJob, ShadowPlan, Shelf, ShelfSize, overlap};

use crate::casters::{Caster, Casters, Extent, Scene};

/// What a map sees.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Window {
    /// Without scale. It may be mirrored, since casters are drawn from both sides.
    pub(crate) world_from_view: Affine3A,
    /// It is centred.
    pub(crate) clip_from_view: Mat4,
    /// Casters outside this sphere are left out.
    pub(crate) reach: Vec4,
}

impl Window {
    /// Looks along `forward` from `position`.
    pub(crate) fn placed(position: Vec3, [right, up, forward]: [Vec3; 3]) -> Affine3A {
        Affine3A::from_cols(right.into(), up.into(), (-forward).into(), position.into())
    }

    /// The texels in which a caster can be.
    fn area_of(&self, Extent { sphere, unbounded }: Extent, side: u32) -> Option<URect> {
        if !overlap(self.reach, sphere) {
            return None;
        }
        let offset = Vec3A::from_vec4(sphere) - self.world_from_view.translation;
        let center = self.world_from_view.matrix3.mul_transpose_vec3a(offset);
        let (mut low, mut high) = (center.xy() - sphere.w, center.xy() + sphere.w);
        if self.clip_from_view.z_axis.w != 0.0 {
            let farthest = sphere.w - center.z;
            if farthest <= 0.0 {
                return None;
            }
            let [near, far] =
                [(-center.z - sphere.w).max(farthest * 1e-6), farthest].map(Vec2::splat);
            low /= Vec2::select(low.cmplt(Vec2::ZERO), near, far);
            high /= Vec2::select(high.cmpgt(Vec2::ZERO), near, far);
        }
        let half = side as f32 / 2.0;
        let zoom = self.clip_from_view.x_axis.x * half;
        // Rows go downward. The margin is for rounding, and for the width of points and lines.
        let texel =
            |point: Vec2| (point + half).clamp(Vec2::ZERO, Vec2::splat(side as f32)).as_uvec2();
        let area = URect {
            min: texel(vec2(low.x, -high.y) * zoom - 1.0),
            max: texel(vec2(high.x, -low.y) * zoom + 2.0),
        };
        (!area.is_empty()).then(|| if unbounded { whole(side) } else { area })
    }
}

fn whole(side: u32) -> URect {
    URect { min: UVec2::ZERO, max: UVec2::splat(side) }
}

fn joined(a: Option<URect>, b: Option<URect>) -> Option<URect> {
    a.zip(b).map(|(a, b)| a.union(b)).or(a).or(b)
}

/// What a map holds besides its static casters.
#[derive(Clone, Copy, Default, PartialEq)]
enum Contents {
    /// Nothing.
    #[default]
    Pure,
    /// Moving casters, which its copy lacks.
    Copied,
    /// Moving casters, and it has no copy.
    Mixed,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Map {
    /// What it was last drawn with. `None` if it has to be drawn whole.
    window: Option<Window>,
    contents: Contents,
    /// Where static casters have changed since, and where moving ones have.
    stale: [Option<URect>; 2],
}

/// The most texels on a shelf: 1 GiB. A device that runs out of memory ends the game.
const BUDGET: usize = 1 << 28;

/// The side of each of `count` maps that were asked to have this one.
pub(crate) fn fitted(side: u32, count: usize, limit: ShelfSize) -> u32 {
    let most = limit.side.min((BUDGET / count.max(1)).isqrt() as u32);
    side.clamp(64, 1 << most.max(64).ilog2()).next_power_of_two()
}

impl Map {
    /// Has to be called in every frame, whether the map is needed or not.
    pub(crate) fn follow(&mut self, window: &Window, casters: &Casters, side: u32) {
        if self.window.as_ref() != Some(window) {
            *self = Self::default();
            return;
        }
        for &(extent, moving) in &casters.changes {
            let stale = &mut self.stale[usize::from(moving)];
            *stale = joined(*stale, window.area_of(extent, side));
        }
    }

    /// Adds the job that it needs, if any. A `restless` light keeps no copy.
    pub(crate) fn update(
        &mut self,
        (window, restless): (&Window, bool),
        (shelf, layer): (Shelf, u32),
        (casters, scene): (&Casters, &Scene),
        plan: &mut ShadowPlan,
    ) {
        let side = plan.shelves[shelf as usize].side;
        let [still_area, moving_area] = core::mem::take(&mut self.stale);
        let new = self.window.replace(*window).is_none();
        let Some(mut area) = joined(new.then(|| whole(side)), joined(still_area, moving_area))
        else {
            return;
        };
        let mut redrawn = new || restless || still_area.is_some();
        if self.contents == Contents::Mixed && !restless {
            (area, redrawn, self.contents) = (whole(side), true, Contents::Pure);
        }

        let slot_of = |caster: &Caster| {
            window.area_of(caster.extent(), side).filter(|own| !own.intersect(area).is_empty())?;
            scene.objects.slot(caster.entity)
        };
        let still = redrawn.then(|| {
            let chosen = casters.all.iter().filter(|caster| restless || !caster.moving);
            plan.cast(chosen.filter_map(slot_of), Look::Native, scene.parts())
        });
        let chosen = casters.moving.iter().filter(|_| !restless).map(|&index| &casters.all[index]);
        let moving = plan.cast(chosen.filter_map(slot_of), Look::Native, scene.parts());
        let (keep, contents) = match self.contents {
            _ if restless => (None, Contents::Mixed),
            Contents::Copied => (redrawn.then_some(area), Contents::Copied),
            _ if moving.is_empty() => (None, Contents::Pure),
            _ => (Some(whole(side)), Contents::Copied),
        };
        let restore = !redrawn && self.contents == Contents::Copied;
        self.contents = contents;
        if redrawn || restore || !moving.is_empty() {
            let eye = Eye {
                world_from_view: window.world_from_view.into(),
                clip_from_view: window.clip_from_view,
                far: window.reach.w,
                layers: u32::MAX,
                look: Look::Native,
            };
            plan.jobs.push(MapJob { shelf, layer, eye, area, restore, still, keep, moving });
        }
    }
}
