use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::scenery::{block, floor, placed, profile, sheet, wall};
use crate::walker::{RATES, Walker, assert_near, highest};

fn heading(degrees: f32) -> Vec3 {
    let way = Vec2::from_angle(degrees.to_radians());
    vec3(way.x, 0.0, way.y)
}

/// Two walls that meet at the origin, and open toward -X.
fn corner(degrees: f32) -> Vec<[Vec3; 3]> {
    let end = Vec2::from_angle((180.0 - degrees / 2.0).to_radians()) * 20.0;
    [floor(), wall(Vec2::ZERO, end), wall(Vec2::ZERO, end * vec2(1.0, -1.0))].concat()
}

#[test]
fn standing_takes_one_query_and_walking_three() {
    let mut walker = Walker::landed(&[floor()], Vec3::Y, 60.0);
    for (speed, queries) in [(0.0, 1), (5.0, 3)] {
        walker.level.queries.set(0);
        walker.walk(Vec3::X * speed, 1.0);
        assert_eq!(walker.level.queries.get(), queries * 60);
    }
}

#[test]
fn inner_edges_of_floors_and_walls_do_not_catch() {
    let tile = |at: u8| block(vec3(f32::from(at), -1.0, -1.0), vec3(f32::from(at) + 1.0, 0.0, 3.0));
    let brick = |at: u8| block(vec3(f32::from(at), 0.0, 1.0), vec3(f32::from(at) + 1.0, 3.0, 2.0));
    let blocks: Vec<_> = (0..12).flat_map(|at| [tile(at), brick(at)].concat()).collect();
    let grid = |corner, across| sheet(corner, Vec3::X * 12.0, across, 24);
    let grids = [grid(-Vec3::Z, Vec3::Z * 4.0), grid(Vec3::Z, Vec3::Y * 4.0)].concat();
    for (level, rate) in [blocks, grids].iter().flat_map(|level| RATES.map(|rate| (level, rate))) {
        for (turn, offset) in [(0.0, 0.0), (0.7, 0.0), (2.0, 300.0)] {
            let by =
                Affine3A::from_translation(Vec3::splat(offset)) * Affine3A::from_rotation_y(turn);
            let start = by.transform_point3(vec3(0.5, 0.0, 0.65));
            let mut walker = Walker::landed(&[placed(level.clone(), by)], start, rate);
            for _ in 0..3 * rate as usize {
                let went = walker.walk(by.transform_vector3(vec3(3.0, 0.0, 2.0)), 1.0 / rate);
                assert_near(went, by.transform_vector3(Vec3::X * 3.0 / rate), 1e-3);
                assert_near(walker.motion.velocity, by.transform_vector3(Vec3::X * 3.0), 0.01);
            }
        }
    }
}

#[test]
fn a_body_comes_to_rest_in_any_corner_and_walks_out() {
    for (rate, degrees) in
        RATES.into_iter().flat_map(|rate| [10.0, 45.0, 90.0, 150.0].map(|it| (rate, it)))
    {
        let rest = Vec3::NEG_X * 0.35 / (degrees / 2.0_f32).to_radians().sin();
        for aim in [0.0, 10.0, -13.0] {
            let mut walker = Walker::landed(&[corner(degrees)], rest - vec3(1.0, 0.0, 0.05), rate);
            walker.walk(heading(aim) * 5.0, 3.0);
            assert_near(walker.motion.position, rest, 0.015);
            walker.assert_still(heading(aim) * 5.0);
            assert!(highest(&walker.path(heading(aim).with_y(7.0), 0.5)) > 1.1);
            walker.go(heading(aim), 0.5);
            assert_near(walker.walk(Vec3::NEG_X, 1.0), Vec3::NEG_X, 2e-3);
        }
    }
}

#[test]
fn a_body_that_starts_in_both_walls_of_a_sharp_corner_is_freed_at_once() {
    let mut walker = Walker::new(&[corner(30.0)], vec3(-1.0, 0.0, 0.01), 60.0);
    let rest = Vec3::NEG_X * 0.35 / 15.0_f32.to_radians().sin();
    assert_near(walker.step(Vec3::ZERO).position, rest, 2e-3);
}

#[test]
fn a_steep_valley_is_ground_to_stand_on_walk_along_and_jump_from() {
    for (left, right) in [(60.0, 60.0), (55.0, 90.0), (85.0, 85.0), (30.0, 70.0)] {
        let side = |degrees: f32| Vec2::from_angle(degrees.to_radians()) * 9.0;
        let valley = profile(&[side(180.0 - left), Vec2::ZERO, side(right)], 20.0);
        for (rate, tilt) in RATES.into_iter().flat_map(|rate| [(rate, 0.0), (rate, 0.3)]) {
            let level = [placed(valley.clone(), Affine3A::from_rotation_x(tilt))];
            let mut walker = Walker::landed(&level, vec3(-0.4, 6.0, 0.0), rate);
            walker.walk(Vec3::X * 4.0, 1.0);
            walker.assert_still(Vec3::ZERO);
            for along in [3.0, -3.0] {
                let went = walker.walk(vec3(1.0, 0.0, along), 1.0);
                assert_near(went, vec3(0.0, -tilt.tan(), 1.0) * along, 0.1);
            }
            let bottom = walker.motion.position.y;
            assert!(highest(&walker.path(Vec3::Y * 7.0, 0.5)) > bottom + 1.1);
        }
    }
}

#[test]
fn a_body_jumps_out_of_a_funnel() {
    let rim = |at: u8| heading(f32::from(at) * 72.0) + Vec3::Y * 1.5;
    let funnel = (0..5).map(|at| [Vec3::ZERO, rim(at), rim(at + 1)]).collect();
    let mut walker = Walker::landed(&[funnel], vec3(0.3, 2.0, 0.1), 60.0);
    walker.assert_still(Vec3::ZERO);
    assert!(walker.go(vec3(3.0, 8.0, 0.0), 0.7).position.x > 1.5);
}

#[test]
fn a_ceiling_that_comes_down_to_the_floor_stops_a_body_and_lets_it_go() {
    let level = [floor(), profile(&[vec2(-9.0, 3.0), vec2(9.0, 0.0)], 20.0)];
    let mut walker = Walker::landed(&level, Vec3::X * -4.0, 60.0);
    assert!((2.0..3.0).contains(&walker.walk(Vec3::X * 4.0, 1.0).x));
    walker.assert_still(Vec3::X * 4.0);
    assert_near(walker.walk(vec3(1.0, 0.0, 2.0), 1.0), Vec3::Z * 2.0, 0.01);
    assert_near(walker.walk(Vec3::NEG_X, 1.0), Vec3::NEG_X, 2e-3);
}
