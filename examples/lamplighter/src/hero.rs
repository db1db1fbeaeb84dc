//! The lamplighter.

use bevy::prelude::*;
use bevy_chrysalis::gameplay::CameraSystems;
use bevy_chrysalis::prelude::*;

use crate::{Screen, Step, sounds};

/// The speeds that the clips were made for.
const WALK: f32 = 1.8;
const RUN: f32 = 5.5;

/// A camera that a wall pushes nearer than this would see only the hat.
const TOO_CLOSE: f32 = 1.6;

#[derive(Component)]
struct Lantern;

#[derive(Component)]
struct Flame;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(
            Update,
            (swing.in_set(Step::Rules), (animate, thud, carry_light).in_set(Step::Show)),
        )
        .add_systems(
            PostUpdate,
            make_room.after(CameraSystems).before(TransformSystems::Propagate),
        );
}

fn spawn(mut commands: Commands) {
    let mut animator = Animator::default();
    animator.blend("move", [("idle", 0.0), ("walk", WALK), ("run", RUN)]);
    animator.play("move");
    for upper in ["swing", "hurt"] {
        animator.state_mut(upper).over(BoneMask::tree("spine"));
    }
    let mut character = Character::new(Body { height: 1.4, ..default() });
    character.turn_speed = 14.0;
    let flame =
        Light::point(Color::srgb(1.0, 0.68, 0.32)).with_range(7.0).with_attenuation(0.9, 0.1, 0.22);
    let hero = commands
        .spawn((
            (Player::new(RUN, WALK), character),
            (Model::new("characters/hero.mesh"), animator, CastShadows),
            MarkerSounds::default().with("step", Voice::new(sounds::STEP)),
            children![(Lantern, Socket::new("lantern"))],
        ))
        .id();
    // Not a child, so that it shines on while the hero is hidden.
    commands.spawn((Flame, flame));
    let mut camera = FollowCamera::new(hero);
    (camera.distance, camera.height, camera.radius) = (4.4, 1.25, 0.33);
    let view = View::perspective(55_f32.to_radians()).with_range(0.2, 250.0);
    commands.spawn((camera, view, Gaze::new(0.0, -0.2)));
}

/// Plays a clip of the upper body once, over whatever the legs do.
pub fn gesture(animator: &mut Animator, clip: &str) {
    animator.fade_in(clip, 0.05).restart();
}

fn swing(
    mut commands: Commands,
    mut animator: Single<&mut Animator, With<Player>>,
    actions: Res<Actions>,
) {
    let is_free = animator.state("swing").is_none_or(|it| !it.enabled || it.is_finished());
    if actions.pressed("swing") && is_free {
        gesture(&mut animator, "swing");
        commands.spawn(Voice::new(sounds::SWING));
    }
}

fn animate(hero: Single<(&mut Animator, &Character), With<Player>>, screen: Res<State<Screen>>) {
    let (mut animator, character) = hero.into_inner();
    let velocity = character.velocity();
    animator.state_mut("move").parameter = velocity.xz().length();
    match (character.is_grounded(), velocity.y) {
        (true, _) if *screen == Screen::End => _ = animator.cross_fade("cheer", 0.3).looped(),
        (true, _) => _ = animator.cross_fade("move", 0.1),
        (false, 0.5..) => _ = animator.cross_fade("jump", 0.06),
        // A short drop is not worth a pose of its own.
        (false, -2.0..) => {}
        (false, _) => _ = animator.cross_fade("fall", 0.2).looped(),
    }
    for upper in ["swing", "hurt"] {
        if animator.state(upper).is_some_and(|it| it.enabled && it.is_finished()) {
            animator.fade_out(upper, 0.12);
        }
    }
}

fn thud(
    mut commands: Commands,
    (mut jumps, mut landings): (MessageReader<Jumped>, MessageReader<Landed>),
    mut animator: Single<&mut Animator, With<Player>>,
) {
    if jumps.read().count() > 0 {
        animator.state_mut("jump").restart();
        commands.spawn(Voice::new(sounds::JUMP).with_volume(0.6));
    }
    for landing in landings.read().filter(|landing| landing.speed > 3.0) {
        commands.spawn(Voice::new(sounds::LAND).with_volume(landing.speed / 10.0));
    }
}

fn carry_light(
    mut flame: Single<&mut Transform, With<Flame>>,
    lantern: Single<&GlobalTransform, With<Lantern>>,
) {
    flame.translation = lantern.translation();
}

fn make_room(
    mut commands: Commands,
    hero: Single<(Entity, &Transform, Has<Hidden>), With<Player>>,
    camera: Single<(&Transform, &View), With<FollowCamera>>,
) {
    let ((hero, placed, hidden), (eye, view)) = (*hero, *camera);
    match (
        hidden,
        view.active && eye.translation.distance(placed.translation + Vec3::Y) < TOO_CLOSE,
    ) {
        (false, true) => _ = commands.entity(hero).insert(Hidden),
        (true, false) => _ = commands.entity(hero).remove::<Hidden>(),
        _ => {}
    }
}
