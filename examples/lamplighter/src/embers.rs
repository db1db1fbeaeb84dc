//! The things to gather.

use bevy::math::ops;
use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::sparks::Burst;
use crate::{Run, Step, sounds};

/// In a level: a node with a trigger, which the hero gathers by touching it.
#[derive(Component, Reflect, Default)]
pub struct Ember;

/// The height that an ember bobs about.
#[derive(Component)]
struct Rest(f32);

pub fn plugin(app: &mut App) {
    app.register_level_component::<Ember>().add_systems(
        Update,
        (
            (count.run_if(on_message::<LevelSpawned>), bob).in_set(Step::Scenery),
            gather.in_set(Step::Rules),
        ),
    );
}

fn count(
    mut commands: Commands,
    embers: Query<(Entity, &Transform), With<Ember>>,
    mut run: ResMut<Run>,
) {
    (run.gathered, run.embers, run.hearts) = (0, embers.count(), Run::HEARTS);
    for (ember, transform) in &embers {
        commands
            .entity(ember)
            .insert(Rest(transform.translation.y))
            .insert_if_new(TriggerVolume::sphere(0.6));
    }
}

fn bob(mut embers: Query<(&Rest, &mut Transform)>, time: Res<Time>) {
    let (sin, cos) = ops::sin_cos(time.elapsed_secs_wrapped());
    for (Rest(height), mut transform) in &mut embers {
        transform.translation.y = height + 0.2 * sin * cos;
        transform.rotation = Quat::from_xyzw(0.0, sin, 0.0, cos);
    }
}

pub fn gather(
    mut commands: Commands,
    mut touches: MessageReader<TriggerEntered>,
    embers: Query<&GlobalTransform, With<Ember>>,
    mut run: ResMut<Run>,
) {
    for touch in touches.read() {
        let Ok(ember) = embers.get(touch.trigger) else { continue };
        // Each is a whole tone above the last.
        let pitch = ops::exp2(run.gathered as f32 / 6.0).min(2.0);
        run.gathered += 1;
        commands.spawn(Voice::new(sounds::EMBER).with_pitch(pitch));
        commands.write_message(Burst(ember.translation()));
        commands.entity(touch.trigger).despawn();
    }
}
