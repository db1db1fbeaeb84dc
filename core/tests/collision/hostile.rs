use chrysalis_core::collision::{Body, Bvh, Capsule, Motion, Obstacles, Volume};
use glam::{Affine3A, Vec3, vec3};

use crate::scenery::{block, floor};
use crate::walker::{Walker, assert_near};

const ODD: [f32; 8] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-40, 1.0];

#[test]
fn odd_numbers_leave_a_motion_finite() {
    let level = Bvh::new(block(vec3(-3.0, 0.0, -3.0), Vec3::splat(3.0)));
    for (field, odd, speed) in
        (0..6).flat_map(|at| ODD.map(|odd| ODD.map(|it| (at, odd, it)))).flatten()
    {
        let mut values = [0.35, 1.7, 0.35, 0.9, 22.0, 0.02];
        values[field] = odd;
        let [radius, height, step_height, max_slope, gravity, seconds] = values;
        let body = Body { radius, height, step_height, max_slope, gravity };
        let mut motion = Motion { ground: Some(Vec3::splat(odd)), ..Motion::default() };
        for upward in [0.0, speed, -speed] {
            motion.velocity = vec3(speed, upward, 1.0);
            motion.step(&body, &level, seconds);
            assert!(motion.position.is_finite(), "{body:?}, {seconds}, {speed}");
        }
    }
}

#[test]
fn nothing_happens_without_time_or_a_place() {
    let (level, start) = (Bvh::new(floor()), Motion { velocity: Vec3::ONE, ..Motion::default() });
    let lost = Motion { position: Vec3::INFINITY, ..start };
    for (start, seconds) in [(start, 0.0), (start, -1.0), (start, f32::NAN), (lost, 0.1)] {
        let mut motion = start;
        motion.step(&Body::default(), &level, seconds);
        assert_eq!(motion, start);
    }
}

#[test]
fn odd_shapes_give_finite_answers_or_none() {
    let level = Bvh::new(block(Vec3::splat(-0.5), Vec3::splat(0.5)));
    for (end, radius, way) in ODD.map(|a| ODD.map(|b| ODD.map(|c| (a, b, c)))).concat().concat() {
        let shape = Capsule::new(Vec3::Y, vec3(end, 1.0, 0.0), radius);
        if let Some(contact) = level.sweep(&shape, Vec3::NEG_Y * way) {
            assert!((0.0..=1.0).contains(&contact.fraction) && contact.normal.is_normalized());
        }
        level.overlaps(&shape, &mut |it| assert!(it.depth > 0.0 && it.normal.is_normalized()));
    }
    let (lost, cube) = (Capsule::sphere(Vec3::NAN, 1.0), Volume::Box { half_size: Vec3::ONE });
    assert!(!cube.touches(&Affine3A::IDENTITY, &lost));
    assert!(!Volume::Sphere { radius: 1.0 }.touches(&Affine3A::IDENTITY, &lost));
    assert!(!cube.touches(&Affine3A::NAN, &Capsule::sphere(Vec3::ZERO, 1.0)));
}

#[test]
fn triangles_with_no_area_in_a_floor_change_nothing() {
    let flat = vec![[Vec3::X; 3], [Vec3::ZERO, Vec3::X, Vec3::X * 3.0], [Vec3::NAN; 3]];
    let mut walker = Walker::landed(&[flat, floor()], Vec3::NEG_X, 60.0);
    assert_near(walker.walk(Vec3::X * 5.0, 1.0), Vec3::X * 5.0, 2e-3);
}

#[test]
fn a_body_under_too_low_a_ceiling_stays_in_the_room() {
    let mut walker =
        Walker::new(&[block(vec3(-3.0, 0.0, -3.0), vec3(3.0, 1.5, 3.0))], Vec3::ZERO, 60.0);
    for motion in walker.path(vec3(4.0, 7.0, 1.0), 2.0) {
        assert!(motion.position.abs().cmplt(vec3(2.66, 0.21, 2.66)).all(), "{motion:?}");
    }
}
