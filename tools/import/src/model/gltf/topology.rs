//! A primitive's triangles, and the vertices that they use.

use std::collections::HashMap;

use chrysalis_core::{Diagnostic, Place};
use glam::Vec3;
use gltf::json::mesh::{Mode, Primitive};

use super::accessor::Accessor;
use super::document::Document;

pub struct Topology {
    /// For each vertex of the part, its place in the primitive's accessors.
    pub picked: Vec<usize>,
    /// Places in `picked`.
    pub triangles: Vec<[u32; 3]>,
    /// Whether there were indices after the last whole triangle.
    pub leftover: bool,
}

impl Topology {
    /// `mode` is one of those that make triangles, and the primitive has this many `vertices`.
    pub fn read(
        document: &Document,
        primitive: &Primitive,
        mode: Mode,
        vertices: usize,
    ) -> Result<Self, Diagnostic> {
        let indices =
            primitive.indices.map(|index| Accessor::open(document, index, &[1])).transpose()?;
        let count = indices.as_ref().map_or(vertices, |indices| indices.count);
        document.spend(count)?;
        let index = |at| indices.as_ref().map_or(at as u32, |indices| indices.integers::<1>(at)[0]);
        let indices: Vec<u32> = (0..count).map(index).collect();
        if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices) {
            let cause = format!("a triangle uses vertex {index}, but there are {vertices}");
            return Err(Diagnostic::error("out-of-range", Place::File, cause));
        }
        let runs = indices.windows(3);
        let mut triangles: Vec<_> = match mode {
            Mode::TriangleStrip => runs
                .enumerate()
                .map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]])
                .collect(),
            Mode::TriangleFan => runs.map(|run| [run[1], run[2], indices[0]]).collect(),
            _ => indices.as_chunks().0.to_vec(),
        };
        // Strips are joined by triangles that repeat a vertex.
        triangles.retain(|[a, b, c]| a != b && b != c && c != a);
        let picked = compact(triangles.as_flattened_mut());
        Ok(Self { picked, triangles, leftover: mode == Mode::Triangles && count % 3 != 0 })
    }

    /// Splits each vertex between the planes that meet at it, or if the shape can change, between its triangles.
    pub fn facet(&mut self, positions: &Accessor, morphs: bool) {
        let shared = std::mem::take(&mut self.picked);
        let mut made = HashMap::new();
        for triangle in &mut self.triangles {
            let corners = triangle.map(|corner| positions.reals(shared[corner as usize]).into());
            let plane = (face_normal(corners) + 0.0).to_array().map(f32::to_bits);
            for corner in triangle {
                let mut add = || {
                    self.picked.push(shared[*corner as usize]);
                    self.picked.len() as u32 - 1
                };
                *corner =
                    if morphs { add() } else { *made.entry((*corner, plane)).or_insert_with(add) };
            }
        }
    }

    /// The normal of each vertex, after [`facet`](Self::facet).
    pub fn flat_normals(&self, position: impl Fn(usize) -> Vec3) -> Vec<Vec3> {
        let mut normals = vec![Vec3::ZERO; self.picked.len()];
        for triangle in &self.triangles {
            let normal = face_normal(triangle.map(|corner| position(corner as usize)));
            triangle.iter().for_each(|&corner| normals[corner as usize] = normal);
        }
        normals
    }
}

fn face_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

/// Renumbers the corners from 0 without gaps, in the file's order, and returns the old numbers.
fn compact(corners: &mut [u32]) -> Vec<usize> {
    let mut used = corners.to_vec();
    used.sort_unstable();
    used.dedup();
    if used.last().is_some_and(|&last| last as usize >= used.len()) {
        corners
            .iter_mut()
            .for_each(|corner| *corner = used.partition_point(|own| own < corner) as u32);
    }
    used.into_iter().map(|index| index as usize).collect()
}
