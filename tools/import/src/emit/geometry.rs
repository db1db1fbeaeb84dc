//! A scene's meshes, in a pose.

use chrysalis_core::mesh::{IndexedWeights, Vertex};
use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use super::sample::Pose;
use crate::scene::{Mesh, Part, Scene, Skin};

/// One use of a mesh.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub node: usize,
    pub mesh: &'a Mesh,
    pub skin: Option<&'a Skin>,
}

/// A part of a mesh, with its vertices where they are to be written.
pub struct Piece {
    pub material: Option<usize>,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    /// Empty, or one for each vertex.
    pub skin: Vec<IndexedWeights>,
}

/// Those that have triangles.
pub fn instances(scene: &Scene) -> Vec<Instance<'_>> {
    let instance = |(index, node): (usize, &crate::scene::Node)| {
        let mesh = &scene.meshes[node.mesh?];
        let weighted = mesh.parts.iter().any(|part| part.weights.iter().any(|own| !own.is_empty()));
        let skin = node
            .skin
            .map(|skin| &scene.skins[skin])
            .filter(|skin| weighted && !skin.joints.is_empty());
        mesh.parts.iter().any(|part| !part.triangles.is_empty()).then_some(Instance {
            node: index,
            mesh,
            skin,
        })
    };
    scene.nodes.iter().enumerate().filter_map(instance).collect()
}

pub fn fill_normals(scene: &mut Scene) {
    for part in scene.meshes.iter_mut().flat_map(|mesh| &mut mesh.parts) {
        if part.vertices.iter().any(|vertex| vertex.normal == [0.0; 3]) {
            let means = mean_normals(&part.vertices, &part.triangles);
            for (vertex, mean) in
                part.vertices.iter_mut().zip(means).filter(|(own, _)| own.normal == [0.0; 3])
            {
                vertex.normal = mean.normalize_or(Vec3::Y).into();
            }
        }
    }
}

/// Weighted by area, and not of unit length.
fn mean_normals(vertices: &[Vertex], triangles: &[[u32; 3]]) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; vertices.len()];
    for corners in triangles {
        let [a, b, c] = corners.map(|at| Vec3::from(vertices[at as usize].position));
        corners.iter().for_each(|&at| sums[at as usize] += (b - a).cross(c - a));
    }
    sums
}

impl<'a> Instance<'a> {
    pub fn parts(&self) -> impl Iterator<Item = &'a Part> + use<'a> {
        self.mesh.parts.iter().filter(|part| !part.triangles.is_empty())
    }

    pub fn has_shapes(&self) -> bool {
        self.parts().any(|part| !part.shapes.is_empty())
    }

    /// The matrix of each joint, and last that of the vertices without weights.
    pub fn matrices(&self, pose: &Pose) -> Vec<Affine3A> {
        let Some(skin) = self.skin else { return vec![pose.world[self.node]] };
        let joints = skin
            .joints
            .iter()
            .zip(&skin.inverse_binds)
            .map(|(&joint, bind)| pose.world[joint] * *bind);
        joints
            .chain([skin.unweighted.map_or(Affine3A::IDENTITY, |node| pose.world[node])])
            .collect()
    }

    /// The places in [`matrices`](Self::matrices) that move a vertex, with weights that sum to 1.
    pub fn weights(&self, part: &Part, vertex: usize, out: &mut Vec<(u32, f32)>) {
        out.clear();
        let listed = self.skin.and(part.weights.get(vertex)).into_iter().flatten();
        for &(joint, weight) in listed.filter(|(_, weight)| *weight > 0.0) {
            match out.iter_mut().find(|own| own.0 == joint) {
                Some(own) => own.1 += weight,
                None => out.push((joint, weight)),
            }
        }
        if out.is_empty() {
            out.push((self.skin.map_or(0, |skin| skin.joints.len() as u32), 1.0));
        }
        let sum: f32 = out.iter().map(|own| own.1).sum();
        out.iter_mut().for_each(|own| own.1 /= sum);
    }

    /// In world space.
    pub fn posed(&self, pose: &Pose) -> Vec<Piece> {
        let (matrices, mut weights) = (self.matrices(pose), Vec::new());
        let piece = |part: &Part| {
            let shaped = shaped(part, &pose.shape_weights[self.node]);
            if self.skin.is_none() {
                return Piece::new(part, shaped, &matrices[0]);
            }
            let (mut piece, mut handedness) = (Piece::new(part, shaped, &Affine3A::IDENTITY), 0.0);
            for (index, vertex) in piece.vertices.iter_mut().enumerate() {
                self.weights(part, index, &mut weights);
                let mut blend = Affine3A::ZERO;
                for &(joint, weight) in &weights {
                    blend.matrix3 += matrices[joint as usize].matrix3 * weight;
                    blend.translation += matrices[joint as usize].translation * weight;
                }
                handedness += blend.matrix3.determinant().signum();
                transform(vertex, &blend, &normal_matrix(&blend));
            }
            piece.turn_inside_out_if(handedness < 0.0);
            piece
        };
        self.parts().map(piece).collect()
    }
}

/// A part's vertices with its shape keys applied.
pub fn shaped(part: &Part, weights: &[f32]) -> Vec<Vertex> {
    let mut vertices = part.vertices.clone();
    let mut lacks_normals = false;
    for (shape, &weight) in part.shapes.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
        for (vertex, &offset) in vertices.iter_mut().zip(&shape.positions) {
            vertex.position = (Vec3::from(vertex.position) + offset * weight).into();
        }
        for (vertex, &offset) in vertices.iter_mut().zip(&shape.normals) {
            vertex.normal = (Vec3::from(vertex.normal) + offset * weight).into();
        }
        lacks_normals |= shape.normals.is_empty() && !shape.positions.is_empty();
    }
    if lacks_normals {
        // Each normal turns as its triangles have, which keeps hard edges and authored normals.
        let [before, after] =
            [&part.vertices, &vertices].map(|own| mean_normals(own, &part.triangles));
        for (((vertex, own), before), after) in
            vertices.iter_mut().zip(&part.vertices).zip(before).zip(after)
        {
            if let Some((before, after)) = before.try_normalize().zip(after.try_normalize()) {
                vertex.normal =
                    (glam::Quat::from_rotation_arc(before, after) * Vec3::from(own.normal)).into();
            }
        }
    }
    vertices
}

impl Piece {
    pub fn new(part: &Part, mut vertices: Vec<Vertex>, matrix: &Affine3A) -> Self {
        let for_normals = normal_matrix(matrix);
        vertices.iter_mut().for_each(|vertex| transform(vertex, matrix, &for_normals));
        let mut piece = Self {
            material: part.material,
            vertices,
            triangles: part.triangles.clone(),
            skin: Vec::new(),
        };
        piece.turn_inside_out_if(matrix.matrix3.determinant() < 0.0);
        piece
    }

    /// A mirror turns the winding round, and so this has to as well.
    fn turn_inside_out_if(&mut self, mirrored: bool) {
        self.triangles.iter_mut().filter(|_| mirrored).for_each(|corners| corners.swap(1, 2));
    }
}

/// The inverse transpose, up to a positive factor. It exists for a flat matrix too.
fn normal_matrix(matrix: &Affine3A) -> Mat3A {
    let scale =
        matrix.matrix3.to_cols_array().into_iter().map(f32::abs).fold(f32::MIN_POSITIVE, f32::max);
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = matrix.matrix3 / scale;
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * x.dot(y.cross(z)).signum()
}

fn transform(vertex: &mut Vertex, matrix: &Affine3A, for_normals: &Mat3A) {
    vertex.position = matrix.transform_point3(vertex.position.into()).into();
    vertex.normal = (*for_normals * Vec3A::from(vertex.normal)).normalize_or(Vec3A::Y).into();
}

/// The corners of the box around some vertices.
pub fn extent<'a>(vertices: impl Iterator<Item = &'a Vertex>) -> [Vec3; 2] {
    let points = vertices.map(|vertex| Vec3::from(vertex.position));
    points.fold([Vec3::MAX, Vec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

/// The diagonal of the box around them.
pub fn size(pieces: &[Piece]) -> f32 {
    let [low, high] = extent(pieces.iter().flat_map(|piece| &piece.vertices));
    low.distance(high).max(1e-6)
}
