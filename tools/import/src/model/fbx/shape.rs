//! Blend shapes. A channel passes through one or more targets, each of which becomes a shape.

use chrysalis_core::Diagnostic;
use glam::Vec3;

use super::budget::Budget;
use super::number::{require_finite, vector};
use crate::scene::{Part, Shape};

/// In the order of the mesh's shapes.
pub fn channels(mesh: &ufbx::Mesh) -> impl Iterator<Item = &ufbx::BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels)
}

/// The weight of one target when its channel is at `amount`.
///
/// The targets are sorted, and the plain mesh lies at 0. The two around `amount` share the weight,
/// and beyond the last on that side of 0, the last two do.
pub fn weight(channel: &ufbx::BlendChannel, target: usize, amount: f64) -> f64 {
    let targets = &*channel.keyframes;
    let negatives = targets.partition_point(|own| own.target_weight < 0.0);
    let after = targets.partition_point(|own| own.target_weight <= amount);
    let (near, far) = if amount > 0.0 && negatives < targets.len() {
        let far = after.min(targets.len() - 1);
        (far.checked_sub(1).filter(|&near| near >= negatives), far)
    } else if amount <= 0.0 && negatives > 0 {
        let far = after.min(negatives).saturating_sub(1);
        (Some(far + 1).filter(|&near| near < negatives), far)
    } else {
        // With no target on this side, the nearest on the other is used in reverse.
        (None, negatives.saturating_sub(1))
    };
    let start = near.map_or(0.0, |near| targets[near].target_weight);
    let span = targets[far].target_weight - start;
    match (amount - start) / span {
        _ if span == 0.0 => 0.0,
        share if target == far => share,
        share if Some(target) == near => 1.0 - share,
        _ => 0.0,
    }
}

/// `uses` has, for each of the file's points, the parts and vertices that were made of it.
pub fn add_all(
    mesh: &ufbx::Mesh,
    name: &str,
    uses: &[Vec<(usize, usize)>],
    parts: &mut [Part],
    budget: &mut Budget,
) -> Result<(), Diagnostic> {
    for (index, target) in channels(mesh).flat_map(|channel| &channel.keyframes).enumerate() {
        budget.spend::<Shape>(parts.len(), name)?;
        parts.iter_mut().for_each(|part| part.shapes.push(Shape::default()));
        let target = &*target.shape;
        for (entry, &point) in target.offset_vertices.iter().enumerate() {
            let mask = target.offset_weights.get(entry).map_or(1.0, |&mask| mask as f32);
            let offset =
                |list: &[ufbx::Vec3]| list.get(entry).map_or(Vec3::ZERO, |&own| vector(own) * mask);
            let (position, normal) =
                (offset(&target.position_offsets), offset(&target.normal_offsets));
            require_finite(position.is_finite() && normal.is_finite(), "a blend shape", name)?;
            for &(part, vertex) in uses.get(point as usize).into_iter().flatten() {
                let count = parts[part].vertices.len();
                let shape = &mut parts[part].shapes[index];
                for (list, offset) in
                    [(&mut shape.positions, position), (&mut shape.normals, normal)]
                {
                    if offset != Vec3::ZERO {
                        budget.spend::<Vec3>(count - list.len(), name)?;
                        list.resize(count, Vec3::ZERO);
                        list[vertex] = offset;
                    }
                }
            }
        }
    }
    Ok(())
}
