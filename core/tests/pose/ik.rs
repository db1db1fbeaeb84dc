//! Reaching and aiming. The limb of most tests has its joints at x = 0, 1 and 2.

use chrysalis_core::pose::{BlendMode, BoneTransform, Layer, Pose, Rig};
use chrysalis_testing::seeded;
use glam::{Mat4, Quat, Vec3};
use proptest::prelude::*;

use crate::compare::{assert_near, assert_same_turn};
use crate::random::{Character, Random};
use crate::skeletons::{about_z, along_x, chain_rig, skeleton};

fn joint(pose: &Pose, rig: &Rig, bone: usize) -> Vec3 {
    pose.model(rig, bone).translation.into()
}

/// Where the elbow and hand of the straight limb end up.
fn reached(target: Vec3, pole: Option<Vec3>) -> [Vec3; 2] {
    let (rig, mut pose) = (chain_rig(3), Pose::default());
    pose.reach(&rig, 2, target, pole, 1.0);
    [1, 2].map(|bone| joint(&pose, &rig, bone))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_limb_reaches_any_target_in_range_and_bends_towards_the_pole(seed: u64, with_pole: bool) {
        let mut random = Random(seed);
        let mut link = |scale| {
            Mat4::from_scale_rotation_translation(scale, random.turn(2.0), random.vector(1.0))
        };
        let (body, limb) = (link(Vec3::new(-2.0, 2.0, 2.0)), [(); 3].map(|()| link(Vec3::ONE)));
        let bones = [(None, body), (Some(0), limb[0]), (Some(1), limb[1]), (Some(2), limb[2])];
        let (rig, mut pose) = (Rig::new(&skeleton(&bones)).unwrap(), Pose::default());
        for bone in 0..3 {
            let (translation, rotation) = (random.vector(0.2), random.turn(2.0));
            let scale = Vec3::splat(0.9);
            pose.set_local(&rig, bone, BoneTransform { translation, rotation, scale });
        }
        let [shoulder, elbow, hand] = [1, 2, 3].map(|bone| joint(&pose, &rig, bone));
        let (upper, lower) = (shoulder.distance(elbow), elbow.distance(hand));
        let line = random.vector(1.0).normalize();
        let target = shoulder + line * random.between((upper - lower).abs(), upper + lower);
        let pole = with_pole.then(|| shoulder + random.vector(3.0));

        pose.reach(&rig, 3, target, pole, 1.0);
        assert_near(joint(&pose, &rig, 3), target);
        if let Some(pole) = pole {
            let side = |point: Vec3| (point - shoulder).reject_from(line).normalize();
            prop_assert!(side(joint(&pose, &rig, 2)).dot(side(pole)) > 0.999);
        }
    }

    #[test]
    fn a_bone_aims_at_any_target_under_scale_and_shear(seed: u64, bone in 0..10_usize) {
        let mut random = Random(seed);
        let Character { rig, clips, .. } = random.character(10, true);
        let (axis, target, mut pose) = (random.vector(2.0), random.vector(5.0), Pose::default());
        pose.blend(&rig, BlendMode::Normalized, [Layer::new(&clips[0], 0.4, 1.0)]);
        pose.aim(&rig, bone, axis, target, 1.0);
        let found = pose.model(&rig, bone).transform_vector3(axis);
        assert_near(found.normalize(), (target - joint(&pose, &rig, bone)).normalize());
    }
}

#[test]
fn a_straight_limb_bends_towards_the_pole() {
    for side in [Vec3::Y, Vec3::NEG_Y, Vec3::Z] {
        let [elbow, hand] = reached(Vec3::X * 1.2, Some(side * 5.0));
        assert_near(elbow, Vec3::X * 0.6 + side * 0.8);
        assert_near(hand, Vec3::X * 1.2);
    }
}

#[test]
fn a_straight_limb_reaches_along_its_own_line_without_a_usable_pole() {
    for x in [2.0, 1.0, 0.0, -1.0, -2.0] {
        for pole in [None, Some(Vec3::ZERO), Some(Vec3::X), Some(Vec3::NAN)] {
            assert_near(reached(Vec3::X * x, pole)[1], Vec3::X * x);
        }
    }
}

#[test]
fn a_limb_points_at_a_target_that_is_too_far() {
    let [elbow, hand] = reached(Vec3::Y * 50.0, None);
    assert_near(elbow, Vec3::Y);
    assert_near(hand, Vec3::Y * 2.0);
}

#[test]
fn without_a_pole_the_joints_stay_hinges_in_their_plane() {
    let (rig, mut pose) = (chain_rig(3), Pose::default());
    pose.set_local(&rig, 1, BoneTransform { rotation: about_z(30.0), ..BoneTransform::IDENTITY });
    pose.reach(&rig, 2, Vec3::new(-1.0, 0.0, -1.0), None, 1.0);
    assert_same_turn(pose.local(&rig, 0).rotation, about_z(90.0));
    assert_same_turn(pose.local(&rig, 1).rotation, about_z(90.0));
}

#[test]
fn the_weight_is_the_share_of_the_turn() {
    let rig = chain_rig(3);
    for (weight, degrees) in [(-1.0, 0.0), (f32::NAN, 0.0), (0.0, 0.0), (0.5, 45.0), (2.0, 90.0)] {
        let (mut aimed, mut reaching) = (Pose::default(), Pose::default());
        aimed.aim(&rig, 0, Vec3::X, Vec3::NEG_Z, weight);
        reaching.reach(&rig, 2, Vec3::NEG_Z * 9.0, None, weight);
        assert_same_turn(aimed.local(&rig, 0).rotation, about_z(degrees));
        assert_same_turn(reaching.local(&rig, 0).rotation, about_z(degrees));
    }
}

#[test]
fn nothing_turns_without_a_grandparent_or_a_direction() {
    let (rig, mut pose) = (chain_rig(3), Pose::default());
    pose.reach(&rig, 1, Vec3::Y, None, 1.0);
    pose.reach(&rig, 2, Vec3::NAN, None, 1.0);
    pose.aim(&rig, 1, Vec3::ZERO, Vec3::Y, 1.0);
    pose.aim(&rig, 1, Vec3::Y, Vec3::X, 1.0);
    assert_eq!([0, 1, 2].map(|bone| pose.local(&rig, bone).rotation), [Quat::IDENTITY; 3]);
}

#[test]
fn a_limb_with_a_bone_of_no_length_points_with_the_other() {
    for (upper, lower) in [(0.0, 1.0), (1.0, 0.0), (0.0, 0.0)] {
        let bones = [(None, Mat4::IDENTITY), (Some(0), along_x(upper)), (Some(1), along_x(lower))];
        let (rig, mut pose) = (Rig::new(&skeleton(&bones)).unwrap(), Pose::default());
        pose.reach(&rig, 2, Vec3::Y * 3.0, Some(Vec3::Z), 1.0);
        assert_near(joint(&pose, &rig, 2), Vec3::Y * (upper + lower));
    }
}
