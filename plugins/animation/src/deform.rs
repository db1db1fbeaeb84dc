//! Poses the characters that some view may see, on all the cores there are.

use alloc::vec::Vec;

use bevy::ecs::system::NonSendMarker;
use bevy::platform::sync::{Mutex, PoisonError};
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, available_parallelism};
use chrysalis_asset::Library;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::pose::{Pose, SkinMatrix, morph_span};
use chrysalis_mesh::Deformation;
use chrysalis_render::{NoCulling, Sight};

use crate::playback::Playback;

/// Characters that a thread takes at a time: about 40 µs of work, against which its lock is free.
const BATCH: usize = 32;

/// Waking another thread costs about as much as two batches.
const BATCHES_FOR_A_THREAD: usize = 3;

pub(crate) fn deform(
    mut characters: Query<(
        Entity,
        &GlobalTransform,
        Has<NoCulling>,
        &mut Playback,
        &mut Deformation,
    )>,
    (sight, meshes): (Sight, Res<Library<Mesh>>),
    (mut poses, mut cores): (Local<Vec<Pose>>, Local<Option<usize>>),
    // On the main thread it works beside the pool. On a thread of the pool it would be one of them.
    _: NonSendMarker,
) {
    let pool = ComputeTaskPool::try_get();
    let spare_cores = *cores.get_or_insert_with(available_parallelism) - 1;
    let threads = pool.map_or(0, |pool| pool.thread_num()).min(spare_cores);
    for (entities, transforms, never_culled, mut playbacks, mut deformations) in
        characters.contiguous_iter_mut().into_iter().flatten()
    {
        let batches = (entities.chunks(BATCH).zip(transforms.chunks(BATCH)))
            .zip(playbacks.bypass_change_detection().chunks_mut(BATCH))
            .zip(deformations.bypass_change_detection().chunks_mut(BATCH));
        let helpers = threads.min(batches.len() / BATCHES_FOR_A_THREAD);
        if poses.len() <= helpers {
            poses.resize_with(helpers + 1, Pose::default);
        }
        let batches = Mutex::new(batches);
        let next = || batches.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |pose: &mut Pose| {
            while let Some((((entities, transforms), playbacks), deformations)) = next() {
                for (((&entity, transform), playback), deformation) in
                    entities.iter().zip(transforms).zip(playbacks).zip(deformations)
                {
                    let seen = |sphere: Option<Vec4>| {
                        let in_view =
                            |sphere| never_culled || sight.sees(&transform.affine(), sphere);
                        !sight.hides(entity) && sphere.is_none_or(in_view)
                    };
                    deform_one(playback, deformation, transform, seen, &meshes, pose);
                }
            }
        };
        match (pool, &mut poses[..=helpers]) {
            (Some(pool), [own, others @ ..]) if !others.is_empty() => {
                pool.scope(|scope| {
                    others.iter_mut().for_each(|pose| scope.spawn(async { work(pose) }));
                    work(own);
                });
            }
            (_, poses) => work(&mut poses[0]),
        }
    }
}

fn deform_one(
    playback: &mut Playback,
    deformation: &mut Deformation,
    transform: &GlobalTransform,
    seen: impl Fn(Option<Vec4>) -> bool,
    meshes: &Library<Mesh>,
    pose: &mut Pose,
) {
    deformation.fresh = false;
    if playback.applied && !playback.has_targets() {
        return;
    }
    let character = playback.character.as_deref();
    let bones = character.and_then(|character| character.rig()).map_or(0, |rig| rig.bone_count());
    let morphed = character
        .filter(|character| character.has_morph())
        .and_then(|character| meshes.at(character.mesh_slot));
    let submeshes = morphed.map_or(&[][..], |(mesh, _)| &mesh.submeshes);

    if bones > 0 {
        let reach = playback.reach();
        if !seen(reach) {
            // The renderer culls it by the same sphere, so its old matrices are never drawn.
            deformation.fresh = core::mem::replace(&mut deformation.sphere, reach) != reach;
            return;
        }
    }
    deformation.skin.resize(bones, SkinMatrix::IDENTITY);
    deformation.sphere = playback
        .pose(pose, || transform.affine())
        .zip(character.and_then(|it| it.bounds()))
        .map(|(rig, bounds)| {
            pose.skin(rig, &mut deformation.skin);
            bounds.sphere(&deformation.skin)
        });
    deformation.morph.clear();
    deformation.morph.extend(
        submeshes.iter().map(|submesh| morph_span(&submesh.morph_keys, playback.morph_time)),
    );
    (deformation.fresh, playback.applied) = (true, true);
}
