//! Draws what the GE cannot be left alone with: objects that reach past the guard, and skies.

use alloc::vec::Vec;

use bevy::math::{Affine3A, Mat3A, Vec2, Vec3, Vec3A, Vec4};
use chrysalis_core::material::Mapping;
use chrysalis_core::psp::{BatchView, CUBE_FACES, MAX_BATCH_BONES, MAX_LIGHTS, StoredVertex};

use super::camera::{OUTSIDE_GUARD, Outside, PLANES, Verdict};
use super::clip::{Corner, CutVertex, Cutter};
use super::draw::{BY_POSITION, Job, Painter, Placed, sphere_mapping, uv_transform};
use super::lights::ViewLight;
use super::shade::{shade, unit};
use super::textures::TextureId;
use crate::ge::command::{self, as_received};
use crate::ge::{Device, Primitives};

/// Opaque faces of a sky overlap by this much, so that no pixel falls between two.
const SKY_OVERLAP: f32 = 1.002;
/// Vertices whose place is remembered. Neighbouring triangles have neighbouring indices.
const REMEMBERED: usize = 128;

pub struct Scratch {
    pub cutter: Cutter,
    /// The first index of each primitive of a batch that has to be cut.
    doubtful: Vec<u16>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { cutter: Cutter::default(), doubtful: Vec::with_capacity(1024) }
    }
}

/// The vertices of a batch, as the GE would deform and place them.
struct Deformed<'a> {
    batch: BatchView<'a>,
    bones: [Affine3A; MAX_BATCH_BONES],
    matrix: Affine3A,
    morph: (usize, f32),
    /// An index, and where its vertex is.
    known: [(u16, Outside); REMEMBERED],
}

impl Deformed<'_> {
    fn number(&self, index: u16) -> usize {
        if self.batch.shapes > 2 {
            usize::from(index) / self.batch.index_step()
        } else {
            index.into()
        }
    }

    #[inline(never)]
    fn skin(&self, weights: &[f32; MAX_BATCH_BONES], apply: impl Fn(&Affine3A) -> Vec3) -> Vec3 {
        let acting = self.bones.iter().zip(weights).filter(|(_, weight)| **weight != 0.0);
        acting.map(|(bone, &weight)| apply(bone) * weight).sum()
    }

    #[inline(always)]
    fn in_view(&self, index: u16) -> Vec3 {
        self.matrix.transform_point3(self.position(index))
    }

    #[inline(always)]
    fn position(&self, index: u16) -> Vec3 {
        let (vertex, layout, (key, share)) = (self.number(index), self.batch.layout, self.morph);
        let bytes = self.batch.vertex(vertex, key);
        let mut position = layout.read_position(bytes);
        if self.batch.shapes > 1 {
            position =
                position.lerp(layout.read_position(self.batch.vertex(vertex, key + 1)), share);
        }
        match self.batch.bones {
            [] => position,
            _ => self.skin(&layout.read_weights(bytes), |bone| bone.transform_point3(position)),
        }
    }

    fn vertex(&self, index: u16) -> StoredVertex {
        let (number, (key, share)) = (self.number(index), self.morph);
        let mut vertex = self.batch.layout.read(self.batch.vertex(number, key));
        if self.batch.shapes > 1 {
            let next = self.batch.layout.read(self.batch.vertex(number, key + 1));
            (vertex.uv, vertex.normal) =
                (vertex.uv.lerp(next.uv, share), vertex.normal.lerp(next.normal, share));
        }
        if !self.batch.bones.is_empty() {
            vertex.normal =
                self.skin(&vertex.weights, |bone| bone.transform_vector3(vertex.normal));
        }
        StoredVertex { position: self.position(index), ..vertex }
    }
}

impl<'a, D: Device> Painter<'a, D> {
    /// Leaves to the GE the runs of primitives that it will draw, and cuts the others.
    ///
    /// `stretch` is the most by which the object's transform lengthens anything.
    pub fn near(&mut self, job: &Job, placed: &Placed, stretch: f32) {
        let corners = job.part.corners as usize;
        let (origin, shrink) = (Vec3A::from(job.mesh.origin()), 1.0 / job.mesh.grid.scale);
        for (view, batch) in job.mesh.cooked.batches(job.part).zip(job.batches) {
            let (clusters, indices) = (view.clusters, view.index_list());
            let mut deformed = self.deform(job, placed, view);
            self.scratch.doubtful.clear();
            let (mut start, mut next) = (0, 0);
            for cluster in clusters {
                let own = next..next + cluster.indices as usize;
                next = own.end;
                let center = (Vec3A::from_slice(&cluster.sphere) - origin) * shrink;
                let (radius, edge) = (cluster.sphere[3] * stretch, cluster.longest_edge * stretch);
                let (center, skinned) =
                    (placed.matrix.transform_point3a(center), job.variant.skinned);
                let verdict = if skinned {
                    Verdict::Doubtful
                } else {
                    self.camera.judge(center, radius, edge)
                };
                if verdict == Verdict::Unseen {
                    self.run(job, placed, batch, start..own.start);
                    start = own.end;
                } else if verdict == Verdict::Doubtful {
                    let danger = self.camera.danger(edge);
                    if !skinned && !danger.is_near(center.into(), radius) {
                        continue;
                    }
                    for first in own.step_by(corners) {
                        // One corner rules out most, since no other is further from it than an edge.
                        if !skinned && !danger.is_near(deformed.in_view(indices[first]), edge) {
                            continue;
                        }
                        let (any, all) =
                            self.outside(&mut deformed, &indices[first..first + corners]);
                        // What is wholly out of view may as well be dropped by the GE.
                        if any & OUTSIDE_GUARD != 0 && all >> PLANES == 0 {
                            self.run(job, placed, batch, start..first);
                            start = first + corners;
                            self.scratch.doubtful.push(first as u16);
                        }
                    }
                }
            }
            self.run(job, placed, batch, start..next);
            if !self.scratch.doubtful.is_empty() {
                self.take_over(job, 0);
                if job.step.texture() == Some(TextureId::SHADOW) {
                    self.load_projection(placed);
                }
                let lights = self.lights.of(placed.record);
                for at in 0..self.scratch.doubtful.len() {
                    let first = usize::from(self.scratch.doubtful[at]);
                    self.cut(job, &deformed, &lights, &indices[first..first + corners], &[]);
                }
                self.flush(job);
            }
        }
    }

    /// The GE has no cube maps, but it can project a texture. So each face is projected onto the
    /// part of the mesh that is seen in its directions.
    pub fn sky(&mut self, job: &Job, placed: &Placed) {
        let Some(sampling) = job.step.sampling else { return };
        let (corners, lights) = (job.part.corners as usize, self.lights.of(placed.record));
        let overlap = if job.step.blended { 1.0 } else { SKY_OVERLAP };
        for (face, axes) in CUBE_FACES.iter().enumerate() {
            // Each as a function of a point in view space. Without perspective, all lines of sight are one.
            let [across, up, out] = axes.map(|axis| {
                let turned = self.camera.view_from_world.transform_vector3(axis);
                if self.camera.perspective { turned.extend(0.0) } else { Vec4::W * -turned.z }
            });
            let sides = [across, -across, up, -up].map(|side| out * overlap + side);
            let rows = [(out + across) / 2.0, (out + up) / 2.0, out];
            let projection = Affine3A {
                matrix3: Mat3A::from_cols_array_2d(&rows.map(|row| row.truncate().into()))
                    .transpose(),
                translation: rows.map(|row| row.w).into(),
            } * placed.matrix;
            let mut begun = false;
            for view in job.mesh.cooked.batches(job.part) {
                let indices = view.index_list();
                let mut deformed = self.deform(job, placed, view);
                for primitive in indices.chunks_exact(corners) {
                    if self.outside(&mut deformed, primitive).1 >> PLANES != 0
                        || misses(&deformed, primitive, &sides)
                    {
                        continue;
                    }
                    if !core::mem::replace(&mut begun, true) {
                        self.take_over(job, face);
                        self.list.load_matrix(
                            command::TEXTURE_MATRIX,
                            0,
                            &projection.to_cols_array(),
                        );
                        self.textures.note_use(sampling.texture, face, 0.5);
                    }
                    self.cut(job, &deformed, &lights, primitive, &sides);
                }
            }
            self.flush(job);
        }
    }

    fn deform<'b>(&self, job: &Job, placed: &Placed, batch: BatchView<'b>) -> Deformed<'b> {
        let received =
            |matrix: Affine3A| Affine3A::from_cols_array(&matrix.to_cols_array().map(as_received));
        let mut bones = [Affine3A::IDENTITY; MAX_BATCH_BONES];
        for (matrix, &bone) in bones.iter_mut().zip(batch.bones) {
            *matrix = received(self.bone(job, placed.record, bone));
        }
        // No index is this high.
        let known = [(u16::MAX, 0); REMEMBERED];
        Deformed { batch, bones, matrix: received(placed.matrix), morph: placed.morph, known }
    }

    /// The planes that any corner is outside, and those that all are.
    fn outside(&self, deformed: &mut Deformed, primitive: &[u16]) -> (Outside, Outside) {
        primitive.iter().fold((0, Outside::MAX), |(any, all), &index| {
            let slot = deformed.number(index) % REMEMBERED;
            if deformed.known[slot].0 != index {
                deformed.known[slot] = (index, self.camera.outside(deformed.in_view(index)));
            }
            (any | deformed.known[slot].1, all & deformed.known[slot].1)
        })
    }

    /// Sets the GE to take colours and texture coordinates as the processor has made them.
    pub fn take_over(&mut self, job: &Job, face: usize) {
        self.ready = false;
        self.list.set(command::LIGHTING_ON, 0);
        let Some(sampling) = job.step.sampling else { return };
        self.textures.bind(self.list, sampling.texture, face);
        let projected = sampling.mapping == Mapping::Sky || sampling.texture == TextureId::SHADOW;
        if projected && !job.variant.billboards {
            return self.list.set(command::TEXTURE_MAPPING, BY_POSITION);
        }
        self.map_by_uv(Vec2::ONE, Vec2::ZERO);
    }

    fn cut(
        &mut self,
        job: &Job,
        deformed: &Deformed,
        lights: &[Option<ViewLight>; MAX_LIGHTS],
        primitive: &[u16],
        further_planes: &[Vec4],
    ) {
        let mut corners = [Corner::default(); 3];
        for (corner, &index) in corners.iter_mut().zip(primitive) {
            let vertex = deformed.vertex(index);
            let in_view = deformed.matrix.transform_point3(vertex.position);
            let normal = unit(deformed.matrix.transform_vector3(vertex.normal));
            let own = Vec4::from(vertex.color.map(f32::from)) * (1.0 / 255.0);
            let uv = job.step.sampling.map_or(Vec2::ZERO, |sampling| match sampling.mapping {
                Mapping::Spherical => sphere_mapping(&deformed.matrix, &sampling)
                    .transform_point3(unit(vertex.normal))
                    .truncate(),
                _ => uv_transform(job.part, &sampling).transform_point2(vertex.uv),
            });
            let color = shade(&job.step.surface, (lights, self.ambient), (in_view, normal, own));
            *corner = Corner { stored: vertex.position, in_view, uv, color, original: true };
        }
        let planes = self.camera.guard.iter().chain(further_planes).copied();
        // A sky's colour is its texture's, which the GE interpolates in perspective.
        let sliced = self.camera.perspective && further_planes.is_empty();
        self.scratch.cutter.add(&corners[..primitive.len()], planes, sliced);
        self.stats.clipped += 1;
        if self.scratch.cutter.is_full() {
            self.flush(job);
        }
    }

    pub fn flush(&mut self, job: &Job) {
        let (kind, Cutter { vertices, indices, .. }) =
            (Primitives::with_corners(job.part.corners), &mut self.scratch.cutter);
        let count = indices.len();
        if count > 0 {
            self.list.draw_copy(kind, CutVertex::FORMAT, vertices, indices);
            vertices.clear();
            indices.clear();
            self.count(kind, count, size_of::<CutVertex>());
        }
    }
}

/// Whether a primitive is wholly outside one of some planes of view space.
fn misses(deformed: &Deformed, primitive: &[u16], planes: &[Vec4; 4]) -> bool {
    let outside = |&index: &u16| {
        let point = deformed.in_view(index).extend(1.0);
        Vec4::from(planes.map(|plane| plane.dot(point))).is_negative_bitmask()
    };
    primitive.iter().map(outside).fold(u32::MAX, |all, own| all & own) != 0
}
