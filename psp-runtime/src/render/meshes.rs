//! The meshes that the GE can read.

use alloc::vec::Vec;

use bevy::math::{Affine3A, Vec3};
use chrysalis_asset::{Library, Problems};
use chrysalis_core::mesh::Mesh;
use chrysalis_core::pose::SkinMatrix;
use chrysalis_core::psp::{CookedMesh, Grid, Layout, MAX_BATCH_BONES};

use crate::ge::command::vertex;
use crate::ge::{Address, Device, List, Shared};

/// What each draw needs of a batch, worked out once.
pub struct GeBatch {
    pub layout: Layout,
    pub format: u32,
    pub vertices: Address,
    pub indices: Address,
    pub count: usize,
    /// The shapes that each vertex has.
    pub shapes: usize,
    pub bones: [u16; MAX_BATCH_BONES],
}

pub struct GeMesh {
    pub cooked: CookedMesh,
    pub grid: Grid,
    pub model_from_stored: SkinMatrix,
    /// Of its bounds.
    pub radius: f32,
    /// By submesh.
    pub batches: Vec<Vec<GeBatch>>,
    shared: Shared,
}

impl GeMesh {
    fn new(cooked: CookedMesh, list: &mut List<impl Device>) -> Self {
        let shared = list.share(cooked.block());
        let batches = cooked.parts().iter().map(|part| {
            let own = cooked.batches(part).map(|batch| GeBatch {
                layout: batch.layout,
                format: batch.layout.bits() | if batch.shapes > 1 { vertex::TWO_SHAPES } else { 0 },
                vertices: shared.address().plus(batch.vertices.start),
                indices: shared.address().plus(batch.indices.start),
                count: batch.index_list().len(),
                shapes: batch.shapes,
                bones: core::array::from_fn(|slot| batch.bones.get(slot).copied().unwrap_or(0)),
            });
            own.collect()
        });
        let batches = batches.collect();
        let grid = cooked.grid();
        let restore = Affine3A::from_translation(grid.origin.into())
            * Affine3A::from_scale(Vec3::splat(grid.scale));
        Self {
            grid,
            model_from_stored: SkinMatrix::from_affine(restore),
            radius: cooked.bounds().radius,
            batches,
            cooked,
            shared,
        }
    }

    pub fn origin(&self) -> Vec3 {
        self.grid.origin.into()
    }
}

/// By their slots in the library, each with its revision.
#[derive(Default)]
pub struct Meshes {
    slots: Vec<(u64, Option<GeMesh>)>,
    seen: u64,
}

impl Meshes {
    pub fn get(&self, slot: u32) -> Option<&GeMesh> {
        self.slots.get(slot as usize)?.1.as_ref()
    }

    /// A mesh from the pack is used where it lies. One that the game made or changed is cooked here.
    pub fn follow(
        &mut self,
        library: &Library<Mesh>,
        list: &mut List<impl Device>,
        problems: &mut Problems,
    ) {
        if core::mem::replace(&mut self.seen, library.revision()) == library.revision() {
            return;
        }
        self.slots.resize_with(library.capacity(), || (0, None));
        for (index, (revision, held)) in self.slots.iter_mut().enumerate() {
            let now = library.at(index);
            let latest = now.map_or(0, |(_, revision)| revision);
            if core::mem::replace(revision, latest) == latest {
                continue;
            }
            if let Some(former) = held.take() {
                list.retire(former.shared);
            }
            let Some((mesh, _)) = now else { continue };
            let cooked = CookedMesh::new(mesh);
            let name = library.file_at(index).map_or("a mesh made in code", |(_, path)| path);
            cooked.diagnostics.into_iter().for_each(|found| problems.report(name, found));
            *held = cooked.value.map(|cooked| GeMesh::new(cooked, list));
        }
    }
}
