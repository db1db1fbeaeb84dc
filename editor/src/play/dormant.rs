//! The game inside the editor, where none of it runs.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::resource::IsResource;
use bevy::prelude::*;
use chrysalis_gameplay::ChangeLevel;
use chrysalis_input::Controls;

use crate::Game;

/// Keeps what a game registers, such as its components and materials, and drops its systems,
/// observers and entities.
pub fn add(app: &mut App, game: Game) {
    let mut entities = app.world_mut().query_filtered::<Entity, Without<IsResource>>();
    let before: EntityHashSet = entities.iter(app.world()).collect();
    let mut scratch = Schedules::new();
    for (_, schedule) in app.world().resource::<Schedules>().iter() {
        scratch.insert(Schedule::new(schedule.label()));
    }
    let own = std::mem::replace(&mut *app.world_mut().resource_mut::<Schedules>(), scratch);
    game(app);
    let world = app.world_mut();
    *world.resource_mut::<Schedules>() = own;
    for entity in Vec::from_iter(entities.iter(world).filter(|entity| !before.contains(entity))) {
        _ = world.try_despawn(entity);
    }
    world.insert_resource(Controls::default());
    world
        .get_resource_mut::<Messages<ChangeLevel>>()
        .into_iter()
        .for_each(|mut asked| asked.clear());
}
