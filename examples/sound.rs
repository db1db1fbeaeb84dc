//! Music, a fountain, and the steps of a robot that walks round it, in a courtyard that rings.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

const RADIUS: f32 = 2.9;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (steer, sweep_music));
}

#[derive(Component)]
struct Music;

fn spawn(mut commands: Commands, mut audio: ResMut<Audio>) {
    // The level's camera is the listener.
    commands.spawn(Level::new("courtyard.level"));
    audio.bus("yard").effects.insert(0, Reverb::new(0.6, 0.25));
    audio.master().effects.insert(0, Limiter::new(0.95));

    let tune = Voice::streamed("sounds/tune.wav").looped().with_volume(decibels(-9.0));
    commands.spawn((Music, tune.fading_in(2.0).with_effect(0, LowPass::new(1.0))));
    commands.spawn((
        Voice::new("sounds/fountain.wav").looped().on_bus("yard"),
        SoundEmitter::new(2.0, 25.0),
    ));

    let mut animator = Animator::default();
    animator.play("walk").looped();
    animator.set_root_motion(RootMotion::new("hips"));
    let step = Voice::new("sounds/step.wav").on_bus("yard");
    commands.spawn((
        Model::new("robot/robot.mesh"),
        animator,
        MarkerSounds::default().with_emitter(
            "step",
            step,
            SoundEmitter::new(2.0, 20.0),
            Vec3::ZERO,
        ),
        Transform::from_xyz(0.0, 0.0, RADIUS),
    ));
}

fn steer(mut robot: Single<&mut Transform, With<MarkerSounds>>) {
    let outward = robot.translation.normalize();
    robot.translation = outward * RADIUS;
    robot.look_to(outward.cross(Vec3::Y), Vec3::Y);
}

fn sweep_music(mut music: Single<&mut Voice, With<Music>>, time: Res<Time>) {
    let octaves = 2.0 * (time.elapsed_secs() * 0.3).cos();
    music.effects.set(0, LowPass::HERTZ, 2000.0 * octaves.exp2());
}
