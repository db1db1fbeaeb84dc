use std::path::Path;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_chrysalis::formats::mesh::{Influences, MorphKey};
use bevy_chrysalis::formats::pose::{
    Clip, Layer, Pose, Rig, SkinMatrix, morph_span, morph_vertex, skin_vertex,
};
use bevy_chrysalis::formats::skeleton::{Animation, Bone, Key, SkeletonFile, Track};
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::Deformation;

use super::puppet;
use crate::stage::*;

fn paused(clip: &str, time: f32) -> Animator {
    let mut animator = Animator::default();
    animator.play(clip).seek(time);
    animator
}

/// Draws a mesh of an asset root with the GPU's deformation and with the CPU's, lit, fogged and in
/// two passes, and compares the pictures.
fn compare_with_cpu(root: &Path, path: &str, clip: &str, time: f32) {
    let read = |path: &str| std::fs::read(root.join(path)).unwrap();
    let mesh = ModelMesh::read(&read(path)).into_result().unwrap();
    let mut stage = Stage::with(UVec2::splat(96), default(), false);
    let mut baked = mesh.clone();
    let mut skin = Vec::new();
    if let Some(link) = baked.skeleton.take() {
        let file = SkeletonFile::read(&read(&link)).into_result().unwrap();
        let (rig, mut pose) = (Rig::new(&file).unwrap(), Pose::default());
        let clip = Clip::new(
            &rig,
            &file,
            file.animations.iter().position(|own| own.name == clip).unwrap(),
        );
        skin.resize(rig.bone_count(), SkinMatrix::IDENTITY);
        pose.blend(&rig, BlendMode::Normalized, [Layer::new(&clip, time, 1.0)]);
        pose.skin(&rig, &mut skin);
        stage.write(&link, read(&link));
    }
    for part in &mut baked.submeshes {
        let (keys, influences) =
            (std::mem::take(&mut part.morph_keys), std::mem::take(&mut part.skin));
        let (from, to, share) = morph_span(&keys, time);
        for (index, vertex) in part.vertices.iter_mut().enumerate() {
            *vertex = match influences.get(index) {
                Some(influences) => skin_vertex(vertex, influences, &skin),
                None => morph_vertex(&keys[from].vertices[index], &keys[to].vertices[index], share),
            };
        }
    }
    baked.morph_length = None;

    let bounds = mesh.bounds();
    let turn = Quat::from_euler(EulerRot::XYZ, 0.3, 0.9, 0.0);
    let place = Transform::from_rotation(turn).with_scale(Vec3::splat(0.8 / bounds.radius))
        * Transform::from_translation(-bounds.center);
    stage.spawn((
        Light::point(Color::WHITE).with_specular(Color::WHITE),
        Transform::from_xyz(1.0, 2.0, 3.0),
    ));
    let lit = "lighting on cull_hardware none specular 1 1 1 1 9 fog_override true 1 0 0 4.5 7";
    stage.material("both", &[lit, "cull_hardware none diffuse 0 0.2 0 scene_blend one one"]);
    let [animated, baked] = [mesh, baked].map(|mesh| stage.model(mesh).with_material("both"));
    let entity = stage.spawn((animated, paused(clip, time), place));
    let on_gpu = stage.shot();
    stage.world().entity_mut(entity).remove::<Animator>();
    let at_rest = stage.shot();
    stage.set(entity, baked);
    let on_cpu = stage.shot();

    let differing = |shot: &Shot| {
        (0..96 * 96)
            .filter(|at| !near(shot.pixel(at % 96, at / 96), on_cpu.pixel(at % 96, at / 96)))
            .count()
    };
    let (wrong, moved) = (differing(&on_gpu), differing(&at_rest));
    assert!(
        wrong <= 3 && moved > 50,
        "{path}: {wrong} pixels differ, and the pose changes {moved}"
    );
}

#[test]
fn the_gpu_skins_the_robot_as_the_cpu_does() {
    compare_with_cpu(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"),
        "robot/robot.mesh",
        "run",
        0.1,
    );
}

#[test]
fn the_gpu_deforms_real_characters_as_the_cpu_does() {
    let Some(corpus) = chrysalis_testing::corpus() else { return };
    for (root, mesh, clip, time) in [
        ("blender/fox/export", "fox.mesh", "Run", 0.37),
        ("blender/tentacle8/export", "tentacle_psp.mesh", "bend", 0.6),
        ("blender/rigged_simple/export", "rigged_simple.mesh", "Action", 1.0),
        ("blender/flag_morph/export", "flag.mesh", "default", 0.08),
        ("cli/psp", "cerberus_walk.mesh", "default", 0.75),
    ] {
        compare_with_cpu(&corpus.join(root), mesh, clip, time);
    }
}

#[test]
fn a_morph_moves_positions_and_turns_normals_between_each_submeshs_own_keys() {
    let mut stage = Stage::new();
    stage.material("lit", &["lighting on"]);
    stage.spawn(Light::directional(Color::WHITE));
    let part = |y: f32, end: f32| {
        let mut part = shapes::rectangle("lit", Vec2::splat(0.3));
        let key = |time, x: f32, normal: Vec3| {
            let moved = part.vertices.iter().map(|vertex| {
                Vertex::new(Vec3::from(vertex.position) + vec3(x, y, 0.0)).with_normal(normal)
            });
            MorphKey { time, vertices: moved.collect() }
        };
        part.morph_keys = vec![key(0.0, -0.8, Vec3::Z), key(end, 0.8, Vec3::X)];
        part.vertices = part.morph_keys[0].vertices.clone();
        part
    };
    let mut mesh = ModelMesh::new([part(0.5, 1.0), part(-0.5, 2.0)]);
    mesh.morph_length = Some(2.0);
    let entity = stage.shape(mesh, default());
    stage.shot().expect_at(-0.8, 0.5, Vec3::ONE);
    stage.set(entity, paused("default", 0.5));
    let lit = |share: f32| Vec3::splat(Vec3::Z.lerp(Vec3::X, share).normalize().z);
    for look in [Look::Native, Look::Psp] {
        // The PSP look fits its wider picture into this one.
        let zoom = if look == Look::Psp { 272.0 / 480.0 } else { 1.0 };
        stage.change_view(|view| view.look = look);
        stage
            .shot()
            .expect_at(0.0, 0.5 * zoom, lit(0.5))
            .expect_at(-0.4 * zoom, -0.5 * zoom, lit(0.25))
            .expect_at(-0.8 * zoom, 0.5 * zoom, BACKGROUND);
    }
}

#[test]
fn a_crowd_in_different_poses_is_one_draw_and_a_still_one_uploads_nothing() {
    let mut stage = Stage::new();
    stage.primaries();
    stage.change_view(|view| view.lens = Lens::Orthographic { height: 4.0 });
    let model = puppet::model(stage.world(), "red");
    let member = |stage: &mut Stage, index: usize| {
        let row = (index % 3) as f32;
        stage.spawn((
            model.clone(),
            paused("slide", row / 2.0),
            Transform::from_xyz(0.0, row - 1.0, 0.0),
        ))
    };
    let crowd: Vec<_> = (0..600).map(|index| member(&mut stage, index)).collect();
    for _ in 0..2 {
        let shot = stage.shot();
        shot.expect_at(0.0, -0.5, RED).expect_at(0.25, 0.0, RED).expect_at(0.5, 0.5, RED);
        shot.expect_at(0.5, -0.5, BACKGROUND)
            .expect_at(0.0, 0.5, BACKGROUND)
            .expect_at(-0.1, 0.0, BACKGROUND);
        assert_eq!((shot.picture.stats.draws, shot.picture.stats.visible), (1, 600));
        assert_eq!(stage.shot().picture.stats.uploaded_bytes, 0);
        // Newcomers take over the places that others had in the palette.
        for (index, &entity) in crowd.iter().enumerate().step_by(7) {
            if stage.world().try_despawn(entity).is_ok() {
                member(&mut stage, index + 1);
            }
        }
    }
}

#[test]
fn a_character_keeps_its_pose_while_others_and_it_leave_and_rejoin_the_palette() {
    let mut stage = Stage::new();
    stage.primaries();
    let model = puppet::model(stage.world(), "red");
    let [low, high] = [(0.0, -0.5), (0.7, 0.5)].map(|(time, y)| {
        stage.spawn((model.clone(), paused("slide", time), Transform::from_xyz(0.0, y, 0.0)))
    });
    for absent in [low, high] {
        stage.shot().expect_at(0.0, -0.5, RED).expect_at(0.7, 0.5, RED);
        stage.set(absent, Disabled);
        stage.shot().expect_at(0.7, 0.5, if absent == high { BACKGROUND } else { RED });
        stage.world().entity_mut(absent).remove::<Disabled>();
    }
    stage.set(low, Name::new("in another table"));
    stage.shot().expect_at(0.0, -0.5, RED).expect_at(0.7, 0.5, RED);
}

#[test]
fn bounds_follow_the_pose_and_a_character_out_of_sight_is_not_posed() {
    let mut stage = Stage::new();
    stage.primaries();
    let model = puppet::model(stage.world(), "red");
    let entity = stage.spawn((model, paused("long", 2.0), Transform::from_xyz(-500.0, 0.0, 0.0)));
    let posed = |stage: &mut Stage| stage.world().get::<Deformation>(entity).unwrap().written;
    assert_eq!((stage.shot().picture.stats.culled, posed(&mut stage)), (1, false));

    // At rest it would be out of view.
    stage.set(entity, Transform::from_xyz(-2.0, 0.0, 0.0));
    stage.shot().expect(RED);
    assert!(posed(&mut stage));
    // At rest it would be in view.
    stage.set(entity, Transform::IDENTITY);
    assert_eq!(stage.shot().picture.stats.culled, 1);
    // No clip goes this far.
    let far = BoneTransform { translation: Vec3::X * 500.0, ..default() };
    stage.world().get_mut::<Animator>(entity).unwrap().control("root", BoneControl::set(far));
    stage.set(entity, Transform::from_xyz(-500.0, 0.0, 0.0));
    stage.shot().expect(RED);
}

#[test]
fn a_vertex_can_follow_four_of_three_hundred_bones_or_none() {
    let mut stage = Stage::new();
    stage.primaries();
    let bones =
        (0..300).map(|bone| Bone::new(&bone.to_string(), None, Mat4::IDENTITY, Mat4::IDENTITY));
    let key = |bone: usize| Key {
        time: 0.0,
        local: Mat4::from_translation(Vec3::X * bone as f32 / 300.0),
    };
    let clip =
        Animation::new("spread", 1.0, (0..300).map(|bone| Track::new(bone, "", [key(bone)])));
    stage
        .world()
        .resource_mut::<Library<SkeletonFile>>()
        .insert("many.skeleton", SkeletonFile::new(bones, [clip]));
    let part = |material, weights| {
        let mut part = shapes::rectangle(material, Vec2::splat(0.15));
        part.skin = vec![Influences { bones: [0, 150, 270, 299], weights }; 4];
        part
    };
    let mut mesh = ModelMesh::new([part("red", [0.1, 0.2, 0.3, 0.4]), part("green", [0.0; 4])]);
    mesh.skeleton = Some("many.skeleton".into());
    let entity = stage.shape(mesh, default());
    stage.set(entity, Animator::looping("spread"));
    stage.shot().expect_at(0.1 + 0.27 + 0.4, 0.0, RED).expect(GREEN);
}

#[test]
fn a_level_plays_its_states_and_an_edited_skeleton_shows() {
    // Written before anything watches, or the level would be reloaded in mid-test.
    let (root, mut file) = (tempfile::tempdir().unwrap(), puppet::skeleton());
    let states = "animation slide { enable true time 0.9 speed -2 weight 0.5 } animation lift { enable false }";
    std::fs::write(
        root.path().join("a.level"),
        format!("node {{ entity {{ mesh a.mesh {states} }} }}"),
    )
    .unwrap();
    std::fs::write(root.path().join("file.skeleton"), file.write()).unwrap();
    let mut stage =
        Stage::around(offscreen(root.path(), UVec2::splat(SIDE), default(), true), root);
    stage.primaries();
    stage
        .world()
        .resource_mut::<Library<ModelMesh>>()
        .insert("a.mesh", puppet::mesh("red", "file.skeleton"));
    stage.spawn(Level::new("a.level"));
    stage.shot().expect_at(0.9, 0.0, RED).expect_at(0.5, 0.0, Vec3::ZERO);
    stage.world().query::<&mut Animator>().single_mut(stage.world()).unwrap().skip(0.2);
    stage.shot().expect_at(0.5, 0.0, RED).expect_at(0.9, 0.0, Vec3::ZERO);

    file.animations[0].tracks[0].keys.iter_mut().for_each(|key| key.local = key.local.inverse());
    stage.write("file.skeleton", file.write());
    stage.wait_until(|stage| stage.shot().shows(-0.5, 0.0, RED));
    assert_eq!(stage.problems(), [""; 0]);
}
