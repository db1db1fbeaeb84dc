//! Single vertices, skinned and morphed.

use chrysalis_core::mesh::{Influences, MorphKey, Vertex};
use chrysalis_core::pose::{SkinMatrix, morph_span, morph_vertex, skin_vertex};
use glam::Vec3;

use crate::compare::assert_near;

/// A quarter turn about Z, then 4 along Z.
const TURN: SkinMatrix =
    SkinMatrix { rows: [[0.0, -1.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 4.0]] };

fn keys<const N: usize>(times: [f32; N]) -> [MorphKey; N] {
    times.map(|time| MorphKey { time, vertices: Vec::new() })
}

#[test]
fn a_skinned_vertex_is_the_weighted_sum_of_its_bones() {
    let vertex = Vertex::new(Vec3::X * 2.0).with_normal(Vec3::X).with_uv([0.5, 0.25]);
    let influences = Influences { bones: [0, 1, 9, 9], weights: [0.5, 0.5, 0.0, 0.0] };
    let found = skin_vertex(&vertex, &influences, &[SkinMatrix::IDENTITY, TURN]);
    assert_near(found.position, [1.0, 1.0, 2.0]);
    assert_near(found.normal, Vec3::new(1.0, 1.0, 0.0).normalize());
    assert_eq!(found.uv, vertex.uv);
}

#[test]
fn a_vertex_without_weights_or_without_its_bone_stays() {
    let vertex = Vertex::new(Vec3::X);
    assert_eq!(skin_vertex(&vertex, &Influences::default(), &[TURN]), vertex);
    let lacking = Influences { bones: [1, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] };
    assert_eq!(skin_vertex(&vertex, &lacking, &[TURN]), vertex);
}

#[test]
fn a_morph_time_is_clamped_to_the_keys() {
    let keys = keys([1.0, 2.0, 6.0]);
    let found =
        [0.0, 1.5, 2.0, 3.0, 6.0, f32::INFINITY, f32::NAN].map(|time| morph_span(&keys, time));
    let (first, last) = ((0, 0, 0.0), (2, 2, 0.0));
    assert_eq!(found, [first, (0, 1, 0.5), (1, 2, 0.0), (1, 2, 0.25), last, last, first]);
    assert_eq!(morph_span(&[], 1.0), first);
}

#[test]
fn a_morph_span_is_in_range_whatever_the_times() {
    let times = [f32::NEG_INFINITY, f32::MIN, 0.0, 1.0, f32::MAX, f32::INFINITY, f32::NAN];
    for case in 0..7_usize.pow(4) {
        let [a, b, c, time] = [1, 7, 49, 343].map(|place| times[case / place % 7]);
        let (from, to, share) = morph_span(&keys([a, b, c]), time);
        assert!(from <= to && to < 3 && (0.0..=1.0).contains(&share));
    }
}

#[test]
fn a_morph_moves_position_normal_and_texture_coordinates() {
    let from = Vertex::new(Vec3::ZERO).with_normal(Vec3::X);
    let to = Vertex::new(Vec3::Z * 8.0).with_normal(Vec3::Y).with_uv([4.0, 0.0]);
    let found = morph_vertex(&from, &to, 0.25);
    assert_eq!((found.position, found.uv), ([0.0, 0.0, 2.0], [1.0, 0.0]));
    assert_near(found.normal, Vec3::new(3.0, 1.0, 0.0).normalize());
    assert_eq!(morph_vertex(&from, &to, f32::NAN), from);
}
