//! How keys are read, and what they cost.

use chrysalis_core::pose::{BoneTransform, Clip, repair_translations};
use chrysalis_core::skeleton::Animation;
use glam::{Mat4, Quat, Vec3};

use crate::compare::{assert_near, assert_same_matrix, assert_same_turn};
use crate::random::Random;
use crate::skeletons::{about_z, along_x, chain, chain_rig, clip, track};

/// Asserts where the last of `tracks` is at each time. Keys and `wanted` are `(time, x)`.
#[track_caller]
fn assert_plays(tracks: &[&[(f32, f32)]], wanted: &[(f32, f32)]) {
    let rig = chain_rig(9);
    let keys = |bone: usize| tracks[bone].iter().map(|&(time, x)| (time, along_x(x)));
    let clip = clip(&rig, (0..tracks.len()).map(|bone| track(bone, keys(bone))));
    for &(time, x) in wanted {
        assert_near(clip.bone_at(&rig, tracks.len() - 1, time).translation, Vec3::X * x);
    }
}

fn between(from: Mat4, to: Mat4, time: f32) -> BoneTransform {
    let rig = chain_rig(2);
    clip(&rig, [track(0, [(0.0, from), (1.0, to)])]).bone_at(&rig, 0, time)
}

#[test]
fn times_outside_the_keys_take_the_nearest() {
    let wanted = [(-1.0, 1.0), (0.0, 1.0), (0.5, 2.0), (0.75, 3.0), (9.0, 3.0), (f32::NAN, 1.0)];
    assert_plays(&[&[(0.25, 1.0), (0.75, 3.0)]], &wanted);
}

#[test]
fn a_track_keeps_its_own_times() {
    let usual: &[_] = &[(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)];
    let own: &[_] = &[(0.0, 0.0), (0.2, 2.0), (1.0, 4.0)];
    assert_plays(&[usual, usual, own], &[(0.1, 1.0), (0.2, 2.0), (0.6, 3.0)]);
    assert_plays(&[own, usual, usual], &[(0.25, 0.5), (0.5, 1.0)]);
}

#[test]
fn two_keys_at_one_time_are_a_step() {
    let usual: &[_] = &[(0.0, 0.0), (1.0, 1.0)];
    let step: &[_] = &[(0.0, 1.0), (0.5, 1.0), (0.5, 3.0), (1.0, 3.0)];
    for tracks in [&[step][..], &[usual, usual, step]] {
        assert_plays(tracks, &[(0.4999, 1.0), (0.5, 3.0), (0.6, 3.0)]);
    }
}

#[test]
fn times_that_are_all_zero_take_those_of_a_track_that_increases() {
    let (timed, zero) =
        ([(0.0, 0.0), (0.1, 0.0), (0.5, 0.0)], [(0.0, 1.0), (0.0, 2.0), (0.0, 4.0)]);
    assert_plays(&[&zero, &timed, &zero], &[(0.0, 1.0), (0.1, 2.0), (0.3, 3.0)]);
}

#[test]
fn with_no_such_track_they_are_spread_over_the_length() {
    assert_plays(&[&[(0.0, 1.0), (0.0, 2.0), (0.0, 4.0)]], &[(0.0, 1.0), (0.5, 2.0), (1.0, 4.0)]);
}

#[test]
fn keys_are_sorted_and_those_that_are_not_finite_are_dropped() {
    let keys = [(1.0, 4.0), (f32::NAN, 9.0), (0.5, f32::INFINITY), (0.0, 2.0)];
    assert_plays(&[&keys], &[(0.0, 2.0), (0.5, 3.0), (1.0, 4.0)]);
}

#[test]
fn a_long_journey_loses_no_precision() {
    assert_plays(&[&[(0.0, 0.0), (0.5, 0.003), (1.0, 1000.0)]], &[(0.5, 0.003), (1.0, 1000.0)]);
}

#[test]
fn missing_and_empty_tracks_and_animations_are_at_rest() {
    let rig = chain_rig(2);
    let stray = clip(&rig, [track(0, []), track(2, [(0.0, along_x(1.0))])]);
    for clip in [stray, Clip::new(&rig, &chain(2), 7)] {
        assert_eq!(
            [0, 1, 2].map(|bone| clip.bone_at(&rig, bone, 0.0)),
            [BoneTransform::IDENTITY; 3]
        );
        assert_eq!(clip.heap_bytes(), 0);
    }
}

#[test]
fn a_length_is_finite_and_not_negative() {
    for (stored, wanted) in [(2.5, 2.5), (-1.0, 0.0), (f32::NAN, 0.0), (f32::INFINITY, 0.0)] {
        let mut file = chain(1);
        file.animations.push(Animation::new("", stored, []));
        assert_eq!(Clip::new(&chain_rig(1), &file, 0).length(), wanted);
    }
}

#[test]
fn rotations_take_the_shorter_arc() {
    let [from, to] = [170.0, -170.0].map(|degrees| Mat4::from_quat(about_z(degrees)));
    assert_same_turn(between(from, to, 0.5).rotation, about_z(180.0));
}

#[test]
fn a_scale_passes_through_zero_without_spinning() {
    let turn = Quat::from_scaled_axis(Vec3::new(0.3, 0.2, 0.1));
    let key = |scale| Mat4::from_scale_rotation_translation(scale, turn, Vec3::ZERO);
    let scales =
        [[1.0, -1.0, 1.0], [1.0, 1.0, -3.0], [-1.0; 3], [0.0, 2.0, 1.0], [0.0, 0.0, 1.0], [0.0; 3]];
    for scale in scales.map(Vec3::from) {
        let half_way = between(key(Vec3::ONE), key(scale), 0.5);
        assert_near(half_way.scale, (scale + 1.0) / 2.0);
        assert_same_turn(half_way.rotation, turn);
    }
}

#[test]
fn any_key_without_shear_is_reproduced() {
    let mut random = Random(1);
    for _ in 0..500 {
        let scale = Vec3::from([(); 3].map(|()| [-2.0, -1.0, 0.0, 0.5, 1.0][random.below(5)]));
        let key =
            Mat4::from_scale_rotation_translation(scale, random.turn(3.0), random.vector(1.0));
        let found = between(Mat4::IDENTITY, key, 1.0).to_affine();
        assert_same_matrix(found, glam::Affine3A::from_mat4(key), 1e-4);
    }
}

#[test]
fn the_repair_turns_a_translation_back() {
    let (turn, mut file) = (Mat4::from_quat(about_z(90.0)), chain(1));
    file.animations.push(Animation::new("", 1.0, [track(0, [(0.0, turn * along_x(2.0))])]));
    repair_translations(&mut file);
    assert!(file.animations[0].tracks[0].keys[0].local.abs_diff_eq(along_x(2.0) * turn, 1e-6));
}

/// The size of a clip of `count` random keys on each of 64 bones.
fn size(count: usize, time: impl Fn(usize, usize) -> f32) -> usize {
    let mut random = Random(1);
    let mut key = || Mat4::from_rotation_translation(random.turn(3.0), random.vector(1.0));
    let tracks = (0..64).map(|bone| track(bone, (0..count).map(|at| (time(bone, at), key()))));
    size_of::<Clip>() + clip(&chain_rig(64), tracks).heap_bytes()
}

#[test]
fn a_second_of_64_bones_at_30_keys_a_second_takes_at_most_37_kb() {
    let bytes = size(31, |_, key| key as f32 / 30.0);
    assert!((64 * 31 * 14..=37_000).contains(&bytes), "{bytes}");
}

#[test]
fn tracks_with_their_own_times_take_memory_in_proportion_to_their_keys() {
    let bytes = size(100, |bone, key| (key * 64 + bone) as f32);
    assert!(bytes < 64 * 100 * 60, "{bytes}");
}
