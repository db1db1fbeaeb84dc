//! One animated character, built alike for us and for Bevy: 64 bones in 8 chains from one root, and
//! two clips of one second with 31 rotation and translation keys on every bone.

use std::f32::consts::TAU;

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy_chrysalis::formats::mesh::Influences;
use bevy_chrysalis::formats::skeleton::{Animation, Bone, Key, SkeletonFile, Track};
use bevy_chrysalis::prelude::*;

use crate::props::bevy_mesh;

pub const CHARACTERS: usize = 1000;
pub const BONES: usize = 64;
const KEYS: usize = 31;
pub const CLIPS: [&str; 2] = ["a", "b"];

fn parent(bone: usize) -> Option<usize> {
    bone.checked_sub(1).map(|before| if before % 8 == 0 { 0 } else { before })
}

/// From its parent, with Z up.
fn offset(bone: usize) -> Vec3 {
    match parent(bone) {
        None => Vec3::Z,
        Some(0) => {
            let (sin, cos) = (TAU * ((bone - 1) / 8) as f32 / 8.0).sin_cos();
            vec3(cos, 0.0, sin) * 0.1
        }
        Some(_) => Vec3::Y * 0.1,
    }
}

fn joint(bone: usize) -> Vec3 {
    parent(bone).map_or(Vec3::ZERO, joint) + offset(bone)
}

/// The time of each key, and the change from rest.
fn keys(clip: usize, bone: usize) -> impl Iterator<Item = (f32, Quat, Vec3)> {
    (0..KEYS).map(move |key| {
        let (b, c, time) = (bone as f32, clip as f32, key as f32 / (KEYS - 1) as f32);
        let phase = TAU * time * (c + 1.0) + 0.37 * b + c;
        let axis = vec3((b + c).sin(), (2.0 * b + c).cos(), 0.5).normalize();
        (
            time,
            Quat::from_axis_angle(axis, 0.5 * phase.sin()),
            vec3(phase.sin(), phase.cos(), (2.0 * phase).sin()) * 0.02,
        )
    })
}

pub fn start(character: usize, clip: usize) -> f32 {
    (character as f32 * 0.618_034 + 0.25 * clip as f32).fract()
}

/// What our engine does to a skeleton file's axes.
fn y_up() -> Quat {
    Quat::from_rotation_x(-TAU / 4.0)
}

/// With only the first `count` bones.
pub fn skeleton(count: usize) -> SkeletonFile {
    let bones = (0..count).map(|bone| {
        let [local, inverse] = [offset(bone), -joint(bone)].map(Mat4::from_translation);
        Bone::new(&bone.to_string(), parent(bone), local, inverse)
    });
    let clips = CLIPS.iter().enumerate().map(|(clip, name)| {
        let key =
            |(time, turn, shift)| Key { time, local: Mat4::from_rotation_translation(turn, shift) };
        Animation::new(
            name,
            1.0,
            (0..count).map(|bone| Track::new(bone, "", keys(clip, bone).map(key))),
        )
    });
    SkeletonFile::new(bones, clips)
}

/// A tube along each chain, with a ring of `sides` vertices at each joint. With all the bones and 6
/// sides, it has 378 vertices and 660 triangles.
pub fn body(bones: usize, sides: u32) -> Submesh {
    let mut body = Submesh::new("skin", Topology::Triangles, Vec::new());
    for bone in 1..bones {
        let (first, above) = (body.vertices.len() as u32, parent(bone).unwrap_or(0));
        for side in 0..sides {
            let (sin, cos) = (side as f32 * TAU / sides as f32).sin_cos();
            let normal = vec3(sin, 0.0, cos);
            body.vertices.push(
                Vertex::new(y_up() * (joint(bone) + normal * 0.04)).with_normal(y_up() * normal),
            );
            body.skin.push(Influences {
                bones: [bone as u16, above as u16, 0, 0],
                weights: [0.6, 0.4, 0.0, 0.0],
            });
            if above != 0 {
                let [here, next] = [side, (side + 1) % sides].map(|side| first + side);
                body.indices.extend([here - sides, next - sides, next, here - sides, next, here]);
            }
        }
    }
    body
}

/// Spawns our characters, at the places given.
pub fn ours(world: &mut World, count: usize, place: impl Fn(usize) -> Transform) -> Vec<Entity> {
    world.resource_mut::<Library<SkeletonFile>>().insert("body.skeleton", skeleton(BONES));
    world.resource_mut::<Materials>().insert(ModelMaterial::new("skin", [Pass::lit()]));
    let mut mesh = ModelMesh::from(body(BONES, 6));
    mesh.skeleton = Some("body.skeleton".into());
    let model = Model::new(world.resource_mut::<Library<ModelMesh>>().add(mesh));
    let spawn = |character| {
        let mut animator = Animator::default();
        for (clip, name) in CLIPS.iter().enumerate() {
            animator.play(name).looped().set_weight(0.5).seek(start(character, clip));
        }
        world.spawn((model.clone(), animator, place(character))).id()
    };
    (0..count).map(spawn).collect()
}

pub fn inverse_binds() -> Vec<Mat4> {
    (0..BONES)
        .map(|bone| Mat4::from_translation(-joint(bone)) * Mat4::from_quat(y_up().inverse()))
        .collect()
}

/// Spawns Bevy's characters, and gives the entity of each one's bones.
pub fn bevy(
    world: &mut World,
    count: usize,
    place: impl Fn(usize) -> Transform,
) -> Vec<(Entity, Vec<Entity>)> {
    let target = |bone: usize| AnimationTargetId::from_name(&Name::new(bone.to_string()));
    let clips = [0, 1].map(|index| {
        let mut clip = AnimationClip::default();
        for bone in 0..BONES {
            let turn = if bone == 0 { y_up() } else { Quat::IDENTITY };
            let rotations = keys(index, bone).map(|(time, rotation, _)| (time, turn * rotation));
            let translations =
                keys(index, bone).map(|(time, _, shift)| (time, turn * (offset(bone) + shift)));
            let rotations = AnimatableKeyframeCurve::new(rotations).unwrap();
            let translations = AnimatableKeyframeCurve::new(translations).unwrap();
            clip.add_curve_to_target(
                target(bone),
                AnimatableCurve::new(animated_field!(Transform::rotation), rotations),
            );
            clip.add_curve_to_target(
                target(bone),
                AnimatableCurve::new(animated_field!(Transform::translation), translations),
            );
        }
        world.add_asset(clip)
    });
    let (graph, nodes) = AnimationGraph::from_clips(clips);
    let graph = AnimationGraphHandle(world.add_asset(graph));
    let spawn = |character| {
        let mut player = AnimationPlayer::default();
        for (clip, &node) in nodes.iter().enumerate() {
            player.play(node).repeat().set_weight(0.5).set_seek_time(start(character, clip));
        }
        let root = world.spawn((player, graph.clone(), place(character))).id();
        let mut joints = Vec::new();
        for bone in 0..BONES {
            let above = ChildOf(parent(bone).map_or(root, |parent| joints[parent]));
            joints.push(
                world.spawn((Transform::default(), above, target(bone), AnimatedBy(root))).id(),
            );
        }
        (root, joints)
    };
    (0..count).map(spawn).collect()
}

/// Gives Bevy's characters their mesh.
pub fn dress_bevy(world: &mut World, characters: Vec<(Entity, Vec<Entity>)>) {
    let body = body(BONES, 6);
    let (bones, weights): (Vec<_>, Vec<_>) =
        body.skin.iter().map(|skin| (skin.bones, skin.weights)).unzip();
    let mesh = bevy_mesh(&body)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(bones),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights);
    let look = (
        Mesh3d(world.add_asset(mesh)),
        MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE)),
    );
    let inverse_bindposes = world.add_asset(SkinnedMeshInverseBindposes::from(inverse_binds()));
    for (root, joints) in characters {
        world.entity_mut(root).insert((
            look.clone(),
            SkinnedMesh { inverse_bindposes: inverse_bindposes.clone(), joints },
        ));
    }
}
