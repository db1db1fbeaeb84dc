//! Models and lights in flat arrays, which follow the world by change detection.

mod filters;
mod light_tree;
mod lights;
mod objects;
mod palette;
mod roles;
mod table;
mod variant;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryItem;
use bevy::prelude::*;
use chrysalis_mesh::{Appearances, Binding};

pub(crate) use filters::Filters;
pub use filters::{Hidden, NoCulling};
pub use lights::{LightRecord, Lights};
pub use objects::{ObjectRecord, Objects};
pub use palette::{Deformation, Palette};
pub use roles::{Billboards, CastShadows, ReceiveShadows};
#[cfg(feature = "backend")]
pub(crate) use table::{ROW, Table};
pub use variant::Variant;

use crate::RendererSystems;

pub(crate) fn install(app: &mut App) {
    app.init_resource::<Objects>()
        .init_resource::<Lights>()
        .init_resource::<Palette>()
        .init_resource::<filters::Filters>()
        .add_systems(
            PostUpdate,
            (
                filters::find_hidden.in_set(RendererSystems::Sight),
                (lights::gather, gather_objects, filters::apply)
                    .chain()
                    .in_set(RendererSystems::Gather),
            ),
        );
}

type Placed<'a> = (
    Entity,
    Ref<'a, Binding>,
    Ref<'a, GlobalTransform>,
    (Option<&'a Deformation>, Option<&'a Billboards>, Has<CastShadows>, Has<ReceiveShadows>),
);

fn gather_objects(
    (mut objects, mut palette): (ResMut<Objects>, ResMut<Palette>),
    mut despawned: RemovedComponents<Binding>,
    (mut enabled, mut stilled): (RemovedComponents<Disabled>, RemovedComponents<Deformation>),
    disabled: Query<Entity, Added<Disabled>>,
    changed: Query<
        Placed,
        (Or<(Changed<Binding>, Changed<GlobalTransform>)>, Without<Deformation>),
    >,
    deformed: Query<(Placed, &Deformation)>,
    recast: Query<Placed, Or<(Added<CastShadows>, Added<ReceiveShadows>, Changed<Billboards>)>>,
    (mut not_casting, mut not_receiving): (
        RemovedComponents<CastShadows>,
        RemovedComponents<ReceiveShadows>,
    ),
    all: Query<Placed>,
    appearances: Res<Appearances>,
    lights: Res<Lights>,
) {
    objects.begin_frame();
    for entity in despawned.read().chain(&disabled) {
        objects.remove(entity);
    }
    if appearances.have_new_bounds() {
        objects.refit(&appearances, &lights);
    }
    let mut follow = |(entity, binding, transform, extras): QueryItem<Placed>| {
        let appearance =
            binding.appearance().and_then(|index| Some((index, appearances.at(index)?)));
        let Some(appearance) = appearance else { return objects.remove(entity) };
        let (deformation, billboards, casts, receives) = extras;
        let flags = match billboards {
            Some(_) => ObjectRecord::BILLBOARDS,
            None => u32::from(casts) * ObjectRecord::CASTS,
        } | (u32::from(receives) * ObjectRecord::RECEIVES);
        let extras =
            objects::Extras { deformation, billboards: billboards.map(|all| all.sphere), flags };
        objects.place((entity, binding.serial()), appearance, &transform.affine(), extras, &lights);
    };
    changed.iter().for_each(&mut follow);
    palette.0.forget_changes();
    for (placed, deformation) in &deformed {
        if deformation.written {
            palette.0.mark(deformation.entries());
        }
        if deformation.fresh || placed.1.is_changed() || placed.2.is_changed() {
            follow(placed);
        }
    }
    recast.iter().for_each(&mut follow);
    let lost_role = not_casting.read().chain(not_receiving.read());
    all.iter_many(enabled.read().chain(stilled.read()).chain(lost_role)).for_each(&mut follow);
}
