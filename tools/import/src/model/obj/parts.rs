//! From faces to indexed triangles, in one part for each material.

use chrysalis_core::Diagnostic;
use chrysalis_core::mesh::Vertex;
use glam::Vec4;
use hashbrown::HashMap;

use super::geometry::{Geometry, Run};
use super::polygon::Triangulator;
use crate::scene::Part;

pub struct Builder<'a> {
    geometry: &'a Geometry,
    /// The scene's material for each `usemtl`.
    materials: &'a [Option<usize>],
    triangulator: Triangulator,
}

impl<'a> Builder<'a> {
    pub fn new(geometry: &'a Geometry, materials: &'a [Option<usize>]) -> Self {
        Self { geometry, materials, triangulator: Triangulator::default() }
    }

    /// The parts of some runs, each with the corner that each of its vertices came from.
    pub fn parts(
        &mut self,
        runs: impl IntoIterator<Item = &'a Run>,
    ) -> Result<Vec<(Part, Vec<u32>)>, Diagnostic> {
        let material = |run: &Run| self.materials[run.state.material?];
        let by_material = grouped(runs, material);
        by_material.into_iter().map(|(material, runs)| self.part(material, &runs)).collect()
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        self.triangulator.warning()
    }

    fn part(
        &mut self,
        material: Option<usize>,
        runs: &[&Run],
    ) -> Result<(Part, Vec<u32>), Diagnostic> {
        let geometry = self.geometry;
        let (mut triangles, mut origins) = (Vec::new(), Vec::new());
        let mut known = HashMap::new();
        for face in runs.iter().flat_map(|run| run.faces.clone()) {
            for triangle in self.triangulator.cut(geometry, face)? {
                triangles.push(triangle.map(|corner| {
                    *known.entry(geometry.corners[corner]).or_insert_with(|| {
                        origins.push(corner as u32);
                        origins.len() as u32 - 1
                    })
                }));
            }
        }
        drop(known);
        let vertices = origins.iter().map(|&corner| vertex(geometry, corner as usize)).collect();
        Ok((Part { material, vertices, triangles, ..Part::default() }, origins))
    }
}

/// The runs that have each key, in the order in which the keys first come.
pub fn grouped<'a, K: Copy + Eq + std::hash::Hash>(
    runs: impl IntoIterator<Item = &'a Run>,
    key: impl Fn(&'a Run) -> K,
) -> Vec<(K, Vec<&'a Run>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for run in runs {
        let place = *places.entry(key(run)).or_insert_with(|| {
            groups.push((key(run), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(run);
    }
    groups
}

fn vertex(geometry: &Geometry, corner: usize) -> Vertex {
    let color =
        geometry.colors.get(geometry.corners[corner].position as usize).unwrap_or(&Vec4::ONE);
    Vertex::new(geometry.position(corner))
        .with_uv(geometry.uv(corner))
        .with_normal(geometry.normal(corner))
        .with_color(color.to_array().map(|value| (value * 255.0 + 0.5) as u8))
}
