//! Large random characters, against the definitions written plainly with glam.

use std::f32::consts::FRAC_PI_2;

use chrysalis_core::pose::{BlendMode, BoneTransform, Lanes, Layer, Pose};
use chrysalis_testing::seeded;
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use proptest::prelude::*;

use crate::compare::{assert_same_matrix, assert_same_turn};
use crate::random::{Character, MODES, Random};
use crate::skeletons::skin;

fn mix(a: BoneTransform, b: BoneTransform, share: f32) -> BoneTransform {
    BoneTransform {
        translation: a.translation.lerp(b.translation, share),
        rotation: a.rotation.lerp(b.rotation, share),
        scale: a.scale.lerp(b.scale, share),
    }
}

fn add(base: BoneTransform, layer: BoneTransform, weight: f32) -> BoneTransform {
    let change = mix(BoneTransform::IDENTITY, layer, weight);
    BoneTransform {
        translation: base.translation + change.translation,
        rotation: base.rotation * change.rotation,
        scale: base.scale * change.scale,
    }
}

fn sample(character: &Character, layer: &Layer, bone: usize) -> BoneTransform {
    let clip = character.clips.iter().position(|own| std::ptr::eq(own, layer.clip)).unwrap();
    let keys = &character.file.animations[clip].tracks[bone].keys;
    let split = |matrix: Mat4| {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        BoneTransform { translation, rotation, scale }
    };
    let from = keys.iter().rfind(|key| key.time <= layer.time);
    match (from, keys.iter().find(|key| key.time > layer.time)) {
        (Some(a), Some(b)) => {
            mix(split(a.local), split(b.local), (layer.time - a.time) / (b.time - a.time))
        }
        (a, b) => split(a.or(b).map_or(Mat4::IDENTITY, |key| key.local)),
    }
}

fn original(
    character: &Character,
    mode: BlendMode,
    layers: &[Layer],
    bone: usize,
) -> BoneTransform {
    let sum: f32 = layers.iter().map(|layer| layer.weight).sum();
    let divisor = if mode == BlendMode::Average && sum > 0.0 { sum } else { 1.0 };
    layers.iter().fold(BoneTransform::IDENTITY, |base, layer| {
        let weight = layer.mask.map_or(layer.weight / divisor, |own| own.get(&character.rig, bone));
        add(base, sample(character, layer, bone), weight)
    })
}

fn normalized(character: &Character, layers: &[Layer], bone: usize) -> BoneTransform {
    let weighted = |wanted: fn(&&Layer) -> bool| {
        layers.iter().filter(wanted).map(move |layer| {
            let entry = layer.mask.map_or(1.0, |mask| mask.get(&character.rig, bone));
            (sample(character, layer, bone), layer.weight.max(0.0) * entry)
        })
    };
    let (mut moved, mut turned, mut scale, mut sum) = (Vec3::ZERO, Vec4::ZERO, Vec3::ZERO, 0.0);
    for (own, weight) in weighted(|layer| !layer.covering && !layer.additive) {
        let rotation = Vec4::from(own.rotation);
        turned += rotation * weight.copysign(rotation.dot(turned));
        moved += own.translation * weight;
        scale += own.scale * weight;
        sum += weight;
    }
    let mut pose = BoneTransform::IDENTITY;
    if sum > 0.0 {
        let rotation = Quat::from_vec4(turned.normalize());
        pose = BoneTransform { translation: moved / sum, rotation, scale: scale / sum };
    }
    let covering = weighted(|layer| layer.covering && !layer.additive);
    pose = covering.fold(pose, |base, (own, weight)| mix(base, own, weight.min(1.0)));
    weighted(|layer| layer.additive).fold(pose, |base, (own, weight)| add(base, own, weight))
}

/// The model and skin matrix of each bone.
fn matrices(character: &Character, mode: BlendMode, layers: &[Layer]) -> Vec<[Affine3A; 2]> {
    let (bones, y_up) = (&character.file.bones, Mat4::from_rotation_x(-FRAC_PI_2));
    let change = |bone| match mode {
        BlendMode::Normalized => normalized(character, layers, bone),
        _ => original(character, mode, layers, bone),
    };
    let locals: Vec<_> =
        (0..bones.len()).map(|at| bones[at].local * change(at).to_affine()).collect();
    let both = |bone| {
        let path = std::iter::successors(Some(bone), |&at: &usize| bones[at].parent);
        let model = y_up * path.fold(Mat4::IDENTITY, |below, at| locals[at] * below);
        [model, model * bones[bone].inverse_model * y_up.transpose()].map(Affine3A::from_mat4)
    };
    (0..bones.len()).map(both).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn hundreds_of_shuffled_bones_match_the_definition(seed: u64, scaled: bool) {
        let mut random = Random(seed);
        let bones = 256 + random.below(44);
        let character = random.character(bones, scaled);
        let (rig, mut pose) = (&character.rig, Pose::default());
        for mode in MODES {
            let layers = random.layers(&character);
            pose.blend(rig, mode, layers.iter().copied());
            let skin = skin(&pose, rig);
            let matrices = matrices(&character, mode, &layers);
            for (bone, [model, wanted]) in matrices.into_iter().enumerate() {
                assert_same_matrix(pose.model(rig, bone), model, 1e-3);
                assert_same_matrix(skin[bone].to_affine(), wanted, 1e-3);
            }
        }
    }

    #[test]
    fn every_kind_of_lanes_agrees_with_scalars(seed: u64, bones in 1..70_usize, scaled: bool) {
        let mut random = Random(seed);
        let character = random.character(bones, scaled);
        for mode in MODES {
            let layers = random.layers(&character);
            let on = |lanes| {
                let mut pose = Pose::with_lanes(lanes);
                pose.blend(&character.rig, mode, layers.iter().copied());
                skin(&pose, &character.rig)
            };
            for lanes in Lanes::available() {
                for (found, wanted) in on(lanes).iter().zip(on(Lanes::Scalar)) {
                    assert_same_matrix(found.to_affine(), wanted.to_affine(), 2e-5);
                }
            }
        }
    }

    #[test]
    fn one_bone_of_a_clip_is_as_in_the_whole_pose(seed: u64, time in -0.1..1.1_f32) {
        let Character { rig, clips, .. } = Random(seed).character(30, true);
        let mut pose = Pose::default();
        pose.blend(&rig, BlendMode::Normalized, [Layer::new(&clips[0], time, 1.0)]);
        for bone in 0..30 {
            let (alone, whole) = (clips[0].bone_at(&rig, bone, time), pose.local(&rig, bone));
            assert_same_turn(alone.rotation, whole.rotation);
            assert_same_matrix(alone.to_affine(), whole.to_affine(), 1e-6);
        }
    }
}

#[test]
fn the_best_lanes_are_the_widest_that_the_processor_has() {
    #[cfg(target_arch = "x86_64")]
    let wanted = match is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        true => Lanes::Avx2,
        false => Lanes::Sse2,
    };
    #[cfg(not(target_arch = "x86_64"))]
    let wanted = if cfg!(target_arch = "aarch64") { Lanes::Neon } else { Lanes::Scalar };
    assert_eq!(Lanes::best(), wanted);
}

#[test]
fn lanes_that_the_processor_lacks_still_give_the_pose() {
    let Character { rig, clips, .. } = Random(1).character(9, true);
    for lanes in [Lanes::Sse2, Lanes::Avx2, Lanes::Neon] {
        let mut pose = Pose::with_lanes(lanes);
        pose.blend(&rig, BlendMode::Normalized, [Layer::new(&clips[0], 0.3, 1.0)]);
        assert_same_turn(pose.local(&rig, 8).rotation, clips[0].bone_at(&rig, 8, 0.3).rotation);
    }
}
