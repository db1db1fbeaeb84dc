use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::scenery::{block, floor, placed, profile, stairs, wall};
use crate::walker::{RATES, Walker, assert_near, highest};

#[test]
fn stairs_are_walked_up_and_down_without_leaving_the_ground() {
    for (rise, tread) in [(0.05, 0.1), (0.18, 0.28), (0.25, 0.25), (0.35, 0.5), (0.3, 0.2)] {
        for (rate, speed) in RATES.into_iter().flat_map(|rate| [0.5, 4.0, 8.0].map(|it| (rate, it)))
        {
            for way in [Vec3::X, vec3(1.0, 0.0, 1.0)] {
                let level = [floor(), stairs(8, rise, tread, 20.0)];
                let mut walker = Walker::landed(&level, Vec3::NEG_X, rate);
                // Stairs steeper than any that are built may slow it.
                let slack = if rise > tread { 1.5 } else { 0.1 };
                for way in [way, -way] {
                    let went = walker.walk(way * speed, 8.0 / speed);
                    let case =
                        format!("{went}: {rise} by {tread}, {speed} along {way} at {rate} Hz");
                    assert!((went.y - 8.0 * rise * way.x).abs() < 0.01, "{case}");
                    assert!(went.with_y(0.0).distance(way * 8.0) < slack, "{case}");
                }
            }
        }
    }
}

#[test]
fn the_step_height_is_the_limit_at_any_speed_and_for_any_body() {
    for (radius, step_height) in [(0.35, 0.35), (0.5, 0.25), (0.2, 0.5)] {
        for (rate, speed) in
            RATES.into_iter().flat_map(|rate| [0.2, 4.0, 12.0].map(|it| (rate, it)))
        {
            for (height, climbs) in [(step_height, true), (step_height + 0.02, false)] {
                let mut walker =
                    Walker::landed(&[floor(), stairs(1, height, 0.0, 9.0)], Vec3::X * -0.6, rate);
                (walker.body.radius, walker.body.step_height) = (radius, step_height);
                let went = walker.walk(Vec3::X * speed, 1.2 / speed);
                let expected = if climbs { height } else { 0.0 };
                assert!((went.y - expected).abs() < 0.01, "{went}: {radius}, {height}, {speed}");
            }
        }
    }
}

#[test]
fn a_thin_fence_above_the_step_height_is_not_crossed() {
    for speed in [1.0, 10.0, 100.0] {
        let fence = profile(&[Vec2::ZERO, Vec2::Y * 0.4], 9.0);
        let mut walker = Walker::landed(&[floor(), fence], Vec3::NEG_X, 20.0);
        assert_near(walker.walk(Vec3::X * speed, 2.0), Vec3::X * 0.65, 2e-3);
    }
}

#[test]
fn a_body_stands_still_on_the_edge_of_a_stair() {
    for distance in [0.7, 0.8, 0.9] {
        let mut walker = Walker::landed(&[floor(), stairs(4, 0.3, 0.4, 9.0)], Vec3::NEG_X, 60.0);
        assert!(walker.walk(Vec3::X * distance, 1.0).y > 0.1);
        walker.assert_still(Vec3::ZERO);
        assert_eq!(walker.motion.ground, Some(Vec3::Y));
    }
}

#[test]
fn a_sill_is_climbed_under_a_low_lintel_if_the_body_fits() {
    for (lintel, passes) in [(1.95, true), (1.8, false)] {
        let door = block(vec3(0.0, lintel, -9.0), vec3(1.0, 4.0, 9.0));
        let mut walker = Walker::landed(&[floor(), stairs(1, 0.2, 0.0, 9.0), door], -Vec3::X, 60.0);
        assert_eq!(walker.walk(Vec3::X * 3.0, 1.0).x > 2.9, passes);
    }
}

#[test]
fn stairs_are_climbed_along_a_wall_and_from_a_ramp() {
    let level = [floor(), stairs(5, 0.25, 0.3, 9.0), wall(vec2(-9.0, 0.4), vec2(9.0, 0.4))];
    let went = Walker::landed(&level, Vec3::NEG_X, 60.0).walk(vec3(2.0, 0.0, 2.0), 2.0);
    assert_near(went, vec3(4.0, 1.25, 0.05), 0.05);

    let step = placed(stairs(1, 0.33, 0.0, 9.0), Affine3A::from_translation(vec3(2.0, 1.0, 0.0)));
    let level = [floor(), profile(&[Vec2::ZERO, vec2(2.0, 1.0)], 9.0), step];
    let went = Walker::landed(&level, Vec3::NEG_X, 60.0).walk(Vec3::X * 2.0, 2.0);
    assert_near(went, vec3(4.0, 1.33, 0.0), 0.05);
}

#[test]
fn a_jump_reaches_a_ledge_only_if_it_is_about_as_high() {
    for (height, reaches) in [(1.1, true), (1.4, false)] {
        let mut walker = Walker::landed(&[floor(), stairs(1, height, 0.0, 9.0)], -Vec3::X, 60.0);
        assert_eq!(highest(&walker.path(vec3(3.0, 7.0, 0.0), 3.0)) > 2.0, reaches);
    }
}
