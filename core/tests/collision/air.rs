use glam::{Vec3, vec2, vec3};

use crate::scenery::{block, floor, profile, wall};
use crate::walker::{RATES, Walker, assert_near, highest};

#[test]
fn a_body_falls_by_half_g_t_squared_and_lands() {
    for rate in RATES {
        let mut walker = Walker::new(&[floor()], Vec3::Y * 20.0, rate);
        let falling = walker.go(Vec3::X, 1.0);
        assert_near(falling.position, vec3(1.0, 9.0, 0.0), 1e-3);
        assert_near(falling.velocity, vec3(1.0, -22.0, 0.0), 1e-3);
        assert_eq!(falling.ground, None);
        let landed = walker.go(Vec3::X, 1.0);
        assert_near(landed.position, Vec3::X * 2.0, 2e-3);
        assert_eq!((landed.velocity, landed.ground), (Vec3::X, Some(Vec3::Y)));
    }
}

#[test]
fn a_jump_is_as_high_at_any_rate_and_beside_a_wall() {
    for (rate, push) in [(60.0, 0.0), (20.0, 0.0), (60.0, 5.0)] {
        let level = [floor(), wall(vec2(0.4, -5.0), vec2(0.4, 5.0))];
        let path = Walker::landed(&level, Vec3::ZERO, rate).path(vec3(push, 11.0, 0.0), 0.9);
        assert!((highest(&path) - 11.0 * 11.0 / 44.0).abs() < 3e-3);
    }
}

#[test]
fn a_ceiling_ends_a_jump_and_not_the_run() {
    for (rate, tilt) in [(60.0, 0.0), (20.0, 0.0), (60.0, 0.01)] {
        let ceiling = profile(&[vec2(-9.0, 2.0 + tilt), vec2(9.0, 2.0 - tilt)], 9.0);
        let mut walker = Walker::landed(&[floor(), ceiling], Vec3::ZERO, rate);
        let bumped = walker.go(vec3(4.0, 11.0, 0.0), 0.05);
        assert!(bumped.velocity.y <= 0.0);
        assert_near(bumped.position, vec3(0.2, 0.3, 0.0), 0.01);
        assert_near(walker.go(Vec3::X * 4.0, 0.25).position, Vec3::X * 1.2, 0.01);
    }
}

#[test]
fn no_speed_passes_through_a_wall_a_floor_or_a_ceiling() {
    let room = [block(vec3(-5.0, 0.0, -5.0), Vec3::splat(5.0))];
    for speed in [500.0, 1e4, 1e30, f32::INFINITY] {
        let ends =
            [(Vec3::X, vec3(4.65, 1.0, 0.0)), (Vec3::Y, Vec3::Y * 3.3), (-Vec3::Y, Vec3::ZERO)];
        for (way, end) in ends {
            let mut walker = Walker::new(&room, Vec3::Y, 60.0);
            walker.motion.velocity = way.map(|part| if part == 0.0 { 0.0 } else { part * speed });
            walker.motion.step(&walker.body, &walker.level, 1.0 / 60.0);
            assert_near(walker.motion.position, end, 0.01);
        }
    }
}

#[test]
fn a_body_falls_off_a_ledge_and_does_not_hang_from_it() {
    let level = [floor(), block(vec3(-5.0, 0.0, -5.0), vec3(0.0, 2.0, 5.0))];
    for speed in [0.3, 4.0] {
        let path = Walker::landed(&level, vec3(-0.1, 2.1, 0.0), 60.0).path(Vec3::X * speed, 3.0);
        let last_standing =
            path.iter().take_while(|motion| motion.ground.is_some()).last().unwrap();
        assert!(last_standing.position.y > 2.0 - 0.35 / 2.0 - 0.01, "{last_standing:?}");
        assert_near(path[path.len() - 1].position.with_x(0.0), Vec3::ZERO, 2e-3);
    }
}

#[test]
fn a_body_is_pushed_out_of_what_it_starts_in() {
    let level = [floor(), wall(vec2(3.0, -5.0), vec2(3.0, 5.0))];
    for (start, end) in [
        (vec3(0.0, -0.2, 0.0), Vec3::ZERO),
        (vec3(0.0, -0.8, 0.0), Vec3::ZERO),
        (vec3(2.9, -0.1, 0.0), Vec3::X * 2.65),
        (vec3(3.1, 0.0, 0.0), Vec3::X * 3.35),
    ] {
        let motion = Walker::new(&level, start, 60.0).step(Vec3::ZERO);
        assert_near(motion.position, end, 2e-3);
        assert_eq!((motion.velocity, motion.ground), (Vec3::ZERO, Some(Vec3::Y)));
    }
}
