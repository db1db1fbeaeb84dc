//! Playing, and all that can be done to a voice.

use std::f32::consts::FRAC_PI_4;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_chrysalis::audio::VoiceStatus;
use bevy_chrysalis::formats::sound::mixer::{Controls, Converter, Mixer};
use bevy_chrysalis::formats::sound::{Clip, to_i16};
use bevy_chrysalis::prelude::*;
use chrysalis_testing::sound::*;

use crate::studio::*;

/// Each sample is its own number.
fn counting(frames: usize) -> Vec<f32> {
    (0..frames).map(|frame| frame as f32).collect()
}

#[test]
fn a_sound_comes_out_as_it_is_and_then_its_entity_goes_with_one_message() {
    let mut studio = Studio::new();
    let voice = studio.both(&[0.5, 0.25, -1.0]);
    let entity = studio.spawn(voice);
    let take = studio.take(4);
    assert_eq!(take.left[..4], [0.5, 0.25, -1.0, 0.0]);
    assert_eq!((&take.left, level(&take.left[3..])), (&take.right, 0.0));
    assert_eq!(studio.heard().ends, [(entity, EndCause::Finished)]);
    assert!(studio.world().get_entity(entity).is_err() && studio.audio().voices() == 0);
}

#[test]
fn a_kept_entity_loses_only_its_voice_and_an_empty_loop_ends() {
    let mut studio = Studio::new();
    let voice = studio.both(&[]).looped().kept();
    let entity = studio.spawn((voice, Name::new("kept")));
    studio.take(4);
    assert_eq!(studio.heard().ends, [(entity, EndCause::Finished)]);
    assert!(
        studio.world().get::<Voice>(entity).is_none()
            && studio.world().get::<Name>(entity).is_some()
    );
}

#[test]
fn pan_follows_the_law_of_its_source() {
    let mut studio = Studio::new();
    let (mono, stereo) = (studio.steady(), Voice::new(studio.sound(RATE, 2, &[1.0, 0.5])).looped());
    let entity = studio.spawn(());
    for pan in [-3.0, -1.0, -0.6, 0.0, 0.25, 1.0_f32] {
        let (p, v) = (pan.clamp(-1.0, 1.0), 0.8);
        let angle = (p + 1.0) * FRAC_PI_4;
        for (voice, expected) in [
            (&mono, [v * angle.cos(), v * angle.sin()]),
            (&stereo, [v * (1.0 - p).min(1.0), 0.5 * v * (1.0 + p).min(1.0)]),
        ] {
            studio.world().entity_mut(entity).insert(voice.clone().with_pan(pan).with_volume(v));
            expect_near(&studio.take(2).last(), &expected, 1e-6);
        }
    }
}

#[test]
fn volume_is_clamped_and_decibels_end_at_minus_32() {
    let mut studio = Studio::new();
    let voice = studio.both(&[1.0]).looped();
    let entity = studio.spawn(voice);
    let levels =
        [(6.0, 1.0), (0.0, 1.0), (-20.0, 0.1), (-31.9, 0.025_41), (-32.0, 0.0), (f32::NAN, 0.0)];
    let factors = [(2.0, 1.0), (0.3, 0.3), (-1.0, 0.0), (f32::NAN, 0.0)];
    for (volume, expected) in
        levels.map(|(level, gain)| (decibels(level), gain)).into_iter().chain(factors)
    {
        studio.voice(entity).set_volume(volume);
        expect_near(&studio.take(2).last(), &[expected; 2], 1e-5);
    }
}

#[test]
fn any_rate_and_pitch_gives_the_right_sine() {
    for (rate, pitch, output) in [
        (8000, 1.0, RATE),
        (48_000, 1.0, RATE),
        (RATE, 1.5, 48_000),
        (22_050, 0.3, RATE),
        (768_000, 1.0, RATE),
    ] {
        let mut studio = Studio::at(output);
        let sound = studio.sound(rate, 1, &sine(300.0, 1.0, rate, rate as usize / 2));
        studio.spawn(Voice::new(sound).with_pitch(pitch).with_pan(-1.0));
        let expected = sine(300.0 * f64::from(pitch), 1.0, output, 40 * BLOCK);
        // Before its first frame a sound is silent, and not the rest of a sine.
        expect_near(&studio.take(40).left[8..], &expected[8..], 5e-4);
    }
}

#[test]
fn a_device_of_another_rate_gets_the_same_pitch() {
    let (mut mixer, mut remote) = Mixer::new(RATE);
    let clip = Clip::new(RATE, 1, &sine(300.0, 1.0, RATE, 9000)).unwrap();
    remote.play(clip.into(), 0, 0, Controls::default());
    remote.flush();
    let (mut converter, mut frames) = (Converter::default(), [[0.0; 2]; 8000]);
    frames.chunks_mut(333).for_each(|part| converter.mix(&mut mixer, 48_000, part));
    // It is three of the mixer's frames late.
    let expected =
        |at: usize| (std::f32::consts::TAU * 300.0 * (at as f32 / 48e3 - 3.0 / RATE as f32)).sin();
    expect_near(&frames.map(|frame| frame[0])[8..], &Vec::from_iter((8..8000).map(expected)), 1e-3);
}

#[test]
fn a_looped_sine_has_no_seam_even_if_it_is_shorter_than_a_block() {
    for (frames, pitch) in [(100, 1.0), (100, 1.37), (1000, 0.81)] {
        let mut studio = Studio::new();
        let voice = studio.both(&sine(441.0, 1.0, RATE, frames)).looped().with_pitch(pitch);
        studio.spawn(voice);
        let expected = sine(441.0 * f64::from(pitch), 1.0, RATE, 20 * BLOCK);
        expect_near(&studio.take(20).left[2..], &expected[2..], 1e-3);
    }
}

#[test]
fn loop_points_repeat_after_an_intro_and_let_go_into_the_rest() {
    let mut studio = Studio::new();
    let mut voice = studio.both(&counting(600)).looped();
    voice.loop_points = Some(100..300);
    let entity = studio.spawn(voice);
    let expected = (0..100).chain((100..300).cycle()).take(4 * BLOCK).map(|frame| frame as f32);
    assert_eq!(studio.take(4).left, Vec::from_iter(expected));
    studio.voice(entity).looping = false;
    assert_eq!(studio.take(2).left[..376], counting(600)[224..]);
}

#[test]
fn loop_points_beyond_the_sound_are_ignored_with_a_warning() {
    let mut studio = Studio::new();
    let mut voice = studio.both(&counting(3)).looped();
    voice.loop_points = Some(3..9);
    studio.spawn(voice);
    assert_eq!(studio.take(1).left[..5], [0.0, 1.0, 2.0, 0.0, 1.0]);
    assert!(
        matches!(&studio.heard().problems[..], [only] if only.contains("warning[out-of-range]"))
    );
}

#[test]
fn nothing_that_is_done_to_a_voice_clicks() {
    let changes: [fn(&mut Studio, Entity); 19] = [
        |studio, own| studio.voice(own).paused = true,
        |studio, own| studio.voice(own).paused = false,
        |studio, own| _ = studio.voice(own).seek(0.5025),
        |studio, own| _ = studio.voice(own).set_volume(0.0),
        |studio, own| _ = studio.voice(own).set_volume(1.0),
        |studio, own| studio.voice(own).pan = 1.0,
        |studio, own| studio.voice(own).pan = -1.0,
        |studio, own| studio.voice(own).pitch = 0.5,
        |studio, own| _ = studio.voice(own).effects.insert(3, HighPass::at(5000.0)),
        |studio, own| _ = studio.voice(own).effects.bypass(3, true),
        |studio, own| _ = studio.voice(own).effects.bypass(3, false),
        |studio, own| _ = studio.voice(own).effects.insert(3, LowPass::at(2000.0)),
        |studio, own| _ = studio.voice(own).effects.set(3, LowPass::HERTZ, 50.0),
        |studio, own| _ = studio.voice(own).effects.set(3, LowPass::COEFFICIENT, 1.0),
        |studio, own| _ = studio.voice(own).effects.remove(3),
        |studio, _| _ = studio.audio().master().set_volume(0.2),
        |studio, _| _ = studio.audio().master().effects.insert(0, Limiter::new(0.3)),
        |studio, _| _ = studio.audio().master().set_volume(1.0).effects.remove(0),
        |studio, own| _ = studio.world().despawn(own),
    ];
    let mut studio = Studio::new();
    let voice = studio.both(&sine(100.0, 1.0, RATE, RATE as usize)).looped();
    let entity = studio.spawn(voice);
    let take = studio.take_while(3 * changes.len() + 3, |studio, block| {
        changes.get(block / 3).filter(|_| block % 3 == 2).inspect(|change| change(studio, entity));
    });
    // The sine's own steepest step, and that of two ramps.
    let limit = std::f32::consts::TAU * 100.0 / RATE as f32 + 2.0 / BLOCK as f32;
    assert!(level(&take.left) > 0.3 && steepest(&take.left).max(steepest(&take.right)) < limit);
    assert_eq!(
        (take.last(), &studio.heard().ends[..]),
        ([0.0; 2], &[(entity, EndCause::Stopped)][..])
    );
}

#[test]
fn pausing_holds_the_place_and_seeking_moves_it() {
    let mut studio = Studio::new();
    let voice = studio.both(&counting(RATE as usize));
    let entity = studio.spawn(voice);
    studio.take(2);
    studio.voice(entity).paused = true;
    assert_eq!(level(&studio.take(5).left[BLOCK..]), 0.0);
    let voice = studio.voice(entity);
    assert_eq!((voice.status(), voice.position()), (VoiceStatus::Paused, 768.0 / RATE as f32));
    assert_eq!(voice.format().map(|own| (own.seconds(), own.channels)), Some((1.0, 2)));

    studio.voice(entity).paused = false;
    assert_eq!(studio.take(2).left[BLOCK], 1024.0);
    studio.voice(entity).seek(0.5);
    assert_eq!(studio.settle().voice(entity).position(), 0.5);
    assert_eq!(studio.take(3).left[2 * BLOCK], 22_050.0 + 256.0);
    studio.voice(entity).seek(9.0);
    studio.take(4);
    assert_eq!(studio.heard().ends, [(entity, EndCause::Finished)]);
}

#[test]
fn a_disabled_voice_waits_in_its_place_and_ends_once() {
    let mut studio = Studio::new();
    let voice = studio.both(&counting(8 * BLOCK));
    let entity = studio.spawn(voice);
    studio.take(2);
    studio.world().entity_mut(entity).insert(Disabled);
    assert_eq!(level(&studio.take(10).left[BLOCK..]), 0.0);
    assert_eq!(studio.voice(entity).status(), VoiceStatus::Waiting);
    studio.world().entity_mut(entity).remove::<Disabled>();
    assert_eq!(studio.take(10).left[BLOCK], 768.0);
    assert_eq!(studio.heard().ends, [(entity, EndCause::Finished)]);
}

#[test]
fn fades_are_straight_lines_and_one_that_goes_out_stops_the_voice() {
    let mut studio = Studio::at(2560);
    let voice = studio.both(&[1.0]).looped().with_volume(0.8).fading_in(1.0);
    let entity = studio.spawn(voice);
    let line = |from: f32, to: f32, frames: f32| {
        Vec::from_iter((0..12 * BLOCK).map(|at| from.lerp(to, (at as f32 / frames).min(1.0))))
    };
    expect_near(&studio.take(12).left, &line(0.0, 0.8, 2560.0), 1e-4);
    studio.voice(entity).fade_to(0.2, 0.5);
    expect_near(&studio.take(12).left, &line(0.8, 0.2, 1280.0), 1e-4);
    studio.voice(entity).fade_out(0.5);
    expect_near(&studio.take(12).left, &line(0.2, 0.0, 1280.0), 1e-4);
    assert_eq!(studio.heard().ends, [(entity, EndCause::Stopped)]);

    let mut voice = studio.both(&[1.0]).looped();
    voice.fade_out(0.5);
    studio.spawn(voice);
    expect_near(&studio.take(12).left, &line(1.0, 0.0, 1280.0), 1e-4);
}

#[test]
fn a_bus_and_the_master_multiply_and_a_paused_bus_holds_only_its_own() {
    let mut studio = Studio::new();
    let voice = studio.steady();
    studio.spawn(voice.clone().with_pan(-1.0).with_volume(0.5).on_bus("music"));
    studio.spawn(voice.with_pan(1.0));
    studio.audio().bus("music").set_volume(0.4);
    studio.audio().master().set_volume(0.25);
    let take = studio.take(1);
    expect_near(&[take.left[0], take.right[0]], &[0.05, 0.25], 1e-6);
    studio.audio().bus("music").paused = true;
    expect_near(&studio.take(2).last(), &[0.0, 0.25], 1e-6);
}

#[test]
fn what_is_told_to_a_voice_that_has_ended_does_not_reach_the_next_in_its_channel() {
    let mut studio = Studio::new();
    let (short, long) = (studio.both(&[1.0]), studio.both(&[0.5]).looped());
    let stale = studio.spawn(short);
    studio.take(2);
    studio.voice(stale).set_volume(0.0).seek(1.0).stop();
    studio.spawn(long);
    assert_eq!(studio.take(3).left, [0.5; 3 * BLOCK]);
    assert!(studio.world().get::<Voice>(stale).is_none());
}

#[test]
fn sixteen_bits_round_and_saturate() {
    let samples = [-9.0, -1.0, -1.6 / 32768.0, 0.0, 1.4 / 32768.0, 0.5, 1.0, 9.0];
    assert_eq!(samples.map(to_i16), [-32768, -32768, -2, 0, 1, 16384, 32767, 32767]);
}
