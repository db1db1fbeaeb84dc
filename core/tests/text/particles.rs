//! What a `particles` block means, down to where its particles are.

use chrysalis_core::float::sin_cos;
use chrysalis_core::particles::Effect;
use chrysalis_core::particles::swarm::{Billboard, Step, Swarm};
use glam::{Affine3A, Vec3, vec3};

use crate::reading::{clean, codes, level, position};

fn in_block(settings: &str) -> String {
    format!("node {{ particles {{ material m\n{settings}\n}} }}")
}

fn effect(settings: &str) -> Effect {
    clean(level(&in_block(settings))).nodes[0].particles[0].effect.clone()
}

/// The particles of an emitter at the origin, after steps of these lengths.
fn after(settings: &str, steps: &[f32]) -> Vec<Billboard> {
    let (effect, mut swarm, mut drawn) = (effect(settings), Swarm::default(), Vec::new());
    let transform = Affine3A::IDENTITY;
    for (index, &seconds) in steps.iter().enumerate() {
        let burst = if index == 0 { effect.burst } else { 0 };
        swarm.advance(&effect, Step { seconds, transform, emitting: true, burst });
    }
    let sphere = swarm.draw(&effect, &transform, &mut drawn);
    for square in &drawn {
        let reach = sphere.truncate().distance(square.position.into()) + square.size * 0.7;
        assert!(reach <= sphere.w + 1e-4, "{square:?} is outside {sphere}");
    }
    drawn
}

#[test]
fn steps_out_of_order_are_sorted_and_reversed_ranges_are_mended() {
    assert_eq!(
        effect("life 3 1 speed 2 -2 size_over_life { step 1 5 step 0 7 step 0.5 6 }"),
        effect("life 1 3 speed -2 2 size_over_life { step 0 7 step 0.5 6 step 1 5 }"),
    );
    let off = effect("size_over_life { enable false step 1 5 }").size_over_life;
    assert_eq!((off.enabled, off.steps()), (false, &[(1.0, 5.0)][..]));
}

#[test]
fn a_value_that_cannot_work_is_an_error_on_its_line() {
    let steps = format!("size_over_life {{ {} }}", "step 0 1 ".repeat(65));
    for (settings, code) in [
        ("rate -1", "out-of-range"),
        ("life 0", "out-of-range"),
        ("spread 181", "out-of-range"),
        ("limit 1048577", "out-of-range"),
        ("direction 0 0 0", "out-of-range"),
        ("colour_over_life { step 50 1 1 1 }", "out-of-range"),
        ("speed 1 2 3", "number-count"),
        (&steps, "over-limit"),
    ] {
        let found = level(&in_block(settings)).diagnostics;
        assert_eq!((codes(&found), position(&found[0].place).0), (vec![code], 2), "{settings}");
    }
    assert_eq!(codes(&level("node { particles { rate 1 } }").diagnostics), ["missing-field"]);
}

#[test]
fn a_particle_flies_on_a_parabola_plus_the_area_under_its_velocity_curve() {
    let settings = "rate 0 burst 1 life 4 direction 1 0 0 speed 3 gravity 0 -2 0 rotation 10 spin 5
        velocity_over_life { step 0 0 0 0 step 0.25 0 0 2 } rotation_over_life { step 0 0 step 1 40 }";
    let [square] = after(settings, &[0.7, 0.6, 1.7])[..] else { panic!() };
    assert!(Vec3::from(square.position).abs_diff_eq(vec3(9.0, -9.0, 1.0 + 4.0), 1e-4));
    assert!((square.rotation.to_degrees() - (10.0 + 15.0 + 45.0)).abs() < 1e-3);
}

#[test]
fn the_length_of_the_steps_makes_no_difference() {
    let settings = "rate 21.1 burst 5 life 1 4 sphere 1 spread 60 speed 1 2 gravity 0 -1 0
        size 1 2 velocity_over_life { step 0.2 1 0 0 step 0.6 0 0 1 } size_over_life { step 0 1 step 1 0 }";
    let at_once = after(settings, &[3.0]);
    assert!(at_once.len() > 40);
    for steps in [vec![1.0 / 60.0; 180], vec![0.02; 150], vec![0.0, 2.5, 0.0, 0.5]] {
        let stepped = after(settings, &steps);
        assert_eq!(stepped.len(), at_once.len());
        for (a, b) in stepped.iter().zip(&at_once) {
            let gap = Vec3::from(a.position).distance(b.position.into()) + (a.size - b.size).abs();
            assert!(gap < 2e-3, "{a:?} {b:?}");
        }
    }
}

#[test]
fn they_fill_their_shape_and_their_cone_evenly() {
    let share = |settings: &str, inside: &dyn Fn(Vec3) -> bool| {
        let all = after(&format!("rate 0 burst 20000 limit 20000 life 9 {settings}"), &[1.0]);
        all.iter().filter(|square| inside(square.position.into())).count() as f32 / 20000.0
    };
    let near = |share: f32, expected: f32| assert!((share - expected).abs() < 0.01, "{share}");
    near(share("speed 0 sphere 2", &|at| at.length() < 1.0), 1.0 / 8.0);
    near(share("speed 0 box 2 4 6", &|at| at.abs().cmplt(vec3(1.0, 1.0, 3.0)).all()), 0.5);
    assert_eq!(share("spread 60", &|at| at.y > 0.499 && (at.length() - 1.0).abs() < 1e-3), 1.0);
    near(share("spread 60", &|at| at.y > 0.75 && at.x > 0.0), 0.25);
}

#[test]
fn the_limit_holds_and_a_step_of_years_is_quick() {
    assert_eq!(after("rate 1e30 limit 50 burst 900", &[0.1, 3e9]).len(), 50);
    assert!((9..=10).contains(&after("rate 10", &[3e9]).len()));
}

#[test]
fn the_quick_sine_is_close_to_the_true_one() {
    for angle in (-2000..2000).map(|step| step as f32 / 100.0) {
        let (sin, cos) = sin_cos(angle);
        assert!((sin - angle.sin()).abs().max((cos - angle.cos()).abs()) < 1e-5, "{angle}");
    }
}
