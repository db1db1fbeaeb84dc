//! Spells out the chunks of mesh files, independently of the writer under test.

use chrysalis_core::mesh::Vertex;

/// The offset of the first vertex in a submesh chunk whose material has one letter.
pub const SUBMESH_HEAD: usize = 11;

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn integers(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn records(vertices: &[Vertex]) -> Vec<u8> {
    let record = |own: &Vertex| {
        [floats(&own.uv), own.color.to_vec(), floats(&own.normal), floats(&own.position)].concat()
    };
    vertices.iter().flat_map(record).collect()
}

pub fn triangle() -> [Vertex; 3] {
    [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(Vertex::new)
}

/// Two triangles that share the corners (0, 0) and (1, 1).
pub fn quad() -> [Vertex; 6] {
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
        .map(|[x, y]| Vertex::new([x, y, 0.0]))
}

pub fn submesh(name: &[u8], vertices: &[Vertex]) -> Vec<u8> {
    let head = integers(&[vertices.len() as u32, 36]);
    [&[1, name.len() as u8], name, &head, &records(vertices)].concat()
}

/// A submesh called `m` with one of `fronts` before each vertex.
pub fn skinned(vertices: &[Vertex], fronts: &[Vec<u8>]) -> Vec<u8> {
    let mut out = vec![1, 1, b'm'];
    out.extend(integers(&[vertices.len() as u32, 36 + fronts[0].len() as u32]));
    for (vertex, front) in vertices.iter().zip(fronts.iter().cycle()) {
        out.extend([front.clone(), records(&[*vertex])].concat());
    }
    out
}

pub fn indexed(weights: [f32; 4], bones: [u32; 4]) -> Vec<u8> {
    [floats(&weights), integers(&bones)].concat()
}

/// A whole file: a triangle with `front` before each vertex, and a skeleton.
pub fn skinned_triangle(front: Vec<u8>) -> Vec<u8> {
    [skinned(&triangle(), &[front]), link(b"a.skeleton")].concat()
}

pub fn bounds(sphere: [f32; 4]) -> Vec<u8> {
    [vec![2], floats(&sphere)].concat()
}

pub fn animation(length: f32) -> Vec<u8> {
    [vec![3], floats(&[length])].concat()
}

pub fn track(submesh: u8) -> Vec<u8> {
    vec![4, submesh]
}

pub fn key(time: f32, vertices: &[Vertex]) -> Vec<u8> {
    [vec![5], floats(&[time]), integers(&[vertices.len() as u32, 36]), records(vertices)].concat()
}

pub fn link(path: &[u8]) -> Vec<u8> {
    [&[6, path.len() as u8], path].concat()
}

/// The 18 bytes that come before the keys of a one-second animation of one submesh.
pub fn morph_head() -> Vec<u8> {
    [animation(1.0), submesh(b"m", &[]), track(0)].concat()
}
