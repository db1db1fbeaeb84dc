//! What the editor needs of each mesh in the level: its bounds, its triangles and its edges.

use std::cell::OnceCell;
use std::collections::HashMap;

use bevy::math::Affine3A;
use bevy::prelude::{Vec3, Vec4, World};
use chrysalis_asset::{Key, Library, Status};
use chrysalis_core::collision::{Bvh, Ray};
use chrysalis_core::mesh::{Bounds, Mesh, Submesh, Topology, Vertex};
use chrysalis_mesh::shapes::cuboid;

pub struct Shape {
    pub key: Key<Mesh>,
    /// `None` while it is loading.
    pub bounds: Option<Bounds>,
    pub triangles: Vec<[Vec3; 3]>,
    pub is_skinned: bool,
    revision: u64,
    tree: OnceCell<Bvh>,
    wires: Option<Key<Mesh>>,
}

impl Shape {
    fn of(key: Key<Mesh>, library: &Library<Mesh>) -> Self {
        // What is missing shows as a cube, and has to be as easy to pick.
        let stand_in =
            (library.status(&key) != Status::Loading).then(|| Mesh::from(cuboid("", Vec3::ONE)));
        let mesh = library.get(&key).or(stand_in.as_ref());
        let mut triangles = Vec::new();
        for submesh in
            mesh.iter().flat_map(|mesh| &mesh.submeshes).filter(|it| it.topology.corners() == 3)
        {
            let corners = Vec::from_iter(
                submesh.list_indices().map(|at| Vec3::from(submesh.vertices[at as usize].position)),
            );
            triangles.extend_from_slice(corners.as_chunks().0);
        }
        let (bounds, is_skinned) =
            (mesh.map(Mesh::bounds), mesh.is_some_and(|mesh| mesh.skeleton.is_some()));
        Self {
            revision: library.revision_of(&key),
            key,
            bounds,
            triangles,
            is_skinned,
            tree: OnceCell::new(),
            wires: None,
        }
    }

    /// How far along a ray its nearest front face is, and its nearest back face.
    pub fn cast(&self, placed: Affine3A, origin: Vec3, direction: Vec3) -> [f32; 2] {
        let mut nearest = [f32::INFINITY; 2];
        let inverse = placed.inverse();
        let (along, stretch) = inverse.transform_vector3(direction).normalize_and_length();
        if inverse.is_finite() && stretch > 0.0 {
            let ray = Ray::new(inverse.transform_point3(origin), along, f32::INFINITY);
            self.tree.get_or_init(|| Bvh::new(self.triangles.iter().copied())).any(&ray, |hit| {
                let [a, b, c] = self.triangles[hit.triangle];
                let side = &mut nearest[usize::from((b - a).cross(c - a).dot(along) > 0.0)];
                *side = side.min(hit.distance / stretch);
                false
            });
        }
        nearest
    }
}

#[derive(Default)]
pub struct Shapes {
    all: Vec<Shape>,
    by_path: HashMap<String, usize>,
    seen: u64,
}

impl std::ops::Index<usize> for Shapes {
    type Output = Shape;

    fn index(&self, index: usize) -> &Shape {
        &self.all[index]
    }
}

impl Shapes {
    pub(super) fn load(&mut self, world: &mut World, path: &str) -> usize {
        if let Some(&index) = self.by_path.get(path) {
            return index;
        }
        let mut library = world.resource_mut::<Library<Mesh>>();
        self.by_path.insert(path.into(), self.all.len());
        self.all.push(Shape::of(library.load(path), &library));
        self.all.len() - 1
    }

    pub fn are_loaded(&self) -> bool {
        self.all.iter().all(|shape| shape.bounds.is_some())
    }

    /// Says whether any has arrived or changed.
    pub(super) fn follow(&mut self, world: &World) -> bool {
        let library = world.resource::<Library<Mesh>>();
        if std::mem::replace(&mut self.seen, library.revision()) == library.revision() {
            return false;
        }
        let stale =
            self.all.iter_mut().filter(|shape| shape.revision != library.revision_of(&shape.key));
        stale.map(|shape| *shape = Shape::of(shape.key.clone(), library)).count() > 0
    }

    /// Around some of them. Its radius is negative if there is nothing to be around.
    pub(super) fn sphere(&self, indices: &[usize], placed: Affine3A) -> Vec4 {
        let mut all = indices.iter().filter_map(|&index| self.all[index].bounds.as_ref());
        let Some(first) = all.next() else { return placed.translation.extend(-1.0) };
        let radius = all.fold(first.radius, |radius, other| {
            radius.max(other.center.distance(first.center) + other.radius)
        });
        let axes = placed.matrix3;
        let stretch = axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length());
        placed.transform_point3(first.center).extend(radius * stretch)
    }

    /// A mesh of its edges, once it has loaded.
    pub(super) fn wires(&mut self, world: &mut World, index: usize) -> Option<Key<Mesh>> {
        let Shape { triangles, wires, .. } = &mut self.all[index];
        if wires.is_none() && !triangles.is_empty() {
            let corners = triangles.iter().flatten().map(|&corner| Vertex::new(corner)).collect();
            let edges = (0..triangles.len() as u32)
                .flat_map(|at| [0, 1, 1, 2, 2, 0].map(|corner| at * 3 + corner));
            let lines = Submesh::new("", Topology::Lines, corners).with_indices(edges.collect());
            *wires = Some(world.resource_mut::<Library<Mesh>>().add(lines));
        }
        wires.clone()
    }
}
