//! The GE drops a triangle that leaves its guard band. Nothing that can be seen may.

use std::collections::HashMap;

use bevy::prelude::*;
use chrysalis_animation::Animator;
use chrysalis_asset::Library;
use chrysalis_core::mesh::{Influences, Mesh, MorphKey, Submesh, Topology, Vertex};
use chrysalis_core::skeleton::{Animation, Bone, Key, SkeletonFile, Track};
use chrysalis_mesh::shapes;
use chrysalis_render::View;

use crate::model::holes;
use crate::scene::Scene;

/// From -1 to 1, and the same on every run.
fn random(index: u32, salt: u32) -> f32 {
    let mixed = (index * 8 + salt + 1).wrapping_mul(0x9E37_79B1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// Looks from `count` places within `reach` of the origin, and gives how many primitives were cut.
fn look_around(scene: &mut Scene, reach: Vec3, count: u32) -> u32 {
    let mut clipped = 0;
    for pose in 0..count {
        let [x, y, z, yaw, pitch, roll, zoom] =
            [0, 1, 2, 3, 4, 5, 6].map(|salt| random(pose, salt));
        // Every third is pressed against a wall.
        let place = vec3(if pose % 3 == 0 { x.signum() } else { x }, y, z) * reach;
        let turn = Quat::from_euler(EulerRot::YXZ, yaw * 3.2, pitch * 1.6, roll);
        let view = View::perspective((60.0 + 40.0 * zoom).to_radians());
        scene.set(scene.view, (view, Transform::from_translation(place).with_rotation(turn)));
        assert_eq!(holes(&scene.frame()), 0, "at pose {pose}");
        clipped += scene.stats().clipped;
    }
    clipped
}

fn inside() -> Scene {
    let mut scene = Scene::new();
    scene.material("wall", "cull_hardware anticlockwise");
    scene
}

#[test]
fn a_camera_inside_a_room_of_12_triangles_sees_no_holes() {
    let mut scene = inside();
    let room = scene.model(shapes::cuboid("wall", vec3(10.0, 3.0, 40.0)));
    scene.spawn(room);
    assert!(look_around(&mut scene, vec3(4.7, 1.2, 19.7), 300) > 300);
}

#[test]
fn nor_in_one_that_is_scaled_mirrored_and_far_from_the_origin() {
    let mut scene = inside();
    let room = scene.model(shapes::cuboid("wall", Vec3::ONE));
    let far = scene
        .spawn(Transform::from_xyz(500.0, -80.0, 3.0).with_rotation(Quat::from_rotation_y(1.0)));
    scene.spawn((room, Transform::from_scale(vec3(-200.0, 3.0, 9.0)), ChildOf(far)));
    scene.set(scene.view, ChildOf(far));
    look_around(&mut scene, vec3(99.7, 1.2, 4.2), 100);
}

#[test]
fn of_a_fine_mesh_only_what_is_near_is_cut_and_what_is_behind_is_left_out() {
    let mut scene = inside();
    let dome = scene.model(shapes::sphere("wall", 20.0, 64));
    scene.spawn(dome);
    assert!(
        scene.frame().draws.iter().map(|draw| draw.points.len() / 3).sum::<usize>() < 2000,
        "of 3968"
    );
    assert_eq!(scene.stats().clipped, 0);
    let clipped = look_around(&mut scene, vec3(19.6, 1.0, 1.0), 60);
    assert!((1..60 * 10).contains(&clipped), "{clipped}");
}

#[test]
fn a_room_that_bones_or_a_morph_have_blown_up_has_no_holes() {
    let (small, large) =
        (shapes::cuboid("wall", Vec3::splat(0.01)), shapes::cuboid("wall", Vec3::splat(20.0)));
    let mut morphed = Mesh::from(small.clone());
    morphed.morph_length = Some(2.0);
    morphed.submeshes[0].morph_keys = [&small, &small, &large]
        .iter()
        .zip([0.0, 1.0, 2.0])
        .map(|(shape, time)| MorphKey { time, vertices: shape.vertices.clone() })
        .collect();
    let mut skinned = Mesh::from(small);
    skinned.skeleton = Some("room.skeleton".into());
    skinned.submeshes[0].skin =
        vec![Influences { bones: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] }; 24];
    let grown = Key { time: 0.0, local: Mat4::from_scale(Vec3::splat(1000.0)) };
    let skeleton = SkeletonFile::new(
        [Bone::new("all", None, Mat4::IDENTITY, Mat4::IDENTITY)],
        [Animation::new("default", 2.0, [Track::new(0, "all", [grown])])],
    );
    for mesh in [morphed, skinned] {
        let mut scene = inside();
        scene
            .app
            .world_mut()
            .resource_mut::<Library<SkeletonFile>>()
            .insert("room.skeleton", skeleton.clone());
        let (room, mut animator) = (scene.model(mesh), Animator::default());
        animator.play("default").seek(1.5);
        scene.spawn((room, animator));
        assert!(look_around(&mut scene, Vec3::splat(4.7), 40) > 40);
    }
}

#[test]
fn a_sky_has_no_seams_and_each_part_of_it_gets_the_face_that_is_seen_there() {
    let mut scene = Scene::new();
    for face in ["px", "nx", "py", "ny", "pz", "nz"] {
        scene.texture(&format!("sky_{face}.tex"), 8);
    }
    scene.material(
        "sky",
        "cull_hardware none depth_write off texture_unit { cubic_texture sky.tex env_map sky }",
    );
    let sky = scene.model(shapes::cuboid("sky", Vec3::splat(100.0)));
    scene.spawn(sky);
    // The screen is wider than the face at -Z.
    scene.set(scene.view, View::perspective(60_f32.to_radians()));
    let mut faces = HashMap::new();
    for draw in scene.frame().draws {
        let middle = draw.points.iter().map(|point| point.normalize()).sum::<Vec3>();
        let axis = Vec3::AXES[middle.abs().max_position()] * middle.signum();
        assert!(
            draw.points.iter().all(|point| point.dot(axis) >= 0.99 * point.abs().max_element())
        );
        assert_eq!(*faces.entry(draw.texture()).or_insert(axis), axis);
    }
    assert!(
        [Vec3::NEG_Z, Vec3::X, Vec3::NEG_X]
            .iter()
            .all(|axis| faces.values().any(|own| own == axis))
    );
    look_around(&mut scene, Vec3::splat(30.0), 60);
}

#[test]
fn a_line_that_passes_the_camera_is_cut_and_an_orthographic_floor_too() {
    let mut scene = inside();
    let ends = [[0.5, -1.0, 50.0], [0.5, -1.0, -50.0]].map(Vertex::new);
    let line = scene.model(Submesh::new("wall", Topology::Lines, ends.into()));
    let line = scene.spawn(line);
    let points = &scene.frame().draws[0].points;
    assert!(
        points.len() == 2 && points.iter().all(|at| at.z < -0.1) && points[1].z == -50.0,
        "{points:?}"
    );

    let wall = scene.model(shapes::rectangle("wall", Vec2::splat(1000.0)));
    scene.set(
        line,
        (wall, Transform::from_xyz(0.0, 0.0, -5.0).with_rotation(Quat::from_rotation_y(3.13))),
    );
    scene.set(scene.view, View::orthographic(2.0));
    assert_eq!(holes(&scene.frame()), 0);
}
