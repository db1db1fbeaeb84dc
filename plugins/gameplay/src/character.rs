//! A body that walks, jumps and falls, on the fixed step.

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use chrysalis_collision::{Capsule, Collisions, Visitor};
use chrysalis_core::collision::{Body, Motion};
use chrysalis_core::float;
use chrysalis_level::{Level, SpawnPoint};

/// The seconds for which a jump still works after the ground has gone, and before it has come.
const GRACE: f32 = 0.12;
/// A collider that moves further between two steps has been put elsewhere, and leaves its rider behind.
const LONGEST_RIDE: f32 = 2.0;
/// Slower than this, touching the ground is no landing.
const LEAST_LANDING: f32 = 1.0;

/// An upright capsule that walks among the colliders, with its feet at the entity's transform.
///
/// It sets that transform, between its last two steps, and so should have no parent that moves.
/// Setting the translation puts it there at once. It waits while a level or a collider is loading.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visitor)]
pub struct Character {
    /// Its size, and the steps and slopes that it can take.
    pub body: Body,
    /// The velocity that it tries to have. `y` is ignored.
    pub walk: Vec3,
    /// How fast it gets there on the ground, a second. 40 by default.
    pub acceleration: f32,
    /// The same in the air, while it tries to go anywhere. 14 by default.
    pub air_acceleration: f32,
    /// 1.2 by default.
    pub jump_height: f32,
    /// The radians a second at which it turns to where it walks. 12 by default; with 0 the rotation is the game's.
    pub turn_speed: f32,
    /// The way that its model faces. -Z by default.
    pub front: Dir3,
    motion: Motion,
    /// Where it was before the last step.
    before: Vec3,
    /// What it last made the translation.
    shown: Option<Vec3>,
    /// Rises with each move to another place.
    pub(crate) teleports: u32,
    /// The seconds for which a jump is still wanted, and still allowed.
    jump_wanted: f32,
    jump_allowed: f32,
    /// The collider under it, and where that was.
    footing: Option<(Entity, Affine3A)>,
}

impl Default for Character {
    fn default() -> Self {
        Self::new(Body::default())
    }
}

impl Character {
    /// One of this size, standing still.
    pub fn new(body: Body) -> Self {
        Self {
            body,
            walk: Vec3::ZERO,
            acceleration: 40.0,
            air_acceleration: 14.0,
            jump_height: 1.2,
            turn_speed: 12.0,
            front: Dir3::NEG_Z,
            motion: default(),
            before: Vec3::ZERO,
            shown: None,
            teleports: 0,
            jump_wanted: 0.0,
            jump_allowed: 0.0,
            footing: None,
        }
    }

    /// Sets [`front`](Self::front).
    #[must_use]
    pub fn facing(self, front: Dir3) -> Self {
        Self { front, ..self }
    }

    /// Jumps in the next step, if it is on the ground, has just left it, or is about to land.
    pub fn jump(&mut self) {
        self.jump_wanted = GRACE;
    }

    /// Whether it stands on something that is flat enough.
    pub fn is_grounded(&self) -> bool {
        self.motion.ground.is_some()
    }

    /// How fast it moves.
    pub fn velocity(&self) -> Vec3 {
        self.motion.velocity
    }

    /// Throws it, as a spring or a blow does.
    pub fn launch(&mut self, velocity: Vec3) {
        self.motion.velocity = velocity;
        (self.motion.ground, self.jump_allowed) = (None, 0.0);
    }

    pub(crate) fn teleport(
        &mut self,
        transform: &mut Transform,
        place: Vec3,
        visitor: &mut Visitor,
    ) {
        (self.motion.position, self.before, self.shown) = (place, place, Some(place));
        (self.motion.ground, self.footing, transform.translation) = (None, None, place);
        self.teleports = self.teleports.wrapping_add(1);
        visitor.teleport();
    }

    /// Takes up a translation that the game has set.
    fn obey(&mut self, transform: &mut Mut<Transform>, visitor: &mut Visitor) {
        if self.shown != Some(transform.translation) {
            let place = transform.translation;
            self.teleport(transform, place, visitor);
        }
    }

    fn accelerate(&mut self, seconds: f32) {
        let (wanted, now) = (self.walk.with_y(0.0), self.motion.velocity.with_y(0.0));
        let rate = match self.is_grounded() {
            true => self.acceleration,
            false if wanted == Vec3::ZERO => 0.0,
            false => self.air_acceleration,
        };
        let change = (wanted - now).clamp_length_max((rate * seconds).max(0.0));
        self.motion.velocity += if change.is_finite() { change } else { Vec3::ZERO };
    }

    fn takes_off(&mut self, seconds: f32) -> bool {
        if self.is_grounded() {
            self.jump_allowed = GRACE;
        }
        let jumps = self.jump_wanted > 0.0 && self.jump_allowed > 0.0;
        self.jump_wanted = if jumps { 0.0 } else { (self.jump_wanted - seconds).max(0.0) };
        self.jump_allowed = if jumps { 0.0 } else { (self.jump_allowed - seconds).max(0.0) };
        if jumps {
            self.motion.velocity.y =
                float::sqrt((2.0 * self.body.gravity * self.jump_height).max(0.0));
        }
        jumps
    }

    fn shape_at(&self, feet: Vec3) -> Capsule {
        Capsule::upright(feet, self.body.radius, self.body.height)
    }

    /// Goes along with the collider under it, as far as nothing is in the way.
    fn ride(&mut self, ground: &Ground) {
        let Some((entity, before)) = self.footing.take() else { return };
        let Some(now) = ground.placed(entity).filter(|now| *now != before) else { return };
        let feet = self.motion.position;
        let shift = (now * before.inverse()).transform_point3(feet) - feet;
        if shift.length_squared() <= LONGEST_RIDE * LONGEST_RIDE {
            for way in [Vec3::Y * shift.y, shift.with_y(0.0)] {
                let shape = self.shape_at(self.motion.position);
                self.motion.position += way * ground.collisions.free_share(&shape, way, entity);
            }
        }
    }

    fn find_footing(&mut self, ground: &Ground) {
        if self.is_grounded() && ground.collisions.any_has_moved() {
            let shape = self.shape_at(self.motion.position + Vec3::Y * 0.05);
            let hit = ground.collisions.cast_shape(&shape, Vec3::NEG_Y * 0.2);
            self.footing = hit.and_then(|hit| Some((hit.entity, ground.placed(hit.entity)?)));
        }
    }

    fn turn(&self, rotation: Quat, seconds: f32) -> Option<Quat> {
        let wanted = self.walk.xz().try_normalize().filter(|_| self.turn_speed > 0.0)?;
        let now = (rotation * self.front).xz().try_normalize()?;
        let most = (self.turn_speed * seconds).min(core::f32::consts::PI);
        let (sin, cos) = float::sin_cos(most);
        let next = match now.dot(wanted) >= cos {
            true => wanted,
            false => vec2(cos, sin.copysign(now.perp_dot(wanted))).rotate(now),
        };
        Some(yaw_between(self.front.xz().try_normalize()?, next))
    }
}

/// The turn about Y from one direction of unit length to another, both as `x` and `z`.
pub(crate) fn yaw_between(from: Vec2, to: Vec2) -> Quat {
    let half = vec2(to.perp_dot(from), 1.0 + from.dot(to));
    let Vec2 { x: sin, y: cos } = if half.y < 1e-6 { Vec2::X } else { half.normalize() };
    Quat::from_xyzw(0.0, sin, 0.0, cos)
}

/// A [`Character`] has left the ground by a jump.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Jumped {
    /// Which.
    pub entity: Entity,
}

/// A [`Character`] has come down on the ground.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Landed {
    /// Which.
    pub entity: Entity,
    /// How fast it was falling.
    pub speed: f32,
}

#[derive(SystemParam)]
pub(crate) struct Ground<'w, 's> {
    collisions: Res<'w, Collisions>,
    transforms: Query<'w, 's, &'static GlobalTransform>,
    unspawned: Query<'w, 's, (), (With<Level>, Without<SpawnPoint>)>,
}

impl Ground<'_, '_> {
    fn placed(&self, entity: Entity) -> Option<Affine3A> {
        self.transforms.get(entity).ok().map(GlobalTransform::affine)
    }
}

pub(crate) fn step(
    mut characters: Query<(Entity, &mut Character, &mut Transform, &mut Visitor)>,
    (ground, time): (Ground, Res<Time>),
    (mut jumped, mut landed): (MessageWriter<Jumped>, MessageWriter<Landed>),
) {
    let (seconds, ready) =
        (time.delta_secs(), ground.collisions.is_ready() && ground.unspawned.is_empty());
    for (entity, mut character, mut transform, mut visitor) in &mut characters {
        let character = &mut *character;
        character.obey(&mut transform, &mut visitor);
        character.before = character.motion.position;
        if !ready {
            continue;
        }
        character.ride(&ground);
        character.accelerate(seconds);
        if character.takes_off(seconds) {
            jumped.write(Jumped { entity });
        }
        let (flying, speed) = (!character.is_grounded(), -character.motion.velocity.y);
        character.motion.step(&character.body, &*ground.collisions, seconds);
        if flying && character.is_grounded() && speed >= LEAST_LANDING {
            landed.write(Landed { entity, speed });
        }
        character.find_footing(&ground);
    }
}

pub(crate) fn show(
    mut characters: Query<(&mut Character, &mut Transform, &mut Visitor)>,
    (fixed, time): (Res<Time<Fixed>>, Res<Time>),
) {
    for (mut character, mut transform, mut visitor) in &mut characters {
        character.obey(&mut transform, &mut visitor);
        visitor.set_shape(character.shape_at(Vec3::ZERO));
        let stride = character.motion.position - character.before;
        let translation = character.before + stride * fixed.overstep_fraction();
        let rotation =
            character.turn(transform.rotation, time.delta_secs()).unwrap_or(transform.rotation);
        character.shown = Some(translation);
        transform.set_if_neq(Transform { translation, rotation, ..*transform });
    }
}
