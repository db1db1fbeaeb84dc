//! The things to avoid.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::hero::gesture;
use crate::hud::Say;
use crate::sparks::{self, Burst};
use crate::{Run, Screen, Step, sounds};

/// How far a swing of the lantern reaches.
const REACH: f32 = 2.4;
/// The seconds for which a shade that was struck stays away.
const AWAY: f32 = 8.0;
/// The seconds after a touch in which another does no harm.
const MERCY: f32 = 1.2;

/// In a level: an empty node, from which a shade drifts to and fro.
#[derive(Component, Reflect)]
pub struct Shade {
    /// The far end of its way.
    pub to: Vec3,
    /// The time that it takes each way.
    pub seconds: f32,
}

impl Default for Shade {
    fn default() -> Self {
        Self { to: Vec3::ZERO, seconds: 4.0 }
    }
}

#[derive(Component)]
struct Drift {
    from: Vec3,
    /// From 0 to 1 on the way out, and on to 2 on the way back.
    phase: f32,
    /// The seconds until it comes back.
    away: f32,
}

pub fn plugin(app: &mut App) {
    app.register_level_component::<Shade>().add_systems(OnEnter(Screen::End), vanish).add_systems(
        Update,
        (
            (dress.run_if(on_message::<LevelSpawned>), drift).in_set(Step::Scenery),
            (strike, touch).chain().in_set(Step::Rules),
        ),
    );
}

fn dress(mut commands: Commands, shades: Query<(Entity, &Transform), With<Shade>>) {
    let mut smoke = ParticleEffect::new("wisp");
    (smoke.rate, smoke.spread, smoke.rotation) = (7.0, 50.0, [0.0, 360.0]);
    (smoke.life, smoke.speed, smoke.size) = ([0.8, 1.3], [0.1, 0.35], [0.45, 0.7]);
    smoke.color_over_life = LifeCurve::new(
        [0.0, 0.25, 1.0].map(|at| (at, Vec3::ONE.extend(f32::from(at == 0.25) * 0.7))),
    );
    for (shade, transform) in &shades {
        commands.entity(shade).insert((
            Drift { from: transform.translation, phase: 0.0, away: 0.0 },
            (Model::new("characters/shade.mesh"), Animator::looping("drift")),
            (Voice::new(sounds::SHADE).looped().with_volume(0.7), SoundEmitter::new(1.0, 7.0)),
            children![(
                Transform::from_xyz(0.0, 0.6, 0.0),
                TriggerVolume::sphere(0.4),
                ParticleEmitter::new(smoke.clone()).with_material_files(sparks::MATERIALS),
            )],
        ));
    }
}

fn drift(
    mut commands: Commands,
    mut shades: Query<(Entity, &Shade, &mut Drift, &mut Transform, &mut Voice)>,
    time: Res<Time>,
) {
    for (entity, shade, mut drift, mut transform, mut voice) in &mut shades {
        drift.phase = (drift.phase + time.delta_secs() / shade.seconds.max(0.1)) % 2.0;
        transform.translation = ease(drift.from, shade.to, 1.0 - (drift.phase - 1.0).abs());
        let ahead = (shade.to - drift.from).with_y(0.0) * (1.0 - drift.phase).signum();
        let facing = Transform::default().looking_to(ahead, Vec3::Y).rotation;
        transform.rotation = transform.rotation.lerp(facing, (5.0 * time.delta_secs()).min(1.0));
        if drift.away > 0.0 {
            drift.away -= time.delta_secs();
            if drift.away <= 0.0 {
                commands.entity(entity).remove::<Hidden>();
                voice.paused = false;
            }
        }
    }
}

fn strike(
    mut commands: Commands,
    mut markers: MessageReader<AnimationMarker>,
    hero: Single<&Transform, With<Player>>,
    mut shades: Query<(Entity, &mut Drift, &Transform, &mut Voice)>,
) {
    if markers.read().filter(|passed| &*passed.marker == "strike").count() == 0 {
        return;
    }
    for (entity, mut drift, transform, mut voice) in &mut shades {
        let offset = transform.translation - hero.translation;
        if drift.away <= 0.0 && offset.length() < REACH && offset.dot(*hero.forward()) > -0.5 {
            (drift.away, voice.paused) = (AWAY, true);
            commands.entity(entity).insert(Hidden);
            commands.spawn(Voice::new(sounds::HIT));
            commands.write_message(Burst(transform.translation + Vec3::Y * 0.8));
        }
    }
}

fn touch(
    mut commands: Commands,
    (mut touches, parents): (MessageReader<TriggerEntered>, Query<&ChildOf>),
    shades: Query<(&Drift, &Transform)>,
    hero: Single<(&mut Character, &mut Animator, &Transform), With<Player>>,
    (mut run, level): (ResMut<Run>, Single<&Level, With<CurrentLevel>>),
    (time, mut mercy): (Res<Time>, Local<f32>),
) {
    let (mut character, mut animator, hero) = hero.into_inner();
    *mercy -= time.delta_secs();
    for touch in touches.read() {
        let shade = parents.get(touch.trigger).and_then(|parent| shades.get(parent.parent()));
        let Ok((drift, shade)) = shade else { continue };
        if drift.away > 0.0 || *mercy > 0.0 {
            continue;
        }
        (*mercy, run.hearts) = (MERCY, run.hearts.saturating_sub(1));
        let away = (hero.translation - shade.translation).with_y(0.0).normalize_or(*hero.back());
        character.launch(away * 6.0 + Vec3::Y * 4.5);
        gesture(&mut animator, "hurt");
        commands.spawn(Voice::new(sounds::HURT));
        if run.hearts == 0 {
            commands.write_message(Say("Your lantern has gone out. Try again!"));
            commands.write_message(ChangeLevel::to(level.path()));
        }
    }
}

fn vanish(mut commands: Commands, shades: Query<Entity, With<Shade>>) {
    shades.iter().for_each(|shade| commands.entity(shade).despawn());
}
