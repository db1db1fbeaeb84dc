//! Shows `start.level` through its first camera, which the pad can fly, or walk with.

#![no_std]

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

bevy_chrysalis::main!(game);

fn game(app: &mut App) {
    let world = app.add_systems(Update, switch).world_mut();
    world.resource_mut::<Controls>().define("walk", [Binding::Pad(GamepadButton::Select)]);
    world.spawn(Level::new("start.level"));
}

/// Start goes back to the first view, and Select walks from the spawn point.
fn switch(
    mut commands: Commands,
    views: Query<(Entity, &View, &Transform)>,
    (models, players): (Query<&GlobalTransform, With<Model>>, Query<Entity, With<Player>>),
    (actions, collisions): (Res<Actions>, Res<Collisions>),
    mut start: Local<Option<(Transform, FlyCamera)>>,
) {
    let Some((camera, _, placed)) = views.iter().find(|(_, view, _)| view.active) else { return };
    let walks = actions.pressed("walk") && collisions.bounds().is_some();
    if start.is_some() && !walks && !actions.pressed("pause") {
        return;
    }
    let start = *start.get_or_insert_with(|| {
        // Levels come in any unit, so the speed follows from how far away things are.
        let distances = models.iter().map(|model| model.translation().distance(placed.translation));
        let mean = distances.sum::<f32>() / models.iter().len().max(1) as f32;
        (*placed, FlyCamera::new((mean / 2.0).max(0.5)))
    });
    players.iter().for_each(|player| commands.entity(player).despawn());
    commands.entity(camera).remove::<(FlyCamera, FirstPersonCamera, Gaze)>();
    if walks {
        let player = commands.spawn(Player::default()).id();
        commands.entity(camera).insert(FirstPersonCamera::new(player));
    } else {
        commands.entity(camera).insert(start);
    }
}
