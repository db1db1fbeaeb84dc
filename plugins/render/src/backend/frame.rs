//! What every draw of a view, or of a shadow map, is given.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use chrysalis_core::psp;

use crate::light::encoded;
use crate::{
    Environment, Eye, Lights, Look, MAX_CASCADES, ShadowPlan, Shelf, SunMaps, ViewShadows,
};

/// `time()` starts again after this many seconds, which keeps it exact to a thousandth.
const HOUR: f64 = 3600.0;

pub(super) fn wrapped(seconds: f64) -> f32 {
    (seconds % HOUR) as f32
}

/// `Sun` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sun {
    toward: Vec4,
    halfway: Vec4,
    diffuse: Vec4,
    specular: Vec4,
    across: Vec4,
    along: Vec4,
    ends: [f32; MAX_CASCADES],
    cascades: [Vec4; MAX_CASCADES],
}

impl Sun {
    fn cast(&mut self, maps: &SunMaps) {
        let ((across, along), (middle, range)) =
            ((-self.toward.xyz()).any_orthonormal_pair(), maps.depths);
        (self.across, self.along) = (across.extend(middle), along.extend(1.0 / range));
        self.ends =
            maps.cascades.map(|cascade| if cascade.end > 0.0 { cascade.end } else { f32::MAX });
        self.cascades =
            maps.cascades.map(|it| vec4(it.center.x, it.center.y, it.side, it.layer as f32));
    }
}

/// `Frame` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    clip_from_world: Mat4,
    view_from_world: Mat4,
    clip_from_view: Mat4,
    projected_from_world: Mat4,
    right: Vec4,
    up: Vec4,
    back: Vec4,
    eye: Vec4,
    guard: Vec4,
    ambient: Vec3,
    sun_count: u32,
    shadow_color: Vec3,
    seconds: f32,
    shelves: Vec4,
    suns: [Sun; 8],
}

impl Frame {
    /// Without any light.
    pub(super) fn new(eye: &Eye, seconds: f64) -> Self {
        let Eye { clip_from_view, world_from_view, .. } = *eye;
        let [right, up, back] =
            [0, 1, 2].map(|axis| world_from_view.col(axis).xyz().normalize_or_zero());
        let (position, view_from_world) = (world_from_view.w_axis.xyz(), world_from_view.inverse());
        Self {
            clip_from_world: clip_from_view * view_from_world,
            view_from_world,
            clip_from_view,
            projected_from_world: Mat4::IDENTITY,
            right: right.extend(0.0),
            up: up.extend(0.0),
            back: back.extend(-back.dot(position)),
            eye: if clip_from_view.z_axis.w == 0.0 {
                back.extend(0.0)
            } else {
                position.extend(1.0)
            },
            guard: (2.0 * psp::GUARD_BAND / Look::PSP_SIZE.as_vec2())
                .extend(psp::NEAR_MARGIN)
                .extend(0.0),
            seconds: wrapped(seconds),
            ..Self::zeroed()
        }
    }

    pub(super) fn lit(
        mut self,
        (environment, lights, look): (&Environment, &Lights, Look),
        (plan, shadows): (&ShadowPlan, &ViewShadows),
    ) -> Self {
        let most = if look == Look::Psp { psp::MAX_LIGHTS } else { self.suns.len() };
        let all = lights.directional().iter().zip(lights.directional_entities());
        for (sun, (light, entity)) in self.suns.iter_mut().zip(all).take(most) {
            sun.halfway = (self.back.xyz() - light.direction.xyz()).normalize_or_zero().extend(0.0);
            (sun.toward, sun.diffuse, sun.specular) =
                (-light.direction, light.diffuse, light.specular);
            shadows
                .suns
                .iter()
                .filter(|maps| maps.light == *entity)
                .for_each(|maps| sun.cast(maps));
            self.sun_count += 1;
        }
        let [lamps, suns] =
            [Shelf::Lamps, Shelf::Suns].map(|shelf| plan.shelves[shelf as usize].side as f32);
        self.shelves = vec4(lamps, suns, 0.0, 0.0);
        if let Some(projector) = &shadows.projector {
            (self.projected_from_world, self.shelves.z) =
                (projector.texture_from_world(), projector.layer as f32);
        }
        Self { ambient: encoded(environment.ambient), shadow_color: plan.color, ..self }
    }
}
