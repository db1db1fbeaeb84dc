//! Sound in 3D.

use std::f32::consts::{FRAC_PI_4, TAU};

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;
use chrysalis_testing::sound::*;

use crate::studio::*;

fn sides(gain: f32, pan: f32) -> [f32; 2] {
    let angle = (pan + 1.0) * FRAC_PI_4;
    [gain * angle.cos(), gain * angle.sin()]
}

fn place(studio: &mut Studio, entity: Entity, at: Vec3) {
    studio.world().get_mut::<Transform>(entity).unwrap().translation = at;
}

#[test]
fn from_the_listener_outwards_it_is_finite_falls_in_a_line_and_stays_silent() {
    let mut studio = Studio::new();
    let voice = studio.steady();
    let entity = studio.spawn((voice, SoundEmitter::new(2.0, 10.0).without_muffling()));
    for distance in
        (0..30).map(|step| step as f32 / 2.0).chain([1e9, 3e38, f32::INFINITY, f32::NAN])
    {
        place(&mut studio, entity, vec3(0.0, 0.0, -distance));
        let gain = if distance < 10.0 { (1.0 - (distance - 2.0) / 8.0).min(1.0) } else { 0.0 };
        expect_near(&studio.take(2).last(), &sides(gain, 0.0), 1e-6);
    }
}

#[test]
fn the_very_first_sample_is_attenuated_and_panned() {
    let mut studio = Studio::new();
    let voice = studio.steady().with_pan(-1.0);
    let emitter = (
        voice,
        SoundEmitter::new(1.0, 11.0).without_muffling(),
        Transform::from_xyz(3.0, 0.0, 0.0),
    );
    studio.spawn((Transform::from_xyz(0.0, 0.0, -4.0), children![emitter]));
    let take = studio.take(1);
    expect_near(&[take.left[0], take.right[0]], &sides(0.6, 0.6), 1e-6);
}

#[test]
fn pan_ignores_height_and_front_and_back_and_is_held_within_the_near_distance() {
    let mut studio = Studio::new();
    let ear = Transform::from_xyz(5.0, 1.0, 2.0)
        .looking_to(Vec3::X, Vec3::Y)
        .with_scale(Vec3::splat(3.0));
    studio.spawn((Listener, ear));
    let voice = studio.steady();
    let entity = studio.spawn((voice, SoundEmitter::new(1.0, f32::INFINITY)));
    // Ahead is +X, so the right is +Z.
    for (offset, pan) in [
        (vec3(4.0, 0.0, 3.0), 0.6),
        (vec3(-4.0, 7.0, 3.0), 0.6),
        (vec3(0.0, 5.0, 0.0), 0.0),
        (vec3(0.0, 0.0, -2.0), -1.0),
        (vec3(0.0, 0.0, 0.5), -1.0),
    ] {
        place(&mut studio, entity, ear.translation + offset);
        expect_near(&studio.take(2).last(), &sides(1.0, pan), 1e-5);
    }
}

#[test]
fn without_a_listener_the_first_active_view_hears() {
    let mut studio = Studio::new();
    let voice = studio.steady();
    studio.spawn((voice, SoundEmitter::new(0.0, 10.0).without_muffling()));
    let mut off = View::default().with_viewport(Rect::EMPTY, -1);
    off.active = false;
    studio.spawn((off, Transform::from_xyz(0.0, 0.0, 1.0)));
    studio.spawn((View::default(), Transform::from_xyz(0.0, 0.0, 5.0)));
    expect_near(&studio.take(1).last(), &sides(0.5, 0.0), 1e-6);
    studio.spawn((Listener, Transform::from_xyz(2.0, 0.0, 0.0)));
    expect_near(&studio.take(2).last(), &sides(0.8, -1.0), 1e-5);
}

#[test]
fn distance_muffles_by_two_poles_whose_coefficient_is_the_gain() {
    let mut studio = Studio::new();
    let samples = music(RATE, 1, 4 * BLOCK);
    let voice = Voice::new(studio.sound(RATE, 1, &samples));
    studio.spawn((voice, SoundEmitter::new(0.0, 10.0), Transform::from_xyz(0.0, 0.0, -7.0)));
    let (gain, mut first, mut second) = (0.3, 0.0, 0.0);
    let expected = samples.iter().map(|sample| {
        first += gain * (sample - first);
        second += gain * (first - second);
        second * gain * CENTER
    });
    expect_near(&studio.take(4).left, &Vec::from_iter(expected), 1e-6);
}

#[test]
fn muffling_that_is_turned_off_and_on_does_not_click() {
    let (mut studio, gain) = (Studio::new(), 1.0 / 32.0);
    let voice = studio.both(&sine(100.0, 1.0, RATE, 441)).looped();
    let entity =
        studio.spawn((voice, SoundEmitter::new(0.0, 32.0), Transform::from_xyz(0.0, 0.0, -31.0)));
    let take = studio.take_while(30, |studio, block| {
        studio.world().get_mut::<SoundEmitter>(entity).unwrap().muffle = block % 6 < 3;
    });
    // The sine's own steepest step, and that of two ramps.
    let limit = TAU * 100.0 / RATE as f32 + 2.0 / BLOCK as f32;
    assert!(level(&take.left) > 0.5 * gain && steepest(&take.left) < limit * gain);
    assert_eq!(take.left, take.right);
}

/// The pitch that is heard once the emitter and the listener have moved along Z for a while.
fn pitch(emitter: SoundEmitter, source_speed: f32, listener_speed: f32, jump: f32) -> f32 {
    let mut studio = Studio::new();
    let voice = studio.both(&sine(441.0, 1.0, RATE, 100)).looped();
    let (source, listener) = (studio.spawn((voice, emitter)), studio.spawn(Listener));
    let take = studio.take_while(100, |studio, block| {
        let (seconds, jumped) =
            ((block * BLOCK) as f32 / RATE as f32, if block > 85 { jump } else { 0.0 });
        place(studio, source, Vec3::Z * (source_speed * seconds - 100.0 + jumped));
        place(studio, listener, Vec3::Z * listener_speed * seconds);
    });
    // A sine's steepest step is its angle a frame.
    steepest(&take.left[80 * BLOCK..]) / (TAU * 441.0 / RATE as f32)
}

#[test]
fn doppler_is_optional_and_follows_both_speeds_but_not_a_jump() {
    let emitter = SoundEmitter::new(500.0, 600.0);
    for (found, expected) in [
        (pitch(emitter, 40.0, 0.0, 0.0), 1.0),
        (pitch(emitter.with_doppler(1.0), 40.0, 0.0, 0.0), 343.0 / 303.0),
        (pitch(emitter.with_doppler(1.0), -20.0, 30.0, 0.0), 313.0 / 363.0),
        (pitch(emitter.with_doppler(2.0), 0.0, -20.0, 0.0), 383.0 / 343.0),
        (pitch(emitter.with_doppler(1.0), 0.0, 0.0, 50.0), 1.0),
    ] {
        expect_near(&[found], &[expected], 2e-3);
    }
}

#[test]
fn a_sound_that_is_out_of_range_keeps_time() {
    let mut studio = Studio::new();
    let samples = music(RATE, 1, 12 * BLOCK);
    let voice = studio.both(&samples);
    let entity =
        studio.spawn((voice, SoundEmitter::new(1.0, 2.0), Transform::from_xyz(0.0, 0.0, -9.0)));
    assert_eq!(level(&studio.take(8).left), 0.0);
    place(&mut studio, entity, Vec3::ZERO);
    assert_eq!(studio.take(2).left[BLOCK..], samples[9 * BLOCK..10 * BLOCK]);
}
