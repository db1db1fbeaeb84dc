use chrysalis_core::collision::{Bvh, Ray};
use chrysalis_testing::seeded;
use glam::{DVec3, Quat, Vec3, vec3};
use proptest::collection::vec;
use proptest::prelude::*;

/// Nearer than this to an edge or to an end of the ray, rounding decides.
const DOUBT: f64 = 1e-3;
const CORNER: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

fn point(size: f32) -> impl Strategy<Value = Vec3> {
    [-size..size, -size..size, -size..size].prop_map(Vec3::from)
}

fn triangle() -> impl Strategy<Value = [Vec3; 3]> {
    (point(8.0), [point(3.0), point(3.0), point(3.0)]).prop_map(|(at, own)| own.map(|it| it + at))
}

/// By Cramer's rule: the distance to the triangle's plane, and how far inside the triangle and
/// the ray that point is.
fn meeting(corners: [Vec3; 3], from: Vec3, to: Vec3) -> (f64, f64) {
    let [a, b, c] = corners.map(DVec3::from);
    let (offset, back) = (from.as_dvec3() - a, (from - to).as_dvec3());
    let volume = |x: DVec3, y: DVec3, z: DVec3| x.dot(y.cross(z));
    let [u, v, distance] =
        [volume(offset, c - a, back), volume(b - a, offset, back), volume(b - a, c - a, offset)]
            .map(|part| part / volume(b - a, c - a, back));
    (distance, [u, v, 1.0 - u - v, distance, 1.0 - distance].into_iter().fold(1.0, f64::min))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn rays_meet_what_trying_every_triangle_finds(
        triangles in vec(triangle(), 0..400),
        rays in vec((point(10.0), point(10.0)), 50),
    ) {
        let bvh = Bvh::new(triangles.iter().copied());
        for (from, to) in rays {
            let all: Vec<_> = triangles.iter().map(|&own| meeting(own, from, to)).collect();
            if all.iter().any(|(_, inside)| inside.abs() < DOUBT) {
                continue;
            }
            let expected: Vec<_> = (0..all.len()).filter(|&index| all[index].1 > 0.0).collect();
            let (ray, mut met) = (Ray::new(from, to - from, 1.0), Vec::new());
            let stopped = bvh.any(&ray, |hit| {
                met.push(hit.triangle);
                false
            });
            met.sort_unstable();
            prop_assert_eq!((stopped, &met), (false, &expected));
            let odd = |index: &usize| index % 2 == 1;
            prop_assert_eq!(bvh.any(&ray, |hit| odd(&hit.triangle)), expected.iter().any(odd));

            let first = expected.iter().map(|&index| all[index].0).reduce(f64::min);
            prop_assert_eq!(bvh.nearest(&ray).is_some(), first.is_some());
            if let Some((hit, first)) = bvh.nearest(&ray).zip(first) {
                let ([a, b, c], weights) = (triangles[hit.triangle], hit.weights);
                let point = a * weights.x + b * weights.y + c * weights.z;
                prop_assert!((f64::from(hit.distance) - first).abs() < DOUBT);
                prop_assert!(point.distance(from.lerp(to, hit.distance)) < 0.01);
            }
        }
    }

    #[test]
    fn no_ray_slips_through_the_edges_or_corners_of_a_grid(turn in point(3.0), eye in point(1.0)) {
        let turn = Quat::from_scaled_axis(turn);
        let at = |x: f32, y: f32| turn * vec3(x * 0.37, y * 0.41, 3.0);
        let cells = || (0..64).map(|cell| ((cell % 8) as f32, (cell / 8) as f32));
        let bvh = Bvh::new(cells().flat_map(|(x, y)| {
            [at(x + 1.0, y), at(x, y + 1.0)].map(|side| [at(x, y), side, at(x + 1.0, y + 1.0)])
        }));
        for (x, y) in cells().filter(|&(x, y)| x > 0.0 && y > 0.0) {
            for target in [at(x, y), at(x + 0.5, y), at(x, y + 0.5), at(x + 0.5, y + 0.5)] {
                prop_assert!(bvh.nearest(&Ray::new(eye, target - eye, 2.0)).is_some());
            }
        }
    }
}

#[test]
fn a_ray_along_the_side_of_a_box_meets_what_is_in_it() {
    let bvh = Bvh::new((0..20).map(|z| CORNER.map(|at| at + Vec3::Z * z as f32)));
    for direction in [vec3(0.0, 0.0, 1.0), vec3(-0.0, -0.0, 1.0)] {
        let hit = bvh.nearest(&Ray::new(vec3(0.0, 0.5, 6.5), direction, 9.0)).unwrap();
        assert_eq!((hit.triangle, hit.distance, hit.weights), (7, 0.5, vec3(0.5, 0.0, 0.5)));
    }
}

#[test]
fn triangles_that_are_not_finite_or_have_no_area_keep_their_numbers() {
    let bvh = Bvh::new([[Vec3::NAN; 3], [Vec3::INFINITY, Vec3::X, Vec3::Y], [Vec3::Z; 3], CORNER]);
    let down = |direction| bvh.nearest(&Ray::new(Vec3::Z * 2.0, direction, f32::INFINITY));
    assert_eq!(down(Vec3::NEG_Z).unwrap().triangle, 3);
    assert_eq!([down(Vec3::ZERO), down(Vec3::NAN)], [None; 2]);
}

#[test]
fn piled_and_ever_wider_spaced_triangles_are_all_met() {
    let piled = (0..500).map(|_| 0.0);
    let spaced = (-120..120).map(|power| 2.0_f32.powi(power));
    let bvh = Bvh::new(piled.chain(spaced).map(|z| CORNER.map(|at| at + Vec3::Z * z)));
    let mut count = 0;
    bvh.any(&Ray::new(vec3(0.25, 0.25, -1.0), Vec3::Z, f32::INFINITY), |_| {
        count += 1;
        false
    });
    assert_eq!(count, 740);
}
