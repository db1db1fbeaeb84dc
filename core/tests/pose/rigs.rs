//! Bones at rest, masks, and skin matrices.

use chrysalis_core::pose::{BlendMode, BoneTransform, Layer, Mask, Pose, Rig, SkinMatrix};
use chrysalis_core::skeleton::{Bone, SkeletonFile};
use glam::{Affine3A, Mat4, Vec3};

use crate::compare::{assert_near, assert_same_matrix};
use crate::skeletons::{about_z, along_x, chain, chain_rig, held, skeleton, skin};

fn error(damage: impl Fn(&mut [Bone])) -> (&'static str, String) {
    let mut file = chain(4);
    damage(&mut file.bones);
    let error = Rig::new(&file).unwrap_err();
    (error.code, error.message)
}

#[test]
fn a_cycle_is_an_error_that_names_a_bone_on_it() {
    let wanted = ("bone-cycle", "the bone `1` is its own ancestor".into());
    assert_eq!(error(|bones| bones[1].parent = Some(1)), wanted);
    assert_eq!(error(|bones| bones[0].parent = Some(3)).0, "bone-cycle");
}

#[test]
fn a_parent_out_of_range_is_an_error() {
    assert_eq!(error(|bones| bones[2].parent = Some(4)).0, "unknown-bone");
}

#[test]
fn a_matrix_or_rest_pose_that_is_not_finite_is_an_error() {
    assert_eq!(error(|bones| bones[2].local = Mat4::NAN).0, "not-finite");
    assert_eq!(error(|bones| bones[2].inverse_model = along_x(f32::INFINITY)).0, "not-finite");
    let huge = Mat4::from_scale(Vec3::splat(1e20));
    assert_eq!(error(|bones| bones.iter_mut().for_each(|bone| bone.local = huge)).0, "not-finite");
}

#[test]
fn a_bone_is_found_by_its_name_in_either_unicode_form() {
    let bone = |name| Bone::new(name, None, Mat4::IDENTITY, Mat4::IDENTITY);
    let rig = Rig::new(&SkeletonFile::new(["hips", "t\u{ea}te", "hips"].map(bone), [])).unwrap();
    assert_eq!(
        ["hips", "te\u{302}te", "tail"].map(|name| rig.bone(name)),
        [Some(0), Some(1), None]
    );
    assert_eq!(rig.bone_name(1), "t\u{ea}te");
}

#[test]
fn model_space_is_y_up_and_a_bone_keeps_its_own_axes() {
    let up = Mat4::from_translation(Vec3::Z);
    let rig = Rig::new(&skeleton(&[(Some(1), up), (None, up)])).unwrap();
    assert_near(rig.rest_local(1).translation, Vec3::Y);
    assert_near(rig.rest_local(0).translation, Vec3::Z);
    assert_near(rig.rest_model(0).translation, Vec3::Y * 2.0);
    assert_near(rig.rest_model(0).transform_vector3(Vec3::Y), Vec3::NEG_Z);
    assert_eq!(skin(&Pose::default(), &rig), [SkinMatrix::IDENTITY; 2]);
}

#[test]
fn an_overridden_bone_carries_its_children() {
    let (rig, mut pose) = (chain_rig(3), Pose::default());
    pose.set_local(&rig, 1, BoneTransform { rotation: about_z(90.0), ..BoneTransform::IDENTITY });
    assert_near(pose.model(&rig, 2).translation, [1.0, 0.0, -1.0]);
    assert_near(skin(&pose, &rig)[2].to_affine().transform_point3(Vec3::X * 3.0), [1.0, 0.0, -2.0]);
}

#[test]
fn an_inverse_bind_matrix_that_cannot_be_undone_affects_only_its_own_bone() {
    for flatness in [0.0, 1e-6] {
        let mut file = chain(3);
        let squash = Mat4::from_scale(Vec3::new(flatness, 1.0, 1.0));
        file.bones[1].inverse_model = Mat4::from_quat(about_z(30.0)) * squash * along_x(-1.0);
        let (rig, mut pose) = (Rig::new(&file).unwrap(), Pose::default());
        let bend = held(&rig, Mat4::from_quat(about_z(20.0)));
        pose.blend(&rig, BlendMode::Normalized, [Layer::new(&bend, 0.0, 1.0)]);
        for (bone, found) in skin(&pose, &rig).iter().enumerate() {
            let inverse_bind = Affine3A::from_mat4(file.bones[bone].inverse_model);
            let wanted = pose.model(&rig, bone) * inverse_bind * rig.rest_local(0).inverse();
            assert_same_matrix(found.to_affine(), wanted, 1e-6);
        }
    }
}

#[test]
fn one_pose_serves_rigs_of_any_size_in_turn() {
    let mut pose = Pose::default();
    for count in [20, 3, 0, 8, 1500] {
        let rig = chain_rig(count);
        pose.blend(&rig, BlendMode::Normalized, [Layer::new(&held(&rig, along_x(1.0)), 0.0, 1.0)]);
        let mut skin = vec![SkinMatrix { rows: [[7.0; 4]; 3] }; count + 1];
        pose.skin(&rig, &mut skin);
        let wanted = (1..=count).map(|moved| moved as f32).chain([7.0]);
        assert!(skin.iter().map(|matrix| matrix.rows[0][3]).eq(wanted));
    }
}

#[test]
fn a_bone_that_the_rig_lacks_is_a_nameless_root_at_rest() {
    let (rig, mut pose) = (chain_rig(2), Pose::default());
    pose.set_local(&rig, 2, BoneTransform { translation: Vec3::X, ..BoneTransform::IDENTITY });
    assert_eq!((rig.bone_name(2), rig.parent(2)), ("", None));
    assert_eq!(pose.model(&rig, 2), Affine3A::IDENTITY);
    assert_eq!(Mask::new(&rig, 1.0).get(&rig, 2), 0.0);
}

#[test]
fn a_mask_is_set_for_one_bone_or_for_all_below_it() {
    let parents = [Some(3), None, Some(1), Some(4), Some(1), None];
    let rig = Rig::new(&skeleton(&parents.map(|parent| (parent, Mat4::IDENTITY)))).unwrap();
    let mut mask = Mask::new(&rig, 0.25);
    mask.set_tree(&rig, 4, 1.0);
    mask.set(&rig, 1, 0.5);
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|bone| mask.get(&rig, bone)),
        [1.0, 0.5, 0.25, 1.0, 1.0, 0.25]
    );
}
