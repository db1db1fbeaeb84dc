use chrysalis_core::collision::{Bvh, Capsule, Obstacles, Ray, Volume};
use glam::{Affine3A, Vec3, vec3};

use crate::scenery::{block, floor};
use crate::walker::assert_near;

#[test]
fn a_tree_tells_what_it_holds() {
    let corners = [Vec3::X, Vec3::Y * 2.0, Vec3::NEG_Z];
    let bvh = Bvh::new([[Vec3::NAN; 3], corners]);
    assert_eq!((bvh.len(), bvh.is_empty()), (1, false));
    assert_eq!(bvh.bounds(), Some((Vec3::NEG_Z, vec3(1.0, 2.0, 0.0))));
    assert!(bvh.triangles().eq([corners]));
    let empty = Bvh::default();
    assert_eq!((empty.is_empty(), empty.bounds()), (true, None));
    assert_eq!(empty.sweep(&Capsule::sphere(Vec3::ZERO, 1.0), Vec3::X), None);
}

#[test]
fn at_an_edge_the_normal_leans_and_the_face_does_not() {
    let bvh = Bvh::new([[Vec3::Z, Vec3::NEG_Z, Vec3::X]]);
    for up in [1.0, -1.0] {
        let ball = Capsule::sphere(vec3(-3.0, 10.0 * up, 0.0), 5.0);
        let contact = bvh.sweep(&ball, Vec3::NEG_Y * 12.0 * up).unwrap();
        assert!((contact.fraction - 0.5).abs() < 1e-5);
        assert_near(contact.point, Vec3::ZERO, 1e-5);
        assert_near(contact.normal, vec3(-0.6, 0.8 * up, 0.0), 1e-4);
        assert_eq!(contact.face, Vec3::Y * up);
    }
}

#[test]
fn from_a_contact_only_moving_in_is_stopped() {
    let bvh = Bvh::new(floor());
    for height in [0.0, -0.2] {
        let shape = Capsule::upright(vec3(9.0, height, -9.0), 0.5, 2.0);
        for free in [Vec3::X, Vec3::Y, vec3(1.0, 0.01, 1.0), Vec3::ZERO] {
            assert_eq!(bvh.sweep(&shape, free), None);
        }
        let contact = bvh.sweep(&shape, vec3(1.0, -0.01, 0.0)).unwrap();
        assert_eq!((contact.fraction, contact.normal), (0.0, Vec3::Y));
    }
}

#[test]
fn a_shape_grazes_the_edge_of_a_block() {
    let bvh = Bvh::new(block(vec3(0.0, -1.0, -1.0), vec3(1.0, 0.0, 1.0)));
    let pass = |height| bvh.sweep(&Capsule::sphere(vec3(-2.0, height, 0.0), 0.5), Vec3::X * 9.0);
    assert_eq!([pass(0.5).is_some(), pass(0.499).is_some()], [false, true]);
}

#[test]
fn an_axis_through_a_triangle_leaves_by_its_shorter_part() {
    for (feet, depth, up) in [(-0.8, 0.8, 1.0), (-1.3, 0.7, -1.0)] {
        let (shape, mut found) = (Capsule::upright(vec3(9.0, feet, 0.0), 0.5, 2.0), Vec::new());
        Bvh::new(floor()).overlaps(&shape, &mut |overlap| found.push(overlap));
        assert_eq!(found.len(), 1);
        assert_near(found[0].normal * found[0].depth, Vec3::Y * up * depth, 1e-5);
        assert_near(found[0].point, Vec3::X * 9.0, 1e-5);
    }
}

#[test]
fn of_equal_triangles_the_first_is_given() {
    let own = [Vec3::ZERO, Vec3::X, Vec3::Z];
    let bvh =
        Bvh::new((0..60).map(|at| own.map(|it| it - Vec3::Y * f32::from(at < 7 || at % 3 == 0))));
    let start = vec3(0.2, 3.0, 0.2);
    assert_eq!(bvh.nearest(&Ray::new(start, Vec3::NEG_Y, 9.0)).unwrap().triangle, 7);
    assert_eq!(bvh.sweep(&Capsule::sphere(start, 0.5), Vec3::Y * -9.0).unwrap().triangle, 7);
}

#[test]
fn a_flat_box_is_touched_and_a_sphere_takes_its_largest_scale() {
    let placed = Affine3A::from_scale(vec3(1.0, 0.0, -3.0));
    let touches = |volume: Volume, at| volume.touches(&placed, &Capsule::sphere(at, 0.5));
    let (plate, ball) = (Volume::Box { half_size: Vec3::ONE }, Volume::Sphere { radius: 1.0 });
    assert_eq!([0.4, 0.6].map(|y| touches(plate, vec3(0.0, y, 2.9))), [true, false]);
    assert_eq!([3.4, 3.6].map(|x| touches(ball, Vec3::X * x)), [true, false]);
}
