//! Splits a submesh into what the GE can draw at once.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::{MAX_BATCH_BONES, NO_BONE};
use crate::mesh::{Influences, Submesh};

/// The longest list that one command draws. It is a multiple of 1, 2 and 3.
const MAX_INDICES: usize = 65532;

/// Primitives that share their bones, and the vertices that they use.
#[derive(Default)]
pub(super) struct Group {
    pub bones: Vec<u16>,
    /// Indices into the submesh's vertices.
    pub vertices: Vec<u32>,
    /// Indices into `vertices`.
    pub indices: Vec<u32>,
}

/// The bones that move a vertex, with [`NO_BONE`] if none does.
pub(super) fn acting(own: &Influences) -> impl Iterator<Item = (u16, f32)> + Clone {
    let pairs = own.bones.into_iter().zip(own.weights);
    let pairs = pairs.filter(|&(_, weight)| weight > 0.0 && weight.is_finite());
    let still = pairs.clone().next().is_none().then_some((NO_BONE, 1.0));
    pairs.chain(still)
}

fn bones_of(skin: &[Influences], corners: &[u32]) -> Vec<u16> {
    let own = corners.iter().filter_map(|&corner| skin.get(corner as usize));
    let mut bones: Vec<_> = own.flat_map(acting).map(|(bone, _)| bone).collect();
    bones.sort_unstable();
    bones.dedup();
    bones
}

/// The submesh's skin with at most 8 bones on any triangle, and how many triangles had more.
///
/// Such a triangle loses the bone whose largest weight on it is the smallest, until 8 are left. A
/// vertex never loses its heaviest bone, and its other weights grow to make up the loss. It changes
/// wherever it is used, and so does any other at its place with its weights, so no crack opens.
pub(super) fn lighten(submesh: &Submesh, indices: &[u32]) -> (Vec<Influences>, usize) {
    let mut skin = submesh.skin.clone();
    let triangles = || indices.chunks_exact(submesh.topology.corners());
    let crowded =
        |skin: &[Influences], corners: &[u32]| bones_of(skin, corners).len() > MAX_BATCH_BONES;
    let faulty: Vec<_> = triangles().filter(|corners| crowded(&skin, corners)).collect();
    if faulty.is_empty() {
        return (skin, 0);
    }
    let identity = |vertex: u32| {
        let (place, own) =
            (submesh.vertices[vertex as usize].position, submesh.skin[vertex as usize]);
        (place.map(f32::to_bits), own.bones, own.weights.map(f32::to_bits))
    };
    let mut twins = BTreeMap::<_, Vec<usize>>::new();
    for vertex in 0..skin.len() {
        twins.entry(identity(vertex as u32)).or_default().push(vertex);
    }
    for &corners in &faulty {
        while crowded(&skin, corners) {
            let Some(lightest) = lightest_bone(&skin, corners) else { break };
            for &corner in corners {
                let lighter = without(skin[corner as usize], lightest);
                twins[&identity(corner)].iter().for_each(|&twin| skin[twin] = lighter);
            }
        }
    }
    (skin, faulty.len())
}

/// At most 3 bones are the heaviest of a corner, so among more than 8 there is always another.
fn lightest_bone(skin: &[Influences], corners: &[u32]) -> Option<u16> {
    let own = || corners.iter().map(|&corner| acting(&skin[corner as usize]));
    let heaviest = |bone| {
        own().any(|all| all.max_by(|a, b| a.1.total_cmp(&b.1)).is_some_and(|it| it.0 == bone))
    };
    let largest =
        |bone| own().flatten().filter(|it| it.0 == bone).map(|it| it.1).fold(0.0, f32::max);
    let candidates = bones_of(skin, corners).into_iter().filter(|&bone| !heaviest(bone));
    candidates.min_by(|&a, &b| largest(a).total_cmp(&largest(b)))
}

fn without(mut own: Influences, bone: u16) -> Influences {
    let sum = |own: &Influences| acting(own).map(|(_, weight)| weight).sum::<f32>();
    let before = sum(&own);
    for (held, weight) in own.bones.iter().zip(&mut own.weights) {
        if *held == bone {
            *weight = 0.0;
        }
    }
    let growth = before / sum(&own);
    Influences { weights: own.weights.map(|weight| weight * growth), ..own }
}

/// Groups of at most 8 bones and `most_vertices` vertices. Within each, primitives keep their order.
pub(super) fn group(
    submesh: &Submesh,
    indices: &[u32],
    skin: &[Influences],
    most_vertices: usize,
) -> Vec<Group> {
    let corners = submesh.topology.corners();
    let mut groups = Vec::new();
    let mut renamed = vec![None; submesh.vertices.len()];
    for (bones, primitives) in by_bones(indices, corners, skin) {
        let mut primitives = primitives.into_iter().peekable();
        while primitives.peek().is_some() {
            let mut group = Group { bones: bones.clone(), ..Group::default() };
            while group.vertices.len() + corners <= most_vertices
                && group.indices.len() < MAX_INDICES
                && let Some(primitive) = primitives.next()
            {
                for &vertex in &indices[primitive * corners..][..corners] {
                    group.indices.push(*renamed[vertex as usize].get_or_insert_with(|| {
                        group.vertices.push(vertex);
                        group.vertices.len() as u32 - 1
                    }));
                }
            }
            group.vertices.iter().for_each(|&vertex| renamed[vertex as usize] = None);
            groups.push(group);
        }
    }
    groups
}

/// Starts each group with the primitives that need the most bones, and then keeps adding those
/// that bring the fewest new ones.
fn by_bones(indices: &[u32], corners: usize, skin: &[Influences]) -> Vec<(Vec<u16>, Vec<usize>)> {
    if skin.is_empty() {
        return vec![(Vec::new(), (0..indices.len() / corners).collect())];
    }
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for (primitive, own) in indices.chunks_exact(corners).enumerate() {
        sets.entry(bones_of(skin, own)).or_default().push(primitive);
    }
    let mut sets: Vec<_> = sets.into_iter().collect();
    sets.sort_by_key(|(bones, _)| bones.len());
    let mut groups = Vec::new();
    while let Some((mut bones, mut primitives)) = sets.pop() {
        loop {
            let new = |set: &[u16]| set.iter().filter(|bone| !bones.contains(bone)).count();
            primitives.extend(sets.extract_if(.., |set| new(&set.0) == 0).flat_map(|set| set.1));
            let fitting = sets.iter().filter(|set| bones.len() + new(&set.0) <= MAX_BATCH_BONES);
            let Some((next, _)) = fitting.rev().min_by_key(|set| new(&set.0)) else { break };
            bones.extend(next);
            bones.sort_unstable();
            bones.dedup();
        }
        primitives.sort_unstable();
        groups.push((bones, primitives));
    }
    groups
}
