//! Models and lights in flat arrays, which follow the world by change detection.

mod filters;
mod light_tree;
mod lights;
mod objects;
mod palette;
mod table;
mod variant;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use chrysalis_mesh::{Appearances, Binding};

pub(crate) use filters::Filters;
pub use filters::{Hidden, NoCulling};
pub use lights::{LightRecord, Lights};
pub use objects::{ObjectRecord, Objects};
pub use palette::{Deformation, Palette};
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

type Placed<'a> = (Entity, Ref<'a, Binding>, Ref<'a, GlobalTransform>, Option<&'a Deformation>);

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
    let mut follow = |(entity, binding, transform, deformation): Placed| match binding
        .appearance()
        .and_then(|index| Some((index, appearances.at(index)?)))
    {
        Some(appearance) => objects.place(
            (entity, binding.serial()),
            appearance,
            &transform.affine(),
            deformation,
            &lights,
        ),
        None => objects.remove(entity),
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
    all.iter_many(enabled.read().chain(stilled.read())).for_each(&mut follow);
}
