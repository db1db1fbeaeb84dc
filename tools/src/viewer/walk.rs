//! Walks through a level with the character controller.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use super::framing::Scenery;
use super::orbit::Orbit;

const EYES: f32 = 1.5;

#[derive(Resource, Clone, Copy, PartialEq)]
pub(super) enum Gait {
    /// It walks if the level says where, or on what.
    Undecided,
    Orbiting,
    /// The colliders are on their way.
    Starting,
    Walking(Entity),
}

/// A model that is solid only because the level has no colliders.
#[derive(Component)]
struct StandIn;

pub(super) fn plugin(app: &mut App) {
    use Binding::{DPad, Keys, Mouse, MouseMotion, RightStick};
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
    let drags = [MouseButton::Left, MouseButton::Right]
        .map(|button| MouseMotion.scaled(1.5, 2.0).while_down(Mouse(button)));
    let others = [RightStick, DPad, Keys(ArrowUp, ArrowLeft, ArrowDown, ArrowRight)];
    app.world_mut().resource_mut::<Controls>().define("look", drags.into_iter().chain(others));
    app.add_systems(Update, (solidify, switch).chain());
}

fn solidify(
    mut commands: Commands,
    (gait, scenery): (Res<Gait>, Scenery),
    own: Query<(), (With<Collider>, Without<StandIn>)>,
    models: Query<(Entity, &Model), (Without<Collider>, Without<Animator>)>,
) {
    if matches!(*gait, Gait::Starting | Gait::Walking(_)) && own.is_empty() {
        for (entity, model) in models.iter().filter(|(entity, _)| scenery.is_foreground(*entity)) {
            commands.entity(entity).insert((StandIn, Collider::new(model.mesh().clone())));
        }
    }
}

fn switch(
    mut commands: Commands,
    (mut gait, keys, collisions): (ResMut<Gait>, Res<ButtonInput<KeyCode>>, Res<Collisions>),
    camera: Single<(Entity, &Transform), With<Orbit>>,
    mut start: Single<&mut SpawnPoint>,
    (own, new): (Query<(), (With<Collider>, Without<StandIn>)>, Query<(), Added<StandIn>>),
    (mut players, mut chosen): (Query<&mut Player>, Local<Vec3>),
) {
    let (camera, view) = *camera;
    let says_where = !own.is_empty() || start.position != *chosen;
    *gait = match (*gait, keys.just_pressed(KeyCode::Tab)) {
        (Gait::Undecided, _) if says_where => Gait::Starting,
        (Gait::Undecided, _) => Gait::Orbiting,
        (Gait::Orbiting, true) => Gait::Starting,
        (Gait::Starting, _) if collisions.is_ready() && new.is_empty() => {
            let Some((low, high)) = collisions.bounds() else {
                eprintln!("There is nothing in this level to stand on.");
                *gait = Gait::Orbiting;
                return;
            };
            let mut player = commands.spawn(Player::default());
            if !says_where {
                let floors = [view.translation, low.midpoint(high).with_y(high.y + EYES)];
                let floor = floors
                    .iter()
                    .find_map(|from| collisions.cast_ray(*from, Vec3::NEG_Y, f32::MAX));
                let feet = floor.map_or(high, |hit| hit.point);
                (start.bypass_change_detection().position, *chosen) = (feet, feet);
                let placed = Transform::from_translation(feet)
                    .looking_to(view.forward().with_y(0.0), Vec3::Y);
                player.insert((Player::default().in_place(), placed));
            }
            let player = player.id();
            commands.entity(camera).insert(FirstPersonCamera::new(player));
            Gait::Walking(player)
        }
        (Gait::Walking(player), true) => {
            commands.entity(player).despawn();
            commands.entity(camera).remove::<(FirstPersonCamera, Gaze)>();
            Gait::Orbiting
        }
        (other, _) => other,
    };
    if keys.just_pressed(KeyCode::KeyR) {
        players.iter_mut().for_each(|mut player| player.respawn());
    }
}
