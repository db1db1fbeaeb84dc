//! Blends against values worked out by hand.

use chrysalis_core::pose::BlendMode::{Additive, Average, Normalized};
use chrysalis_core::pose::{BlendMode, BoneTransform, Clip, Layer, Mask, Pose, Rig};
use glam::{Mat4, Quat, Vec3};

use crate::compare::{assert_near, assert_same_turn};
use crate::random::MODES;
use crate::skeletons::{about_z, chain_rig, held};

const LEGS: usize = 0;
const TORSO: usize = 1;
const ARM: usize = 2;

/// Half way from rest to a quarter turn is an eighth. Twice as far, the quaternion is
/// `(2 sin 45, 2 cos 45 - 1)`, which is this many degrees and not 180.
const TWICE_A_QUARTER: f32 = 147.350_1;

struct Body {
    rig: Rig,
    /// Moves every bone 4 along X and turns it a quarter about Z.
    run: Clip,
    /// Moves every bone 8 along Y and turns it a quarter about X.
    attack: Clip,
    /// 1 from the torso down, and 0 on the legs.
    upper: Mask,
}

fn about_x(degrees: f32) -> Quat {
    Quat::from_rotation_x(degrees.to_radians())
}

impl Body {
    fn new() -> Self {
        let rig = chain_rig(3);
        let run = held(&rig, Mat4::from_rotation_translation(about_z(90.0), Vec3::X * 4.0));
        let attack = held(&rig, Mat4::from_rotation_translation(about_x(90.0), Vec3::Y * 8.0));
        let mut upper = Mask::new(&rig, 0.0);
        upper.set_tree(&rig, TORSO, 1.0);
        Self { rig, run, attack, upper }
    }

    fn layers(&self, run: f32, attack: f32) -> [Layer<'_>; 2] {
        [Layer::new(&self.run, 0.0, run), Layer::new(&self.attack, 0.0, attack)]
    }

    fn bone(&self, mode: BlendMode, layers: &[Layer], bone: usize) -> BoneTransform {
        let mut pose = Pose::default();
        pose.blend(&self.rig, mode, layers.iter().copied());
        pose.local(&self.rig, bone)
    }
}

#[track_caller]
fn assert_bone(found: BoneTransform, [x, y]: [f32; 2], rotation: Quat) {
    assert_near(found.translation, [x, y, 0.0]);
    assert_same_turn(found.rotation, rotation);
    assert_eq!(found.scale, Vec3::ONE);
}

#[test]
fn no_layers_and_zero_weights_are_at_rest_whatever_came_before() {
    let (body, mut pose) = (Body::new(), Pose::default());
    for mode in MODES {
        for layers in [&[][..], &body.layers(0.0, 0.0)] {
            pose.blend(&body.rig, mode, body.layers(1.0, 1.0));
            pose.blend(&body.rig, mode, layers.iter().copied());
            assert_eq!(pose.local(&body.rig, ARM), BoneTransform::IDENTITY);
        }
    }
}

#[test]
fn additive_mode_scales_a_layer_by_its_weight() {
    let body = Body::new();
    for (weight, degrees) in [(0.0, 0.0), (0.5, 45.0), (1.0, 90.0), (2.0, TWICE_A_QUARTER)] {
        let bone = body.bone(Additive, &body.layers(weight, 0.0), LEGS);
        assert_bone(bone, [4.0 * weight, 0.0], about_z(degrees));
    }
}

#[test]
fn the_other_modes_play_a_lone_layer_at_full_strength() {
    let body = Body::new();
    for (mode, weight) in
        [0.5, 1.0, 2.0].into_iter().flat_map(|own| [(Average, own), (Normalized, own)])
    {
        assert_bone(body.bone(mode, &body.layers(weight, 0.0), LEGS), [4.0, 0.0], about_z(90.0));
    }
}

#[test]
fn the_original_modes_multiply_rotations_in_the_order_given() {
    let body = Body::new();
    let [run, attack] = body.layers(1.0, 1.0);
    assert_bone(
        body.bone(Additive, &[run, attack], LEGS),
        [4.0, 8.0],
        Quat::from_xyzw(0.5, 0.5, 0.5, 0.5),
    );
    assert_bone(
        body.bone(Additive, &[attack, run], LEGS),
        [4.0, 8.0],
        Quat::from_xyzw(0.5, -0.5, 0.5, 0.5),
    );
    assert_bone(
        body.bone(Average, &[run, attack], LEGS),
        [2.0, 4.0],
        about_z(45.0) * about_x(45.0),
    );
}

#[test]
fn average_mode_does_not_divide_by_a_sum_that_is_not_positive() {
    let body = Body::new();
    assert_near(body.bone(Average, &body.layers(1.0, -1.0), LEGS).translation, [4.0, -8.0, 0.0]);
    assert_near(body.bone(Average, &body.layers(1.0, -2.0), LEGS).translation, [4.0, -16.0, 0.0]);
}

#[test]
fn in_the_original_modes_a_mask_replaces_the_weight_which_still_counts_in_the_sum() {
    let body = Body::new();
    let mut layers = body.layers(1.0, 1.0);
    layers[1].mask = Some(&body.upper);
    assert_bone(body.bone(Average, &layers, LEGS), [2.0, 0.0], about_z(45.0));
    assert_bone(body.bone(Average, &layers, ARM), [2.0, 8.0], about_z(45.0) * about_x(90.0));
    layers[1].weight = 0.0;
    assert_bone(body.bone(Additive, &layers, ARM), [4.0, 8.0], about_z(90.0) * about_x(90.0));
}

#[test]
fn the_original_modes_ignore_the_flags() {
    let body = Body::new();
    let mut flagged = body.layers(0.5, 2.0);
    (flagged[0].additive, flagged[1].covering) = (true, true);
    for mode in [Average, Additive] {
        assert_eq!(body.bone(mode, &flagged, ARM), body.bone(mode, &body.layers(0.5, 2.0), ARM));
    }
}

#[test]
fn normalized_mode_is_a_weighted_mean() {
    let body = Body::new();
    let mean = |x, z, w| Quat::from_xyzw(x, 0.0, z, w).normalize();
    assert_bone(
        body.bone(Normalized, &body.layers(2.0, 2.0), LEGS),
        [2.0, 4.0],
        mean(1.0, 1.0, 2.0),
    );
    assert_bone(
        body.bone(Normalized, &body.layers(1.5, 0.5), LEGS),
        [3.0, 2.0],
        mean(1.0, 3.0, 4.0),
    );
    assert_bone(body.bone(Normalized, &body.layers(1.0, -5.0), LEGS), [4.0, 0.0], about_z(90.0));
}

#[test]
fn a_mean_takes_the_shorter_arc() {
    let body = Body::new();
    let clips = [170.0, -170.0].map(|degrees| held(&body.rig, Mat4::from_quat(about_z(degrees))));
    let layers = clips.each_ref().map(|clip| Layer::new(clip, 0.0, 1.0));
    assert_same_turn(body.bone(Normalized, &layers, LEGS).rotation, about_z(180.0));
}

#[test]
fn normalized_mode_divides_the_weights_of_each_bone_by_their_own_sum() {
    let body = Body::new();
    let mut layers = body.layers(1.0, 3.0);
    layers[1].mask = Some(&body.upper);
    assert_bone(body.bone(Normalized, &layers, LEGS), [4.0, 0.0], about_z(90.0));
    assert_near(body.bone(Normalized, &layers, ARM).translation, [1.0, 6.0, 0.0]);
    assert_eq!(body.bone(Normalized, &layers[1..], LEGS), BoneTransform::IDENTITY);
}

#[test]
fn under_a_covering_attack_masked_bones_equal_the_attack_and_the_others_the_run() {
    let body = Body::new();
    let [run, mut attack] = body.layers(1.0, 1.0);
    (attack.mask, attack.covering) = (Some(&body.upper), true);
    for layers in [[run, attack], [attack, run]] {
        assert_bone(body.bone(Normalized, &layers, LEGS), [4.0, 0.0], about_z(90.0));
        assert_bone(body.bone(Normalized, &layers, TORSO), [0.0, 8.0], about_x(90.0));
        assert_bone(body.bone(Normalized, &layers, ARM), [0.0, 8.0], about_x(90.0));
    }
}

#[test]
fn a_covering_layer_hides_by_its_weight_up_to_one_and_the_last_is_on_top() {
    let body = Body::new();
    for (weight, x, y) in [(0.0, 4.0, 0.0), (0.5, 2.0, 4.0), (1.0, 0.0, 8.0), (2.0, 0.0, 8.0)] {
        for run_covers in [false, true] {
            let mut layers = body.layers(7.0, weight);
            (layers[0].covering, layers[1].covering) = (run_covers, true);
            assert_near(body.bone(Normalized, &layers, LEGS).translation, [x, y, 0.0]);
        }
    }
}

#[test]
fn an_additive_layer_means_the_same_with_the_base_masked_out() {
    let body = Body::new();
    for (weight, degrees) in [(0.0, 0.0), (0.5, 45.0), (1.0, 90.0), (2.0, TWICE_A_QUARTER)] {
        let [mut base, mut added] = body.layers(0.1, weight);
        (base.mask, added.additive) = (Some(&body.upper), true);
        let (y, turn) = (8.0 * weight, about_x(degrees));
        assert_bone(body.bone(Normalized, &[added, base], ARM), [4.0, y], about_z(90.0) * turn);
        assert_bone(body.bone(Normalized, &[added, base], LEGS), [0.0, y], turn);
    }
}

#[test]
fn scales_multiply_in_the_original_modes_and_are_averaged_in_the_third() {
    let body = Body::new();
    let clips = [3.0, 5.0].map(|x| held(&body.rig, Mat4::from_scale(Vec3::new(x, 1.0, 1.0))));
    let layers = clips.each_ref().map(|clip| Layer::new(clip, 0.0, 1.0));
    for (mode, x) in [(Additive, 15.0), (Average, 6.0), (Normalized, 4.0)] {
        assert_near(body.bone(mode, &layers, LEGS).scale, [x, 1.0, 1.0]);
    }
}

#[test]
fn a_thousand_layers_are_averaged() {
    let body = Body::new();
    let layers = body.layers(1.0, 1.0).repeat(500);
    assert_near(body.bone(Normalized, &layers, LEGS).translation, [2.0, 4.0, 0.0]);
}
