//! Rays and capsule sweeps on 100,000 triangles, beside parry3d.

#[path = "../../src/comparison.rs"]
mod comparison;

use std::time::Instant;

use chrysalis_core::collision::{Bvh, Capsule, Obstacles, Ray};
use glam::{Quat, Vec3, vec3};
use parry3d::math::{Pose, Vector};
use parry3d::query::{self, RayCast, ShapeCastOptions};
use parry3d::shape::{self, TriMesh};

use comparison::{compare, median};

/// Along each side of the terrain, a unit each.
const CELLS: u32 = 200;
const HUTS: usize = 2000;
const RAYS: usize = 100_000;
const SWEEPS: usize = 10_000;
const TURNS: usize = 7;
/// Answers must lie between parry3d's for a capsule this much fatter and thinner. Its casts stop
/// up to 0.007 short of what its own distances say.
const DOUBT: f32 = 0.01;

fn main() {
    let mut random = Random(1);
    let (points, indices) = village(&mut random);
    let ours = || Bvh::new(indices.iter().map(|own| own.map(|at| points[at as usize])));
    let theirs = || TriMesh::new(points.iter().copied().map(vector).collect(), indices.clone());
    let (bvh, mesh) = (ours(), theirs().unwrap());
    assert_eq!(bvh.len(), 100_000);

    rays(&bvh, &mesh, &mut random);
    sweeps("collision/long-sweeps", 10.0, &bvh, &mesh, &mut random);
    sweeps("collision/short-sweeps", 0.3, &bvh, &mesh, &mut random);
    _ = race("collision/build", ours, theirs);
}

fn rays(bvh: &Bvh, mesh: &TriMesh, random: &mut Random) {
    let ray = |_| (random.on_ground() + Vec3::Y * random.between(0.5, 6.0), random.direction());
    let rays: Vec<_> = (0..RAYS).map(ray).collect();
    let ours = |&(from, way): &_| bvh.nearest(&Ray::new(from, way, 100.0)).map(|hit| hit.distance);
    let theirs = |&(from, way): &_| {
        mesh.cast_local_ray(&query::Ray::new(vector(from), vector(way)), 100.0, false)
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = race(
        "collision/rays",
        || rays.iter().map(ours).collect(),
        || rays.iter().map(theirs).collect(),
    );
    for ((ours, theirs), ray) in ours.iter().zip(theirs).zip(rays) {
        let difference = ours.unwrap_or(-1.0) - theirs.unwrap_or(-1.0);
        assert!(difference.abs() < 1e-3, "the two disagree on {ray:?}: {ours:?} {theirs:?}");
    }
    eprintln!("{} of {RAYS} rays hit", ours.iter().flatten().count());
}

fn sweeps(case: &str, length: f32, bvh: &Bvh, mesh: &TriMesh, random: &mut Random) {
    let standing =
        |feet, grown: f32| Capsule { radius: 0.35 + grown, ..Capsule::upright(feet, 0.35, 1.7) };
    let mut sweeps = Vec::new();
    while sweeps.len() < SWEEPS {
        let (feet, mut is_free) = (random.on_ground() + Vec3::Y * random.between(0.0, 0.3), true);
        bvh.overlaps(&standing(feet, 2.0 * DOUBT), &mut |_| is_free = false);
        sweeps.extend(is_free.then(|| (feet, random.direction() * length)));
    }
    let ours =
        |&(feet, motion): &_| bvh.sweep(&standing(feet, 0.0), motion).map_or(1.0, |it| it.fraction);
    let cast = |&(feet, motion): &(Vec3, Vec3), grown: f32| {
        let Capsule { a, b, radius } = standing(Vec3::ZERO, grown);
        let (shape, at) = (
            shape::Capsule::new(vector(a), vector(b), radius),
            Pose::from_translation(vector(feet)),
        );
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        query::cast_shapes(
            &Pose::IDENTITY,
            Vector::ZERO,
            mesh,
            &at,
            vector(motion),
            &shape,
            options,
        )
        .unwrap()
        .map_or(1.0, |hit| hit.time_of_impact)
    };
    let (ours, _): (Vec<_>, Vec<_>) = race(
        case,
        || sweeps.iter().map(ours).collect(),
        || sweeps.iter().map(|it| cast(it, 0.0)).collect(),
    );
    for (ours, sweep) in ours.iter().zip(&sweeps) {
        let theirs = cast(sweep, DOUBT)..=cast(sweep, -DOUBT);
        assert!(theirs.contains(ours), "the two disagree on {sweep:?}: {ours} {theirs:?}");
    }
    eprintln!("{} of {SWEEPS} sweeps of {length} hit", ours.iter().filter(|&&it| it < 1.0).count());
}

/// Times the two by turns, and gives their last results.
fn race<A, B>(case: &str, ours: impl Fn() -> A, theirs: impl Fn() -> B) -> (A, B) {
    fn timed<T>(work: impl Fn() -> T, times: &mut Vec<f64>) -> T {
        let start = Instant::now();
        let result = std::hint::black_box(work());
        times.push(start.elapsed().as_secs_f64() * 1e3);
        result
    }
    let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
    let mut turn = || (timed(&ours, &mut our_times), timed(&theirs, &mut their_times));
    (1..TURNS).for_each(|_| drop(turn()));
    let results = turn();
    compare(case, median(our_times), "parry3d", median(their_times));
    results
}

/// parry3d has another version of glam.
fn vector(own: Vec3) -> Vector {
    own.to_array().into()
}

fn terrain(x: f32, z: f32) -> Vec3 {
    vec3(x, 3.0 * (x * 0.11).sin() * (z * 0.07).cos() + 0.2 * (x * 0.9 + z * 1.3).sin(), z)
}

/// Hills, and turned boxes with no floor, as points and triangles.
fn village(random: &mut Random) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let row = CELLS + 1;
    let centered = |at: u32| at as f32 - CELLS as f32 / 2.0;
    let mut points: Vec<_> =
        (0..row * row).map(|at| terrain(centered(at % row), centered(at / row))).collect();
    let cells = (0..CELLS * CELLS).map(|cell| cell / CELLS * row + cell % CELLS);
    let mut quads: Vec<_> = cells.map(|at| [at, at + 1, at + row + 1, at + row]).collect();
    for _ in 0..HUTS {
        let (base, turn) =
            (random.on_ground() - Vec3::Y, Quat::from_rotation_y(random.between(0.0, 3.0)));
        let size =
            vec3(random.between(0.2, 1.2), random.between(1.5, 5.0), random.between(0.2, 1.2));
        let first = points.len() as u32;
        for y in [0.0, 1.0] {
            let ring = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            points.extend(ring.map(|(x, z)| base + turn * (vec3(x, y, z) * size)));
        }
        let sides = [[0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7], [4, 5, 6, 7]];
        quads.extend(sides.map(|side| side.map(|at| first + at)));
    }
    (points, quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect())
}

/// A linear congruential generator, with Knuth's constants.
struct Random(u64);

impl Random {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn on_ground(&mut self) -> Vec3 {
        let half = CELLS as f32 / 2.0;
        terrain(self.between(-half, half), self.between(-half, half))
    }

    /// Mostly across the map, as in a game.
    fn direction(&mut self) -> Vec3 {
        let (sin, cos) = self.between(0.0, std::f32::consts::TAU).sin_cos();
        vec3(cos, self.between(-0.6, 0.3), sin).normalize()
    }
}
