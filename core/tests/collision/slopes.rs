use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::scenery::{floor, placed, profile, ramp};
use crate::walker::{RATES, Walker, assert_near, highest};

#[test]
fn a_body_stands_still_on_a_walkable_slope() {
    for degrees in [0.0_f32, 10.0, 35.0, 50.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let mut walker = Walker::landed(&[ramp(degrees)], vec3(5.0, 7.0, 0.0), 60.0);
        assert_eq!(walker.motion.position.x, 5.0);
        assert_near(walker.motion.ground.unwrap(), vec3(-sin, cos, 0.0), 1e-4);
        walker.assert_still(Vec3::ZERO);
    }
}

#[test]
fn a_hill_is_crossed_at_full_speed_without_a_hop() {
    for (rate, speed) in RATES.into_iter().flat_map(|rate| [(rate, 1.0), (rate, 10.0)]) {
        for (degrees, step_height) in [(10.0_f32, 0.35), (49.0, 0.35), (49.0, 0.0)] {
            let top = 3.0 * degrees.to_radians().tan();
            let hill = profile(&[Vec2::ZERO, vec2(3.0, top), vec2(6.0, 0.0)], 9.0);
            let mut walker = Walker::landed(&[floor(), hill], Vec3::X * -2.0, rate);
            walker.body.step_height = step_height;
            let way = vec3(1.0, 0.0, 0.3);
            assert_near(walker.walk(way * speed, 10.0 / speed), way * 10.0, 0.01);
        }
    }
}

#[test]
fn a_body_slides_down_a_steep_slope_as_without_friction_even_if_it_pushes() {
    for (rate, push) in RATES.into_iter().flat_map(|rate| [(rate, 0.0), (rate, 6.0)]) {
        let (sin, cos) = 55.0_f32.to_radians().sin_cos();
        let start = vec3(cos, sin, 0.0) * 15.0 + (vec3(-sin, cos, 0.0) - Vec3::Y) * 0.35;
        let mut walker = Walker::new(&[floor(), ramp(55.0)], start, rate);
        let sliding = walker.go(Vec3::X * push, 1.0);
        assert_near(sliding.position, start - vec3(cos, sin, 0.0) * 11.0 * sin, 0.05);
        assert_eq!(sliding.ground, None);
        assert_eq!(walker.go(Vec3::X * push, 1.0).ground, Some(Vec3::Y));
    }
}

#[test]
fn a_steep_slope_is_climbed_neither_by_pushing_nor_by_jumping() {
    for (rate, degrees) in RATES.into_iter().flat_map(|rate| [(rate, 51.0), (rate, 70.0)]) {
        for wish in [vec3(0.5, 0.0, 0.0), vec3(8.0, 0.0, 0.0), vec3(3.0, 0.0, 0.9)] {
            let mut walker = Walker::landed(&[floor(), ramp(degrees)], Vec3::X * -0.5, rate);
            assert_near(walker.walk(wish, 2.0).with_x(0.0), wish.with_x(0.0) * 2.0, 0.01);
            assert!(highest(&walker.path(wish.with_y(7.0), 6.0)) < 7.0 * 7.0 / 44.0 + 0.01);
        }
    }
}

#[test]
fn a_steep_bank_is_followed_up_and_down_a_ramp() {
    let bank = placed(ramp(70.0), Affine3A::from_translation(Vec3::NEG_Y * 5.0));
    let level = [placed(floor(), Affine3A::from_rotation_x(0.4)), bank];
    for along in [-2.0, 2.0] {
        let mut walker = Walker::landed(&level, vec3(1.0, 0.5, 0.0), 60.0);
        let went = walker.walk(vec3(2.0, 0.0, along), 2.0);
        assert!(went.z / along > 1.5, "{went}");
    }
}
