//! Effects: a game's own, and those that are built in.

use bevy_chrysalis::audio::{Effect, Frame};
use bevy_chrysalis::prelude::*;
use chrysalis_testing::sound::*;

use crate::studio::*;

/// `x × factor + offset`, so that the order of two shows.
#[derive(Clone)]
struct Line([f32; 2]);

impl Effect for Line {
    fn process(&mut self, frames: &mut [Frame]) {
        frames.as_flattened_mut().iter_mut().for_each(|own| *own = *own * self.0[0] + self.0[1]);
    }

    fn set(&mut self, parameter: usize, value: f32) {
        self.0[parameter] = value;
    }
}

#[derive(Clone)]
struct Panic;

impl Effect for Panic {
    fn process(&mut self, _: &mut [Frame]) {
        panic!("as the test expects");
    }
}

/// What an effect on the master makes of some samples.
fn through(rate: u32, effect: impl Effect + Clone, samples: &[f32], blocks: usize) -> Take {
    let mut studio = Studio::at(rate);
    let voice = studio.both(samples);
    studio.spawn(voice);
    studio.audio().master().effects.insert(0, effect);
    studio.take(blocks)
}

#[test]
fn slots_run_in_order_before_the_volume_with_live_parameters_and_bypass() {
    let mut studio = Studio::new();
    let voice = studio.both(&[1.0]).looped().with_volume(0.5).on_bus("bus");
    let entity =
        studio.spawn(voice.with_effect(7, Line([3.0, 0.0])).with_effect(2, Line([1.0, 1.0])));
    studio.audio().bus("bus").set_volume(0.5).effects.insert(0, Line([1.0, 5.0]));
    let expect = |studio: &mut Studio, of_slots: f32| {
        assert_eq!(studio.take(2).last(), [(of_slots * 0.5 + 5.0) * 0.5; 2])
    };
    expect(&mut studio, 6.0);
    studio.voice(entity).effects.set(7, 0, 4.0).set(2, 1, f32::NAN).set(5, 0, 9.0);
    expect(&mut studio, 8.0);
    studio.voice(entity).effects.bypass(2, true);
    expect(&mut studio, 4.0);
    studio
        .voice(entity)
        .effects
        .bypass(2, false)
        .insert(7, Line([0.0, 9.0]))
        .set(7, 0, 1.0)
        .insert(8, Line([0.0; 2]));
    expect(&mut studio, 11.0);
    studio.voice(entity).effects = Default::default();
    expect(&mut studio, 1.0);
}

#[test]
fn an_effect_that_goes_wrong_spoils_nothing_after_it() {
    let mut studio = Studio::new();
    let voice = studio.both(&[0.5]).looped();
    studio.spawn(voice.clone().with_effect(0, Line([f32::INFINITY, f32::NAN])));
    studio.spawn(voice);
    assert_eq!(studio.take(2).left, [0.5; 2 * BLOCK]);
}

#[test]
fn the_largest_samples_of_a_sound_or_an_effect_leave_a_reverb_working() {
    let mut studio = Studio::new();
    studio.audio().master().effects.insert(0, Reverb::new(0.0, 0.5));
    let huge = studio.both(&[f32::MAX, f32::MIN, f32::MAX]).with_pitch(0.7);
    // The samples of a block add up to nothing, but the two sides of a frame to infinity.
    let raised = studio.both(&[1.0, -1.0]).with_effect(0, Line([f32::MAX, 0.0]));
    let steady = studio.both(&[0.5]).looped();
    [huge, raised, steady].into_iter().for_each(|voice| _ = studio.spawn(voice));
    let take = studio.take(400);
    assert!(take.left.iter().all(|sample| sample.is_finite()));
    assert!((0.1..10.0).contains(&take.last()[0]), "{:?}", take.last());
}

#[test]
fn an_effect_that_panics_is_named_once_and_left_out() {
    let mut studio = Studio::new();
    let voice = studio.both(&[0.5; 6 * BLOCK]).with_effect(0, Line([0.0; 2]));
    let entity = studio.spawn(voice);
    studio.take(1);
    // It has no such parameter.
    studio.voice(entity).effects.set(0, 2, 0.0);
    assert_eq!(studio.take(2).last(), [0.5; 2]);
    studio.audio().master().effects.insert(0, Panic);
    assert_eq!(studio.take(2).last(), [0.5; 2]);
    studio.take(4);
    let Heard { ends, problems } = studio.heard();
    assert_eq!((&ends[..], problems.len()), (&[(entity, EndCause::Finished)][..], 2));
    for (problem, name) in problems.iter().zip(["Line", "Panic"]) {
        assert!(problem.contains("[effect-panicked]") && problem.contains(name), "{problem}");
    }
}

#[test]
fn an_effect_that_comes_back_from_a_bypass_holds_no_old_sound() {
    let mut studio = Studio::new();
    let voice = studio.both(&[1.0]);
    studio.spawn(voice);
    studio
        .audio()
        .master()
        .effects
        .insert(0, Echo::new(0.05, 1.0))
        .insert(1, Reverb::new(1.0, 0.5));
    studio.take(1);
    for bypassed in [true, false] {
        studio.audio().master().effects.bypass(0, bypassed).bypass(1, bypassed);
        assert_eq!(level(&studio.take(20).left), 0.0);
    }
}

#[test]
fn the_low_pass_is_two_poles_and_the_high_pass_takes_each_away() {
    let samples = music(RATE, 1, 4 * BLOCK);
    let low = |samples: &[f32]| {
        Vec::from_iter(
            samples.iter().scan(0.0, |y, x| Some(*y + 0.2 * (x - *y)).inspect(|next| *y = *next)),
        )
    };
    let high =
        |samples: &[f32]| Vec::from_iter(samples.iter().zip(low(samples)).map(|(x, y)| x - y));
    expect_near(&through(RATE, LowPass::new(0.2), &samples, 4).left, &low(&low(&samples)), 1e-6);
    expect_near(
        &through(RATE, HighPass::new(0.2), &samples, 4).right,
        &high(&high(&samples)),
        1e-6,
    );
    expect_near(&through(RATE, LowPass::new(1.0), &samples, 4).left, &samples, 1e-6);
}

#[test]
fn a_low_pass_halves_its_own_frequency_at_any_rate() {
    for rate in [22_050, RATE, 96_000] {
        let take = through(rate, LowPass::at(500.0), &sine(500.0, 1.0, rate, 40 * BLOCK), 40);
        expect_near(&[level(&take.left[BLOCK..]) / CENTER], &[0.5], 0.005);
    }
}

#[test]
fn the_echo_adds_six_tenths_after_35280_frames_and_feeds_back_if_asked() {
    let heard =
        |take: Take| Vec::from_iter(take.left.into_iter().enumerate().filter(|own| own.1 != 0.0));
    assert_eq!(heard(through(RATE, Echo::new(0.8, 0.6), &[1.0], 300)), [(0, 1.0), (35_280, 0.6)]);
    let repeating = through(1000, Echo::new(0.15, 0.5).with_feedback(0.25), &[1.0], 2);
    assert_eq!(heard(repeating), [(0, 1.0), (150, 0.5), (300, 0.125), (450, 0.031_25)]);
}

#[test]
fn the_reverb_starts_after_its_shortest_comb_is_wide_and_dies_as_its_size_says() {
    let tail = |size| through(RATE, Reverb::new(size, 1.0), &sine(200.0, 1.0, RATE, 441), 200);
    let (small, large) = (tail(0.0), tail(0.8));
    assert_eq!(small.left.iter().position(|&sample| sample != 0.0), Some(1116 + 1));
    assert!(signal_to_noise(&large.left, &large.right) < 6.0);
    for (take, feedback) in [(small, 0.7_f32), (large, 0.924)] {
        let [early, late] = [20_000, 40_000].map(|at| level(&take.left[at..at + 10_000]));
        // The sound goes round each comb once in its length.
        let [fastest, slowest] = [1116.0, 1617.0].map(|length| feedback.powf(20_000.0 / length));
        assert!((fastest..slowest * 1.2).contains(&(late / early)), "{}", late / early);
    }
    let dry = music(RATE, 1, 8 * BLOCK);
    assert_eq!(through(RATE, Reverb::new(1.0, 0.0), &dry, 8).left, dry);
}

#[test]
fn the_limiter_holds_its_ceiling_and_then_lets_quiet_sound_alone() {
    let samples =
        [sine(441.0, 4.0, RATE, 2000), sine(441.0, 0.5, RATE, 80 * BLOCK - 2000)].concat();
    let take = through(RATE, Limiter::new(0.8), &samples, 80);
    expect_near(&[take.left.iter().fold(0.0, |peak, own| own.abs().max(peak))], &[0.8], 1e-6);
    // Turned down, and not cut off: it is still a sine.
    expect_near(&take.left[100..2000], &sine(441.0, 0.8, RATE, 2000)[100..], 0.01);
    // The peak of 4 falls to the ceiling in ln 5 times a tenth of a second.
    let recovered = 2000 + (5.0_f32.ln() * 4410.0) as usize;
    assert_eq!(take.left[recovered..], samples[recovered..]);
    assert_ne!(take.left[recovered - 200..], samples[recovered - 200..]);
}
