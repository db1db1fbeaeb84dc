//! Small skeletons, whose poses can be worked out in the head.

use chrysalis_core::pose::{Clip, Pose, Rig, SkinMatrix};
use chrysalis_core::skeleton::{Animation, Bone, Key, SkeletonFile, Track};
use glam::{Mat4, Quat, Vec3};

/// Bones called `0`, `1` and so on, bound at rest. Parents may come in any order.
pub fn skeleton(bones: &[(Option<usize>, Mat4)]) -> SkeletonFile {
    let bone = |(index, &(parent, local)): (usize, &(Option<usize>, Mat4))| {
        let above = std::iter::successors(parent, |&at| bones[at].0);
        let model = above.fold(local, |below, at| bones[at].1 * below);
        Bone::new(&index.to_string(), parent, local, model.inverse())
    };
    SkeletonFile::new(bones.iter().enumerate().map(bone), [])
}

/// Bone `n` is at `x = n`, below bone `n - 1`.
pub fn chain(count: usize) -> SkeletonFile {
    let bones = (0..count).map(|bone| (bone.checked_sub(1), along_x(bone.min(1) as f32)));
    skeleton(&bones.collect::<Vec<_>>())
}

pub fn chain_rig(count: usize) -> Rig {
    Rig::new(&chain(count)).unwrap()
}

pub fn along_x(distance: f32) -> Mat4 {
    Mat4::from_translation(Vec3::X * distance)
}

pub fn about_z(degrees: f32) -> Quat {
    Quat::from_rotation_z(degrees.to_radians())
}

pub fn track(bone: usize, keys: impl IntoIterator<Item = (f32, Mat4)>) -> Track {
    Track::new(bone, "", keys.into_iter().map(|(time, local)| Key { time, local }))
}

/// A clip of one second.
pub fn clip(rig: &Rig, tracks: impl IntoIterator<Item = Track>) -> Clip {
    Clip::new(rig, &SkeletonFile::new([], [Animation::new("", 1.0, tracks)]), 0)
}

/// A clip that holds every bone at `key`.
pub fn held(rig: &Rig, key: Mat4) -> Clip {
    clip(rig, (0..rig.bone_count()).map(|bone| track(bone, [(0.0, key)])))
}

pub fn skin(pose: &Pose, rig: &Rig) -> Vec<SkinMatrix> {
    let mut skin = vec![SkinMatrix::IDENTITY; rig.bone_count()];
    pose.skin(rig, &mut skin);
    skin
}
