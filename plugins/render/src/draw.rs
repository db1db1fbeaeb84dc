//! The draws that a batch of objects takes.

use core::ops::Range;

use chrysalis_material::{Materials, Stage};
use chrysalis_mesh::Appearances;

use crate::{Look, ObjectRecord, ShadowPlan, Variant};

/// One pass over one submesh, for any number of objects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draw {
    /// The mesh's slot in its library.
    pub mesh: u32,
    /// The submesh's index.
    pub submesh: u32,
    /// The material's slot.
    pub material: u32,
    /// The pass's index.
    pub pass: u8,
    /// How the objects differ from the mesh as it is stored.
    pub variant: Variant,
    /// A range of the instances of its list.
    pub instances: Range<u32>,
    /// Whether it draws the view's projected shadow over what the pass has drawn, and not the pass.
    pub silhouette: bool,
    pub(crate) order: (Stage, u16),
    /// Where order matters: the serial of its first object.
    pub(crate) place: u32,
}

/// What a batch's meshes and materials are looked up in.
pub(crate) type Catalog<'a> = (&'a Appearances, &'a Materials);

/// The flags of an object that make a difference to its draws.
pub(crate) fn flags_in(look: Look, plan: &ShadowPlan) -> u32 {
    match plan.active && look == Look::Native {
        true => ObjectRecord::BILLBOARDS | ObjectRecord::RECEIVES,
        false => ObjectRecord::BILLBOARDS,
    }
}

/// For each part, its first pass in the material that `choose` gives for its own.
fn parts<'a>(
    (batch, flags): (usize, u32),
    Range { start, end }: Range<u32>,
    appearances: &'a Appearances,
    choose: impl Fn(usize) -> usize + Copy + 'a,
) -> impl Iterator<Item = Draw> + 'a {
    appearances.at(batch / Variant::COUNT).into_iter().flat_map(move |appearance| {
        appearance.parts().iter().map(move |part| Draw {
            mesh: appearance.mesh().index() as u32,
            submesh: part.submesh as u32,
            material: choose(part.material.index()) as u32,
            pass: 0,
            variant: Variant::of_batch(batch, flags),
            instances: start..end,
            silhouette: false,
            order: (Stage::Opaque, 0),
            place: 0,
        })
    })
}

/// Every pass of every part, in order.
pub(crate) fn draws<'a>(
    kind: (usize, u32),
    instances: Range<u32>,
    look: Look,
    (appearances, materials): Catalog<'a>,
) -> impl Iterator<Item = Draw> + 'a {
    let stand_in = move |own| materials.stand_in(own, look == Look::Psp);
    parts(kind, instances, appearances, stand_in).flat_map(move |first| {
        let passes = materials.at(first.material as usize).map_or(&[][..], |entry| entry.order());
        (0..).zip(passes).map(move |(pass, order)| Draw {
            pass,
            order: (order.stage, order.state),
            ..first.clone()
        })
    })
}

/// For each part, the draw into a shadow map.
pub(crate) fn casts<'a>(
    batch: usize,
    instances: Range<u32>,
    look: Look,
    (appearances, materials): Catalog<'a>,
) -> impl Iterator<Item = Draw> + 'a {
    let caster = move |own| materials.caster(own, look == Look::Psp);
    parts((batch, 0), instances, appearances, caster).filter(move |draw| {
        materials.at(draw.material as usize).is_some_and(|entry| !entry.order().is_empty())
    })
}

/// For each part, the draw of a projected shadow, in the stage of its last pass. The depth buffer
/// picks out its pixels, so there is none for a part whose first pass writes no depth.
pub(crate) fn silhouettes<'a>(
    batch: usize,
    instances: Range<u32>,
    (appearances, materials): Catalog<'a>,
) -> impl Iterator<Item = Draw> + 'a {
    let stand_in = move |own| materials.stand_in(own, true);
    parts((batch, 0), instances, appearances, stand_in).filter_map(move |first| {
        let entry =
            materials.at(first.material as usize).filter(|_| !first.instances.is_empty())?;
        entry.passes()?.first().filter(|pass| pass.depth_write && pass.depth_check)?;
        Some(Draw { silhouette: true, order: (entry.order().last()?.stage, 0), ..first })
    })
}
