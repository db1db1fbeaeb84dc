//! The character that the actions steer.

use bevy::prelude::*;
use chrysalis_collision::{Collisions, Visitor};
use chrysalis_input::Actions;
use chrysalis_level::SpawnPoint;
use chrysalis_render::View;

use crate::character::yaw_between;
use crate::{Character, CurrentLevel, Flow, Gaze};

/// This far below the lowest collider, a player has fallen out of the level.
const ABYSS: f32 = 30.0;

/// A [`Character`] that obeys the actions `move`, `jump` and `sprint`, as the camera sees them.
///
/// It starts at the spawn point of each level that appears, and goes back there if it falls out.
#[derive(Component, Clone, Debug)]
#[require(Character)]
pub struct Player {
    /// At a full tilt of the stick. 4 by default.
    pub speed: f32,
    /// The same while `sprint` is held. 7 by default.
    pub sprint_speed: f32,
    /// If off, it stands, and ignores the actions.
    pub controlled: bool,
    wants_spawn: bool,
}

impl Default for Player {
    fn default() -> Self {
        Self::new(4.0, 7.0)
    }
}

impl Player {
    /// One with these speeds.
    pub fn new(speed: f32, sprint_speed: f32) -> Self {
        Self { speed, sprint_speed, controlled: true, wants_spawn: true }
    }

    /// Leaves it at its own transform in a level that has already appeared.
    #[must_use]
    pub fn in_place(self) -> Self {
        Self { wants_spawn: false, ..self }
    }

    /// Sends it back to the spawn point, in this frame.
    pub fn respawn(&mut self) {
        self.wants_spawn = true;
    }
}

pub(crate) fn steer(
    mut players: Query<(&Player, &mut Character)>,
    views: Query<(&View, &GlobalTransform, Option<&Gaze>)>,
    (actions, flow): (Res<Actions>, Res<State<Flow>>),
) {
    let view = views.iter().filter(|(view, ..)| view.active).min_by_key(|(view, ..)| view.order);
    let right = match view {
        Some((_, _, Some(gaze))) => gaze.right(),
        Some((_, placed, None)) => {
            Vec3::from(placed.affine().x_axis).with_y(0.0).normalize_or(Vec3::X)
        }
        None => Vec3::X,
    };
    let stick = actions.axis("move").clamp_length_max(1.0);
    let way = right * stick.x + Vec3::Y.cross(right) * stick.y;
    for (player, mut character) in &mut players {
        let obeys = player.controlled && *flow == Flow::Playing;
        let speed = if actions.held("sprint") { player.sprint_speed } else { player.speed };
        character.walk = if obeys { way * speed } else { Vec3::ZERO };
        if obeys && actions.pressed("jump") {
            character.jump();
        }
    }
}

pub(crate) fn place(
    mut players: Query<(&mut Player, &mut Character, &mut Transform, &mut Visitor)>,
    levels: Query<(Ref<SpawnPoint>, &Transform, Has<CurrentLevel>), Without<Player>>,
    collisions: Res<Collisions>,
) {
    // A further level, of props say, has no `game` block, and so starts at its origin.
    let Some((start, level, _)) =
        levels.iter().max_by_key(|(start, _, current)| (*current, start.position != Vec3::ZERO))
    else {
        return;
    };
    for (mut player, mut character, mut transform, mut visitor) in &mut players {
        // This system does not run without characters, so what is new to it may be older than the player.
        let is_new = start.is_changed() && !player.is_added();
        let is_below = |(lowest, _): (Vec3, Vec3)| transform.translation.y < lowest.y - ABYSS;
        let fallen = !character.is_grounded() && collisions.bounds().is_some_and(is_below);
        if !(player.wants_spawn || is_new || fallen) {
            continue;
        }
        player.wants_spawn = false;
        let velocity = level.rotation * start.velocity;
        character.teleport(&mut transform, *level * start.position, &mut visitor);
        character.launch(velocity);
        character.walk = Vec3::ZERO;
        let ahead = velocity.xz().try_normalize().unwrap_or((level.rotation * Vec3::NEG_Z).xz());
        if let (Some(front), Some(ahead)) =
            (character.front.xz().try_normalize(), ahead.try_normalize())
        {
            transform.rotation = yaw_between(front, ahead);
        }
    }
}
