//! Models and lights in flat arrays, which follow the world by change detection.

mod filters;
mod light_tree;
mod lights;
mod objects;
mod table;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use chrysalis_mesh::{Appearances, Binding};

#[cfg(feature = "backend")]
pub(crate) use filters::Filters;
pub use filters::{Hidden, NoCulling};
pub use lights::{LightRecord, Lights};
pub use objects::{ObjectRecord, Objects};
#[cfg(feature = "backend")]
pub(crate) use table::{ROW, Table};

use crate::RendererSystems;

pub(crate) fn install(app: &mut App) {
    app.init_resource::<Objects>()
        .init_resource::<Lights>()
        .init_resource::<filters::Filters>()
        .add_systems(
            PostUpdate,
            (filters::find_hidden, lights::gather, gather_objects, filters::apply)
                .chain()
                .in_set(RendererSystems::Gather),
        );
}

fn gather_objects(
    mut objects: ResMut<Objects>,
    mut despawned: RemovedComponents<Binding>,
    mut enabled: RemovedComponents<Disabled>,
    disabled: Query<Entity, Added<Disabled>>,
    changed: Query<
        (Entity, &Binding, &GlobalTransform),
        Or<(Changed<Binding>, Changed<GlobalTransform>)>,
    >,
    all: Query<(Entity, &Binding, &GlobalTransform)>,
    appearances: Res<Appearances>,
    lights: Res<Lights>,
) {
    objects.begin_frame();
    for entity in despawned.read().chain(&disabled) {
        objects.remove(entity);
    }
    let mut follow =
        |(entity, binding, transform): (Entity, &Binding, &GlobalTransform)| match binding
            .appearance()
            .and_then(|index| Some((index, appearances.at(index)?)))
        {
            Some((index, appearance)) => {
                objects.place(entity, index, appearance.bounds(), &transform.affine(), &lights);
            }
            None => objects.remove(entity),
        };
    changed.iter().for_each(&mut follow);
    all.iter_many(enabled.read()).for_each(&mut follow);
    if appearances.have_new_bounds() {
        objects.refit(&appearances, &lights);
    }
}
