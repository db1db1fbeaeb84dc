//! An OBJ file as it was written: lists of values, and faces that index them.

use std::ops::Range;

use chrysalis_core::{Diagnostic, Place};
use glam::{DVec3, Vec2, Vec3, Vec4};

/// In place of an index that a corner does not have. It is beyond every list.
pub const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub struct Geometry {
    pub positions: Vec<Vec3>,
    /// For each position, from 0 to 1. Those that are left out at the end are white.
    pub colors: Vec<Vec4>,
    pub uvs: Vec<Vec2>,
    /// Each is of unit length, or zero.
    pub normals: Vec<Vec3>,
    /// Those of every face, one face after another.
    pub corners: Vec<Corner>,
    /// Where in `corners` each face ends. There is a face, and each has three corners or more.
    pub face_ends: Vec<u32>,
    /// Between them they have every face, in order.
    pub runs: Vec<Run>,
    /// What each `o` and `g` says.
    pub names: Vec<String>,
    /// What each `usemtl` says.
    pub materials: Vec<Named>,
    /// What each `mtllib` says.
    pub libraries: Vec<Named>,
    pub warnings: Vec<Diagnostic>,
}

/// Indices from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Corner {
    pub position: u32,
    pub uv: u32,
    pub normal: u32,
}

/// Faces that follow one another with the same `state`.
pub struct Run {
    pub faces: Range<usize>,
    pub state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct State {
    /// In `names`.
    pub object: Option<usize>,
    /// In `names`.
    pub group: Option<usize>,
    /// In `materials`.
    pub material: Option<usize>,
    /// The smoothing group, or 0 for flat faces.
    pub smoothing: u32,
}

pub struct Named {
    pub name: String,
    pub place: Place,
}

impl Geometry {
    /// Where a face is in `corners`.
    pub fn face(&self, face: usize) -> Range<usize> {
        face.checked_sub(1).map_or(0, |before| self.face_ends[before] as usize)
            ..self.face_ends[face] as usize
    }

    pub fn position(&self, corner: usize) -> Vec3 {
        self.positions[self.corners[corner].position as usize]
    }

    pub fn uv(&self, corner: usize) -> Vec2 {
        self.uvs.get(self.corners[corner].uv as usize).copied().unwrap_or_default()
    }

    pub fn normal(&self, corner: usize) -> Vec3 {
        self.normals.get(self.corners[corner].normal as usize).copied().unwrap_or_default()
    }

    /// The normal of a triangle of corners, as long as twice its area. No `f32` can overflow it.
    pub fn area(&self, triangle: [usize; 3]) -> DVec3 {
        let [a, b, c] = triangle.map(|corner| self.position(corner).as_dvec3());
        (b - a).cross(c - a)
    }

    /// Likewise for a whole face, which need not be convex or flat.
    pub fn face_area(&self, face: usize) -> DVec3 {
        fan(self.face(face)).map(|triangle| self.area(triangle)).sum()
    }
}

pub fn fan(corners: Range<usize>) -> impl Iterator<Item = [usize; 3]> {
    (corners.start + 2..corners.end).map(move |corner| [corners.start, corner - 1, corner])
}
