//! Draws particles: the processor makes their squares, in view space.

use bevy::math::{Affine3A, Vec2, Vec3, Vec4};
use chrysalis_core::float::sin_cos;
use chrysalis_core::material::Mapping;

use super::camera::Verdict;
use super::clip::{Corner, CutVertex, packed};
use super::draw::{Job, Painter};
use super::shade::shade;
use crate::ge::{Device, command};

impl<D: Device> Painter<'_, D> {
    pub fn billboards(&mut self, job: &Job, slot: u32) {
        let objects = &self.scene.objects;
        let Ok(billboards) = self.scene.billboards.get(objects.entity(slot)) else { return };
        self.placed = None;
        self.list.load_matrix(command::WORLD_MATRIX, 0, &Affine3A::IDENTITY.to_cols_array());
        self.take_over(job, 0);
        let (surface, lights) =
            (&job.step.surface, self.lights.of(&objects.records()[slot as usize]));
        let as_it_is = !surface.lit && (surface.tracking.diffuse || surface.diffuse == Vec4::ONE);
        let uvs = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|uv| match job.step.sampling {
            Some(it) => it.transform.transform_point2(if it.mapping == Mapping::Spherical {
                Vec2::splat(0.5)
            } else {
                uv
            }),
            None => uv,
        });
        self.stats.particles += billboards.items.len() as u32;

        for billboard in &billboards.items {
            let center = self.camera.view_from_world.transform_point3a(billboard.position.into());
            let width = billboard.size.abs() * core::f32::consts::SQRT_2;
            let verdict = self.camera.judge(center, width / 2.0, width);
            if verdict == Verdict::Unseen || !center.is_finite() {
                continue;
            }
            let (sin, cos) =
                if billboard.rotation == 0.0 { (0.0, 1.0) } else { sin_cos(billboard.rotation) };
            let (center, half) = (Vec3::from(center), billboard.size / 2.0);
            let rising = Vec3::new(cos - sin, sin + cos, 0.0) * half;
            let falling = Vec3::new(rising.y, -rising.x, 0.0);
            let points = [center - rising, center + falling, center + rising, center - falling];
            let color_at = |point| {
                let own = Vec4::from(billboard.color.map(f32::from)) * (1.0 / 255.0);
                shade(surface, (&lights, self.ambient), (point, Vec3::Z, own))
            };
            if verdict == Verdict::Safe {
                let colors = match (as_it_is, surface.lit) {
                    (true, _) => [u32::from_le_bytes(billboard.color); 4],
                    (false, false) => [packed(color_at(center)); 4],
                    (false, true) => points.map(|point| packed(color_at(point))),
                };
                let corner = |at: usize| CutVertex::new(points[at], uvs[at], colors[at]);
                self.scratch.cutter.add_square([corner(0), corner(1), corner(2), corner(3)]);
            } else {
                let corner = |at: usize| Corner {
                    stored: points[at],
                    in_view: points[at],
                    uv: uvs[at],
                    color: color_at(points[at]),
                    original: true,
                };
                for triangle in [[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(corner)) {
                    self.scratch.cutter.add(&triangle, self.camera.guard.into_iter(), false);
                }
            }
            if self.scratch.cutter.is_full() {
                self.flush(job);
            }
        }
        self.flush(job);
    }
}
