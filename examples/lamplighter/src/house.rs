//! The door that the embers open, the way through it, and the hearth that they light.

use alloc::string::String;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::hud::Say;
use crate::progress::Progress;
use crate::sparks::Burst;
use crate::{HOUSE, Run, Screen, Step, sounds};

const OPENING_SECONDS: f32 = 1.4;

/// In a level: a node at the hinge, which turns once all embers are gathered.
#[derive(Component, Reflect, Default)]
struct Door {
    /// In degrees.
    swing: f32,
    #[reflect(ignore)]
    opening: Option<(Quat, f32)>,
}

/// In a level: a trigger that leads to another.
#[derive(Component, Reflect, Default)]
struct Exit {
    to: String,
}

/// In a level: the trigger at which the game ends. What is named `fire` and `hearth` is out until then.
#[derive(Component, Reflect, Default)]
struct Hearth;

/// Something of the hearth that is out.
#[derive(Component)]
struct Unlit;

pub fn plugin(app: &mut App) {
    app.register_level_component::<Door>()
        .register_level_component::<Exit>()
        .register_level_component::<Hearth>()
        .add_systems(OnEnter(Screen::End), light)
        .add_systems(Update, put_out.run_if(on_message::<LevelSpawned>).in_set(Step::Scenery))
        .add_systems(
            Update,
            (open, arrive).chain().in_set(Step::Rules).after(crate::embers::gather),
        );
}

fn put_out(
    mut commands: Commands,
    named: Query<(Entity, &Name)>,
    hearths: Query<(), With<Hearth>>,
) {
    for (entity, name) in named.iter().filter(|_| !hearths.is_empty()) {
        if ["fire", "hearth"].contains(&name.as_str()) {
            commands.entity(entity).insert((Unlit, Hidden));
        }
    }
}

fn light(
    mut commands: Commands,
    unlit: Query<Entity, With<Unlit>>,
    (family, mut emitters): (Query<&Children>, Query<&mut ParticleEmitter>),
    hearths: Query<(Entity, &GlobalTransform), With<Hearth>>,
) {
    for entity in &unlit {
        commands.entity(entity).remove::<(Unlit, Hidden)>();
        for part in family.iter_descendants(entity).chain([entity]) {
            emitters.get_mut(part).into_iter().for_each(|mut emitter| emitter.paused = false);
        }
    }
    for (hearth, placed) in &hearths {
        commands.spawn((Voice::new(sounds::FIRE).looped().fading_in(1.5), ChildOf(hearth)));
        commands.spawn(Voice::new(sounds::IGNITE));
        commands.write_message(Burst(placed.translation()));
    }
}

fn open(
    mut commands: Commands,
    mut doors: Query<(&mut Door, &mut Transform)>,
    run: Res<Run>,
    time: Res<Time>,
) {
    for (mut door, mut transform) in doors.iter_mut().filter(|_| run.has_all()) {
        let (shut, seconds) = door.opening.unwrap_or_else(|| {
            commands.spawn(Voice::new(sounds::DOOR));
            commands.write_message(Say("The door of the house swings open."));
            (transform.rotation, 0.0)
        });
        if seconds < OPENING_SECONDS {
            let seconds = seconds + time.delta_secs();
            let angle = ease(0.0, door.swing.to_radians(), seconds / OPENING_SECONDS);
            (transform.rotation, door.opening) =
                (shut * Quat::from_rotation_y(angle), Some((shut, seconds)));
        }
    }
}

fn arrive(
    mut commands: Commands,
    mut touches: MessageReader<TriggerEntered>,
    (exits, hearths): (Query<&Exit>, Query<(), With<Hearth>>),
    (run, mut progress): (Res<Run>, ResMut<Progress>),
    mut screen: ResMut<NextState<Screen>>,
) {
    // A level that leads nowhere ends with its last ember.
    if exits.is_empty() && hearths.is_empty() && run.embers > 0 && run.has_all() {
        screen.set(Screen::End);
    }
    for touch in touches.read() {
        match (exits.get(touch.trigger), hearths.contains(touch.trigger)) {
            (Err(_), false) => {}
            _ if !run.has_all() => {
                _ = commands.write_message(Say("There are embers still to gather."))
            }
            (Ok(exit), _) => {
                progress.reached_house |= exit.to == HOUSE;
                commands.write_message(ChangeLevel::to(exit.to.as_str()));
                commands.write_message(Say("Find the embers that are left, and light the hearth."));
            }
            (Err(_), true) => screen.set(Screen::End),
        }
    }
}
