//! More voices than there are channels.

use bevy::prelude::*;
use bevy_chrysalis::audio::VoiceStatus;
use bevy_chrysalis::prelude::*;

use crate::studio::*;

#[test]
fn of_ten_thousand_one_shots_the_important_survive_and_all_end() {
    for per_frame in [10_000, 100] {
        let mut studio = Studio::new();
        let voice = studio.both(&[0.001; 120 * BLOCK]);
        let mut important = Vec::new();
        studio.take_while(10_000 / per_frame + 125, |studio, frame| {
            for index in (frame * per_frame..10_000).take(per_frame) {
                let (priority, volume) = if index % 250 == 0 { (1, 0.1) } else { (0, 1.0) };
                let entity =
                    studio.spawn(voice.clone().with_priority(priority).with_volume(volume));
                important.extend((priority == 1).then_some((entity, EndCause::Finished)));
            }
            assert!(studio.audio().voices() <= 64);
        });
        let ends = &studio.heard().ends;
        assert!(important.iter().all(|end| ends.contains(end)));
        let stolen = ends.iter().filter(|end| end.1 == EndCause::Stolen).count();
        assert_eq!((ends.len(), stolen), (10_000, 10_000 - 64));
        assert_eq!(studio.audio().voices(), 0);
        assert_eq!(studio.world().query::<&Voice>().iter(studio.app.world()).count(), 0);
    }
}

#[test]
fn of_one_priority_the_quietest_goes_and_of_equals_the_oldest() {
    let mut studio = Studio::new();
    studio.audio().voice_limit = 3;
    studio.audio().bus("faint").set_volume(0.3);
    let voice = studio.both(&[1.0; 40 * BLOCK]);
    let oldest = studio.spawn(voice.clone());
    let far = studio.settle().spawn((
        voice.clone(),
        SoundEmitter::new(0.0, 10.0),
        Transform::from_xyz(9.0, 0.0, 0.0),
    ));
    let faint = studio.spawn(voice.clone().on_bus("faint"));
    for _ in 0..3 {
        studio.take(1);
        studio.spawn(voice.clone());
    }
    let too_quiet = studio.settle().spawn(voice.with_volume(0.5));
    assert_eq!(
        studio.heard().ends,
        [far, faint, oldest, too_quiet].map(|own| (own, EndCause::Stolen))
    );
    assert_eq!(studio.take(2).last(), [3.0; 2]);
}

#[test]
fn a_loop_that_loses_its_channel_waits_and_goes_on_with_its_effects() {
    let mut studio = Studio::new();
    studio.audio().voice_limit = 1;
    let (music, shout) = (studio.both(&[1.0; 9000]).looped(), studio.both(&[0.25; 4 * BLOCK]));
    let music = studio.spawn(music.with_effect(0, Limiter::new(0.5)).with_volume(0.25));
    studio.take(4);
    let shout = studio.spawn(shout);
    assert_eq!(studio.take(3).last(), [0.25; 2]);
    assert_eq!(studio.voice(music).status(), VoiceStatus::Waiting);
    assert_eq!(studio.voice(music).position(), 1024.0 / RATE as f32);
    assert_eq!(studio.take(5).last(), [0.125; 2]);
    assert_eq!(studio.heard().ends, [(shout, EndCause::Finished)]);
}

#[test]
fn a_game_that_runs_far_ahead_of_the_mixer_loses_no_change() {
    let mut studio = Studio::new();
    studio.audio().voice_limit = usize::MAX;
    let voice = studio.steady();
    let all: Vec<_> = (0..600).map(|_| studio.spawn(voice.clone())).collect();
    for step in 0..=20 {
        all.iter().for_each(|&own| studio.voice(own).pan = step as f32 / 20.0);
        studio.settle();
    }
    expect_near(&studio.take(6).last(), &[0.0, 512.0], 1e-2);
}
