//! Turns the draws of one view into commands.

use alloc::vec::Vec;

use bevy::color::ColorToComponents;
use bevy::math::{Affine2, Affine3A, Mat3A, Mat4, Vec2, Vec3, Vec3A, Vec4Swizzles};
use chrysalis_core::material::Mapping;
use chrysalis_core::pose::SkinMatrix;
use chrysalis_core::psp::{MAX_BATCH_BONES, NO_BONE, Part};
use chrysalis_render::{Draw, ObjectRecord, Variant};

use super::camera::{Camera, Verdict};
use super::lights::{Packed, Slots};
use super::meshes::{GeBatch, GeMesh};
use super::near::Scratch;
use super::shade::unit;
use super::step::{GeStep, Sampling};
use super::textures::{TextureId, Textures};
use super::{GeStats, Scene, screen};
use crate::ge::{Device, List, Primitives, command};

/// Values of [`command::TEXTURE_MAPPING`].
const BY_UV: u32 = 0;
pub const BY_POSITION: u32 = 1;
const BY_TURNED_UV: u32 = 1 << 8 | 1;
const BY_UNIT_NORMAL: u32 = 2 << 8 | 1;

/// In a bone slot: the identity, and nothing known.
const IDENTITY: u32 = u32::MAX - 1;
const EMPTY: u32 = u32::MAX;

/// One step of one submesh, for any number of objects.
pub struct Job<'a> {
    pub mesh: &'a GeMesh,
    pub submesh: usize,
    pub part: &'a Part,
    pub batches: &'a [GeBatch],
    pub step: &'a GeStep,
    pub variant: Variant,
}

/// One object of a [`Job`].
pub struct Placed<'a> {
    pub record: &'a ObjectRecord,
    /// From stored positions to view space.
    pub matrix: Affine3A,
    /// The first of the two morph keys, and the share of the second.
    pub morph: (usize, f32),
}

pub struct Painter<'a, D: Device> {
    pub list: &'a mut List<D>,
    pub camera: &'a Camera,
    pub lights: Slots<'a>,
    pub ambient: Vec3,
    pub textures: &'a mut Textures,
    pub scratch: &'a mut Scratch,
    pub stats: &'a mut GeStats,
    /// Whether the GE is set to colour and map the vertices of the present job.
    pub ready: bool,
    /// From view space to the shadow texture.
    pub projection: Affine3A,
    pub scene: &'a Scene<'a, 'a>,
    view: SkinMatrix,
    /// The entry of the palette in each of the GE's bone slots.
    bones: [u32; MAX_BATCH_BONES],
    /// The object whose matrix the GE has.
    pub placed: Option<u32>,
    stencil_marks: u32,
}

impl<'a, D: Device> Painter<'a, D> {
    pub fn new(
        list: &'a mut List<D>,
        camera: &'a Camera,
        scene: &'a Scene<'a, 'a>,
        textures: &'a mut Textures,
        (scratch, packed): (&'a mut Scratch, &'a mut Vec<Option<Packed>>),
        stats: &'a mut GeStats,
    ) -> Self {
        Self {
            lights: Slots::new(list, &scene.lights, camera.view_from_world, packed),
            ambient: scene.environment.ambient.to_srgba().to_vec3(),
            list,
            camera,
            textures,
            scratch,
            stats,
            ready: false,
            projection: Affine3A::IDENTITY,
            scene,
            view: SkinMatrix::from_affine(camera.view_from_world),
            bones: [EMPTY; MAX_BATCH_BONES],
            placed: None,
            stencil_marks: 0,
        }
    }

    /// Has steps with the shadow texture sample it by this matrix, whose `w` divides.
    pub fn project(&mut self, texture_from_world: Mat4) {
        let columns =
            (texture_from_world * self.camera.view_from_world.inverse()).to_cols_array_2d();
        self.projection = Affine3A::from_cols_array_2d(&columns.map(|[x, y, _, w]| [x, y, w]));
    }

    pub fn draw(&mut self, draw: &Draw, slots: &[u32], mesh: &GeMesh, steps: &[GeStep]) {
        let submesh = draw.submesh as usize;
        let (Some(part), Some(batches)) =
            (mesh.cooked.parts().get(submesh), mesh.batches.get(submesh))
        else {
            return;
        };
        for step in steps {
            let job = Job { mesh, submesh, part, batches, step, variant: draw.variant };
            if step.once_a_pixel {
                screen::once_a_pixel(self.list, &mut self.stencil_marks);
            }
            step.apply(self.list, draw.variant.mirrored);
            self.stats.state_changes += 1;
            self.ready = false;
            let coverage = slots.iter().map(|&slot| self.object(&job, slot)).sum();
            if let Some(sampling) = step.sampling.filter(|it| it.mapping != Mapping::Sky) {
                self.textures.note_use(sampling.texture, 0, coverage);
            }
        }
    }

    /// Gives about how much of the screen it covers.
    fn object(&mut self, job: &Job, slot: u32) -> f32 {
        let (record, sphere) =
            (&self.scene.objects.records()[slot as usize], self.scene.objects.sphere(slot));
        let (depth, radius) = (self.camera.depth(sphere), sphere.w);
        let size = if depth > radius { radius / depth } else { 1.0 };
        let coverage = size * size + 1e-4;
        if job.variant.billboards {
            self.billboards(job, slot);
            return coverage;
        }
        let placed = Placed {
            record,
            matrix: self.matrix(job.mesh, record),
            morph: self.morph(job, record),
        };
        if self.placed.replace(slot) != Some(slot) {
            self.list.load_matrix(command::WORLD_MATRIX, 0, &placed.matrix.to_cols_array());
        }
        let stretch = radius / job.mesh.radius;
        // Bones can pull an edge to any length that the bounds allow.
        let edge = if job.variant.skinned { 2.0 * radius } else { job.part.longest_edge * stretch };
        if job.step.sampling.is_some_and(|sampling| sampling.mapping == Mapping::Sky) {
            self.sky(job, &placed);
        } else if self.camera.is_harmless(depth - radius, edge) {
            self.whole(job, &placed);
        } else {
            let center = self.camera.view_from_world.transform_point3a(sphere.xyz().into());
            match self.camera.judge(center, radius, edge) {
                Verdict::Unseen => {}
                Verdict::Safe => self.whole(job, &placed),
                Verdict::Doubtful => self.near(job, &placed, stretch),
            }
        }
        coverage
    }

    #[inline(always)]
    fn matrix(&self, mesh: &GeMesh, record: &ObjectRecord) -> Affine3A {
        self.view.after(bytemuck::cast_ref(&record.rows)).after(&mesh.model_from_stored).to_affine()
    }

    #[inline(always)]
    fn morph(&self, job: &Job, record: &ObjectRecord) -> (usize, f32) {
        let keys = job.part.keys();
        if keys < 2 || !job.variant.morphed {
            return (0, 0.0);
        }
        let entry = self.scene.palette.table().get(record.palette[0] as usize + job.submesh);
        let [from, _, share, _] = entry.map_or([0.0; 4], |entry| entry.rows[0]);
        if from as usize + 1 < keys { (from as usize, share) } else { (keys - 2, 1.0) }
    }

    #[inline]
    fn whole(&mut self, job: &Job, placed: &Placed) {
        for batch in job.batches {
            self.run(job, placed, batch, 0..batch.count);
        }
    }

    /// Has the GE draw some of a batch's indices as they are stored.
    pub fn run(
        &mut self,
        job: &Job,
        placed: &Placed,
        batch: &GeBatch,
        indices: core::ops::Range<usize>,
    ) {
        if indices.is_empty() {
            return;
        }
        if !core::mem::replace(&mut self.ready, true) {
            self.prepare(job, batch);
        }
        if job.step.surface.lit {
            self.lights.light(self.list, placed.record, job.step.surface.has_highlights());
        }
        match &job.step.sampling {
            Some(sampling) if sampling.mapping == Mapping::Spherical => {
                let matrix = sphere_mapping(&placed.matrix, sampling);
                self.list.load_matrix(command::TEXTURE_MATRIX, 0, &matrix.to_cols_array());
            }
            Some(sampling) if sampling.texture == TextureId::SHADOW => self.load_projection(placed),
            _ => {}
        }
        if batch.layout.weights() > 0 {
            self.load_bones(job, placed.record, batch);
        }
        let (mut vertices, mut size) = (batch.vertices, batch.layout.size());
        if batch.shapes > 1 {
            let (key, share) = placed.morph;
            self.list.set_floats(command::MORPH_WEIGHT, [1.0 - share, share]);
            (vertices, size) = (vertices.plus(key * size), 2 * size);
        }
        let kind = Primitives::with_corners(job.part.corners);
        self.list.draw(
            kind,
            batch.format,
            vertices,
            batch.indices.plus(2 * indices.start),
            indices.len(),
        );
        self.count(kind, indices.len(), size);
    }

    pub fn load_projection(&mut self, placed: &Placed) {
        let matrix = self.projection * placed.matrix;
        self.list.load_matrix(command::TEXTURE_MATRIX, 0, &matrix.to_cols_array());
    }

    #[inline]
    pub fn count(&mut self, kind: Primitives, vertices: usize, size: usize) {
        self.stats.draws += 1;
        self.stats.vertices += vertices as u32;
        self.stats.vertex_bytes = self.stats.vertex_bytes.wrapping_add((vertices * size) as u32);
        if kind == Primitives::Triangles {
            self.stats.triangles += vertices as u32 / 3;
        }
    }

    fn prepare(&mut self, job: &Job, batch: &GeBatch) {
        let (surface, colored) = (&job.step.surface, batch.layout.has_color());
        surface.apply(self.list, colored, self.ambient);
        if !surface.lit && colored {
            self.lights.switch_off(self.list);
        }
        let Some(sampling) = job.step.sampling else { return };
        self.textures.bind(self.list, sampling.texture, 0);
        if sampling.mapping == Mapping::Spherical {
            return self.list.set(command::TEXTURE_MAPPING, BY_UNIT_NORMAL);
        }
        if sampling.texture == TextureId::SHADOW {
            return self.list.set(command::TEXTURE_MAPPING, BY_POSITION);
        }
        let transform = uv_transform(job.part, &sampling);
        let Affine2 { matrix2, translation } = transform;
        if matrix2.x_axis.y == 0.0 && matrix2.y_axis.x == 0.0 {
            return self.map_by_uv(Vec2::new(matrix2.x_axis.x, matrix2.y_axis.y), translation);
        }
        self.list.set(command::TEXTURE_MAPPING, BY_TURNED_UV);
        self.list.set_floats(command::UV_SCALE, Vec2::ONE);
        self.list.set_floats(command::UV_OFFSET, Vec2::ZERO);
        self.list.load_matrix(
            command::TEXTURE_MATRIX,
            0,
            &with_unit_divisor(transform).to_cols_array(),
        );
    }

    pub fn map_by_uv(&mut self, scale: Vec2, offset: Vec2) {
        self.list.set(command::TEXTURE_MAPPING, BY_UV);
        self.list.set_floats(command::UV_SCALE, scale);
        self.list.set_floats(command::UV_OFFSET, offset);
    }

    fn load_bones(&mut self, job: &Job, record: &ObjectRecord, batch: &GeBatch) {
        for (slot, &bone) in batch.bones[..batch.layout.weights()].iter().enumerate() {
            let entry = entry_of(job, record, bone);
            if core::mem::replace(&mut self.bones[slot], entry) != entry {
                let matrix = self.bone(job, record, bone).to_cols_array();
                self.list.load_matrix(command::BONE_MATRIX, 12 * slot as u32, &matrix);
            }
        }
    }

    /// A bone's matrix for stored positions. A skinned mesh's grid only scales.
    #[inline(always)]
    pub fn bone(&self, job: &Job, record: &ObjectRecord, bone: u16) -> Affine3A {
        let entry = self.scene.palette.table().get(entry_of(job, record, bone) as usize);
        let [x, y, z] = &entry.unwrap_or(&SkinMatrix::IDENTITY).rows;
        let column = |at: usize| Vec3A::new(x[at], y[at], z[at]);
        Affine3A::from_cols(
            column(0),
            column(1),
            column(2),
            column(3) * (1.0 / job.mesh.grid.scale),
        )
    }
}

#[inline(always)]
fn entry_of(job: &Job, record: &ObjectRecord, bone: u16) -> u32 {
    if job.variant.skinned && bone != NO_BONE {
        record.palette[1] + u32::from(bone)
    } else {
        IDENTITY
    }
}

/// From stored texture coordinates to those that are sampled.
pub fn uv_transform(part: &Part, sampling: &Sampling) -> Affine2 {
    sampling.transform
        * Affine2::from_cols(
            Vec2::X * part.uv_scale[0],
            Vec2::Y * part.uv_scale[1],
            part.uv_offset.into(),
        )
}

/// As a texture matrix, whose third result divides the other two.
fn with_unit_divisor(Affine2 { matrix2, translation }: Affine2) -> Affine3A {
    let [x, y] = [matrix2.x_axis, matrix2.y_axis].map(|axis| axis.extend(0.0).into());
    Affine3A::from_cols(x, y, Vec3A::ZERO, translation.extend(1.0).into())
}

/// From a unit normal in model space to where a sphere map is sampled. Through the texture matrix
/// it costs no lights, as the GE's own environment mapping would.
pub fn sphere_mapping(view_from_model: &Affine3A, sampling: &Sampling) -> Affine3A {
    let rows = view_from_model.matrix3.transpose();
    let [u, v] = [rows.x_axis, rows.y_axis].map(|row| Vec3A::from(unit(row.into())) / 2.0);
    let matrix3 = Mat3A::from_cols(u, v, Vec3A::ZERO).transpose();
    with_unit_divisor(sampling.transform) * Affine3A { matrix3, translation: Vec3A::splat(0.5) }
}
