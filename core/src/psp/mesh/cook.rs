//! From a mesh to its cooked bytes.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::batches::{Group, acting, group, lighten};
use super::grid::{fit_uv, longest_edge, shapes};
use super::layout::{Floats, ONE};
use super::{
    Batch, Cluster, CookedMesh, Grid, Header, Layout, MAX_BATCH_BONES, Part, Precision, Span,
    StoredVertex, TAG, shapes_stored,
};
use crate::mesh::{Influences, Mesh, Submesh};
use crate::pack::Block;
use crate::{Diagnostic, Parsed, Place};

/// Primitives in a cluster. Testing a cluster costs about as much as testing two triangles.
const CLUSTER: usize = 16;
/// With more, 16-bit indices would reach only a few vertices.
const MAX_KEYS: usize = 4096;

#[derive(Default)]
struct Cook {
    bytes: Vec<u8>,
    parts: Vec<Part>,
    batches: Vec<Batch>,
    clusters: Vec<Cluster>,
    times: Vec<f32>,
    diagnostics: Vec<Diagnostic>,
}

impl CookedMesh {
    /// Cooks a mesh. One that is already cooked is shared.
    pub fn new(mesh: &Mesh) -> Parsed<Self> {
        Self::with_precision(mesh, Precision::Compact)
    }

    /// Like [`new`](Self::new).
    pub fn with_precision(mesh: &Mesh, precision: Precision) -> Parsed<Self> {
        if let Some(cooked) = mesh.cooked() {
            return Parsed::new(cooked.clone(), Vec::new());
        }
        if let Err(why) = mesh.validate().and_then(|()| within_limits(mesh)) {
            return Parsed::refused(why);
        }
        let bounds = mesh.bounds();
        let grid = (precision == Precision::Compact).then(|| Grid::fit(mesh, &bounds)).flatten();
        let mut cook = Cook::default();
        cook.append(&[Header::zeroed()]);
        for (index, submesh) in mesh.submeshes.iter().enumerate() {
            cook.submesh(index, submesh, grid, precision);
        }
        let Cook { parts, batches, clusters, times, .. } = &mut cook;
        let tables = (core::mem::take(parts), core::mem::take(batches));
        let (clusters, times) = (core::mem::take(clusters), core::mem::take(times));
        let header = Header {
            tag: TAG,
            parts: cook.append(&tables.0),
            batches: cook.append(&tables.1),
            clusters: cook.append(&clusters),
            times: cook.append(&times),
            flags: u32::from(mesh.skeleton.is_some()) | u32::from(mesh.morph_length.is_some()) << 1,
            skeleton: cook.append(mesh.skeleton.as_deref().unwrap_or_default().as_bytes()),
            morph_length: mesh.morph_length.unwrap_or_default(),
            corners: [bounds.min.into(), bounds.max.into()],
            sphere: bounds.center.extend(bounds.radius).into(),
            grid: grid.unwrap_or(Grid::IDENTITY),
        };
        cook.bytes[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
        Parsed::new(Self(Arc::new(Block::from(cook.bytes.as_slice()))), cook.diagnostics)
    }
}

fn within_limits(mesh: &Mesh) -> Result<(), Diagnostic> {
    match mesh.submeshes.iter().map(|submesh| submesh.morph_keys.len()).max() {
        Some(keys) if keys > MAX_KEYS => {
            let cause = format!("a morph has {keys} keys, and the PSP takes at most {MAX_KEYS}");
            Err(Diagnostic::error("over-limit", Place::File, cause).with_hint("use fewer keys"))
        }
        _ => Ok(()),
    }
}

impl Cook {
    fn append<T: Pod>(&mut self, items: &[T]) -> Span {
        let start = self.align();
        self.bytes.extend_from_slice(bytemuck::cast_slice(items));
        (start..self.bytes.len()).into()
    }

    /// The GE asks for less, but fetches 16 bytes at a time.
    fn align(&mut self) -> usize {
        self.bytes.resize(self.bytes.len().next_multiple_of(16), 0);
        self.bytes.len()
    }

    fn submesh(
        &mut self,
        index: usize,
        submesh: &Submesh,
        grid: Option<Grid>,
        precision: Precision,
    ) {
        let indices = finite_primitives(submesh);
        let (skin, crowded) = lighten(submesh, &indices);
        if crowded > 0 {
            let cause = format!(
                "{crowded} of the triangles of submesh {index} follow more than the PSP's \
                 {MAX_BATCH_BONES} bones; the lightest are dropped"
            );
            let hint = "limit the weights to 2 a vertex there, or cut the triangles smaller";
            self.diagnostics
                .push(Diagnostic::warning("psp-bones", Place::File, cause).with_hint(hint));
        }
        let compact = precision == Precision::Compact;
        let uv = fit_uv(submesh).filter(|_| compact);
        let floats = Floats { uv: uv.is_none(), position: grid.is_none(), others: !compact };
        let colored = submesh.vertices.iter().any(|vertex| vertex.color != [255; 4]);
        let source = Source {
            submesh,
            skin: &skin,
            grid: grid.unwrap_or(Grid::IDENTITY),
            uv: uv.unwrap_or([Vec2::ONE, Vec2::ZERO]),
        };

        let (first_batch, first_cluster) = (self.batches.len(), self.clusters.len());
        let step = shapes_stored(submesh.morph_keys.len()).div_ceil(2);
        for group in group(submesh, &indices, &skin, usize::from(u16::MAX) / step) {
            self.batch(&source, &group, Layout::new(floats, colored, group.bones.len()), step);
        }
        let first_time = self.times.len();
        self.times.extend(submesh.morph_keys.iter().map(|key| key.time));
        let edges = self.clusters[first_cluster..].iter().map(|cluster| cluster.longest_edge);
        let part = Part {
            longest_edge: edges.fold(0.0, f32::max),
            material: self.append(submesh.material.as_bytes()),
            batches: (first_batch..self.batches.len()).into(),
            times: (first_time..self.times.len()).into(),
            corners: submesh.topology.corners() as u32,
            uv_scale: source.uv[0].into(),
            uv_offset: source.uv[1].into(),
        };
        self.parts.push(part);
    }

    fn batch(&mut self, source: &Source, group: &Group, layout: Layout, step: usize) {
        let start = self.align();
        let stored = shapes_stored(source.submesh.morph_keys.len());
        for &vertex in &group.vertices {
            for shape in 0..stored {
                layout.write(&source.vertex(vertex as usize, shape, &group.bones), &mut self.bytes);
            }
        }
        let vertices = (start..self.bytes.len()).into();
        let indices: Vec<_> =
            group.indices.iter().map(|&index| index as u16 * step as u16).collect();
        let first_cluster = self.clusters.len();
        for run in group.indices.chunks(CLUSTER * source.submesh.topology.corners()) {
            let run: Vec<_> = run.iter().map(|&index| group.vertices[index as usize]).collect();
            self.clusters.push(source.cluster(&run));
        }
        let mut bones = [0; MAX_BATCH_BONES];
        bones[..group.bones.len()].copy_from_slice(&group.bones);
        let clusters = (first_cluster..self.clusters.len()).into();
        let indices = self.append(&indices);
        self.batches.push(Batch { vertices, indices, clusters, layout: layout.bits(), bones });
    }
}

/// The plain list, without the primitives that are nowhere.
fn finite_primitives(submesh: &Submesh) -> Vec<u32> {
    let finite = |&vertex: &u32| {
        shapes(submesh).all(|shape| Vec3::from(shape[vertex as usize].position).is_finite())
    };
    let all: Vec<_> = submesh.list_indices().collect();
    let kept = all.chunks_exact(submesh.topology.corners()).filter(|own| own.iter().all(finite));
    kept.flatten().copied().collect()
}

/// A submesh, and how it is being stored.
struct Source<'a> {
    submesh: &'a Submesh,
    skin: &'a [Influences],
    grid: Grid,
    uv: [Vec2; 2],
}

impl Source<'_> {
    fn vertex(&self, vertex: usize, shape: usize, bones: &[u16]) -> StoredVertex {
        let rest = &self.submesh.vertices[vertex];
        let keys = &self.submesh.morph_keys;
        let own = keys.get(shape).or(keys.last()).map_or(rest, |key| &key.vertices[vertex]);
        let mut weights = [0.0; MAX_BATCH_BONES];
        // Rounding the running sum keeps the total, so that no vertex shrinks toward the origin.
        let (mut sum, mut rounded) = (0.0, 0.0);
        for (bone, weight) in self.skin.get(vertex).into_iter().flat_map(acting) {
            sum += weight;
            let before = core::mem::replace(&mut rounded, libm::roundf(sum * ONE) / ONE);
            if let Some(slot) = bones.iter().position(|&held| held == bone) {
                weights[slot] += rounded - before;
            }
        }
        let uv = (Vec2::from(own.uv) - self.uv[1]) / self.uv[0];
        StoredVertex {
            weights,
            uv: if uv.is_finite() { uv } else { Vec2::ZERO },
            color: rest.color,
            normal: Vec3::from(own.normal).normalize_or_zero(),
            position: self.grid.store(own.position.into()),
        }
    }

    fn cluster(&self, run: &[u32]) -> Cluster {
        let points = shapes(self.submesh).flat_map(|shape| {
            run.iter().map(|&vertex| Vec3::from(shape[vertex as usize].position))
        });
        let low = points.clone().fold(Vec3::MAX, Vec3::min);
        let center = low * 0.5 + points.clone().fold(Vec3::MIN, Vec3::max) * 0.5;
        let farthest = points.map(|point| point.distance_squared(center)).fold(0.0, f32::max);
        let edges = shapes(self.submesh).flat_map(|shape| {
            run.chunks_exact(self.submesh.topology.corners()).map(|own| longest_edge(shape, own))
        });
        Cluster {
            sphere: center.extend(crate::float::sqrt(farthest) + self.grid.scale / ONE).into(),
            longest_edge: edges.fold(0.0, f32::max),
            indices: run.len() as u32,
        }
    }
}
