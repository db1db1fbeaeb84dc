//! Makes solids of colliders, as their meshes arrive and their entities move.

use alloc::vec::Vec;

use bevy::prelude::{
    Component, DetectChanges, Entity, GlobalTransform, Query, Ref, ResMut, Transform, Vec3,
};
use chrysalis_asset::{Key, Library, Status};
use chrysalis_core::mesh::Mesh;
use chrysalis_mesh::MeshSource;

use crate::Collisions;
use crate::solid::Solid;

/// Makes the triangles of meshes solid, from both sides, at the entity's transform.
///
/// Moving or turning it is cheap. Scaling it, or changing a mesh, builds its tree again. An animated
/// mesh is solid as it is at rest.
#[derive(Component, Clone, Debug)]
#[require(Transform, Loaded)]
pub struct Collider(Vec<MeshSource>);

impl Collider {
    /// Of a `.mesh` file of either kind, or of a mesh in the library.
    pub fn new(mesh: impl Into<MeshSource>) -> Self {
        Self::from_iter([mesh])
    }
}

impl<M: Into<MeshSource>> FromIterator<M> for Collider {
    fn from_iter<I: IntoIterator<Item = M>>(meshes: I) -> Self {
        Self(meshes.into_iter().map(Into::into).collect())
    }
}

#[derive(Component, Default)]
pub(crate) struct Loaded {
    keys: Vec<Key<Mesh>>,
    /// The latest revision of the meshes that the solid was made of.
    revision: Option<u64>,
}

pub(crate) fn follow(
    mut colliders: Query<(Entity, Ref<Collider>, &mut Loaded, Ref<GlobalTransform>)>,
    mut meshes: ResMut<Library<Mesh>>,
    mut collisions: ResMut<Collisions>,
) {
    let Collisions { solids, waiting } = &mut *collisions;
    solids.retain(|solid| colliders.contains(solid.entity));
    *waiting = false;
    for (entity, collider, mut loaded, placed) in &mut colliders {
        if collider.is_changed() {
            let keys = collider.0.iter().filter_map(|source| match source {
                MeshSource::Path(path) => Some(meshes.load_for(path, "a collider")),
                MeshSource::Key(key) => Some(key.clone()),
                _ => None,
            });
            *loaded = Loaded { keys: keys.collect(), revision: None };
        }
        if loaded.keys.iter().any(|key| meshes.status(key) == Status::Loading) {
            *waiting = true;
            continue;
        }
        let revision =
            Some(loaded.keys.iter().map(|key| meshes.revision_of(key)).max().unwrap_or(0));
        let found = solids.binary_search_by_key(&entity, |solid| solid.entity);
        if let Ok(index) = found
            && loaded.revision == revision
            && (!placed.is_changed() || solids[index].move_to(placed.affine()))
        {
            continue;
        }
        loaded.revision = revision;
        let all = loaded.keys.iter().filter_map(|key| meshes.get(key)).flat_map(triangles);
        let solid = Solid::new(entity, all, placed.affine());
        match found {
            Ok(index) => solids[index] = solid,
            Err(index) => solids.insert(index, solid),
        }
    }
}

fn triangles(mesh: &Mesh) -> Vec<[Vec3; 3]> {
    let decoded = mesh.cooked().map(|cooked| cooked.decode());
    let submeshes = &decoded.as_ref().unwrap_or(mesh).submeshes;
    let mut corners = Vec::new();
    for submesh in submeshes.iter().filter(|submesh| submesh.topology.corners() == 3) {
        let vertex = |index: u32| submesh.vertices.get(index as usize);
        let place = |index| vertex(index).map_or(Vec3::NAN, |vertex| vertex.position.into());
        corners.extend(submesh.list_indices().map(place));
    }
    corners.as_chunks().0.to_vec()
}
