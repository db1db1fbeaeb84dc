use std::sync::Arc;

use bevy::prelude::*;
use chrysalis_animation::Animator;
use chrysalis_asset::Library;
use chrysalis_core::mesh::{Influences, Mesh, MorphKey, Submesh, Topology, Vertex};
use chrysalis_core::psp::{CookedMesh, CookedTexture};
use chrysalis_core::skeleton::{Animation, Bone, Key, SkeletonFile, Track};
use chrysalis_mesh::{Model, shapes};
use chrysalis_render::{Light, RenderStats};

use crate::model::{self, Drawn, Frame, VRAM};
use crate::scene::Scene;

/// 300 boxes of 3 materials, in turn, of which the first 200 are in view.
pub fn fill(scene: &mut Scene) {
    for kind in 0..3 {
        scene.texture(&format!("{kind}.tex"), 16);
        scene.material(
            &format!("m{kind}"),
            &format!("lighting on texture_unit {{ texture {kind}.tex }}"),
        );
    }
    let model = scene.model(shapes::cuboid("", Vec3::splat(0.1)));
    for index in 0..300 {
        let place = vec3(
            (index % 20) as f32 - 10.0,
            (index / 20 % 10) as f32 - 5.0,
            if index < 200 { -20.0 } else { 20.0 },
        );
        scene.spawn((
            model.clone().with_material(&format!("m{}", index % 3)),
            Transform::from_translation(place),
        ));
    }
    for x in [-9.0, -5.0, 0.0, 5.0, 9.0] {
        scene.spawn((
            Light::point(Color::WHITE).with_range(6.0),
            Transform::from_xyz(x, 0.0, -19.0),
        ));
    }
}

fn count(frame: &Frame, command: u32) -> usize {
    frame.words.iter().filter(|&word| word >> 24 == command).count()
}

fn points(frame: &Frame) -> Vec<Vec3> {
    frame.draws.iter().flat_map(|draw| draw.points.clone()).collect()
}

#[test]
fn draws_are_culled_and_sorted_and_no_register_is_set_to_what_it_holds() {
    let mut scene = Scene::new();
    fill(&mut scene);
    let frame = scene.frame();
    let RenderStats { draws, triangles, visible, culled, .. } = *scene.app.world().resource();
    assert_eq!(
        (frame.draws.len(), [draws, triangles, visible, culled]),
        (200, [200, 2400, 200, 100])
    );
    assert_eq!(count(&frame, 0xcb), 3, "each texture is bound once");
    assert_eq!(count(&frame, 0x01), 2, "the clear's vertices, and the box's");

    // These act, or are moved on by the GE.
    let actions = [0x02, 0x04, 0x2a, 0x2b, 0x3a, 0x3b, 0x3d, 0x3f, 0x41, 0xc4, 0xcb, 0xcc, 0xea];
    let mut held = [None; 256];
    for word in frame.words.iter().filter(|&word| !actions.contains(&(word >> 24))) {
        assert_ne!(held[(word >> 24) as usize].replace(word), Some(word), "{word:#010x}");
    }
}

#[test]
fn a_frame_that_overflows_its_list_is_drawn_whole_in_parts() {
    let (mut roomy, mut tight) = (Scene::new(), Scene::with(model::Model::default(), 2048));
    let [whole, parts] = [&mut roomy, &mut tight].map(|scene| {
        fill(scene);
        scene.frame();
        scene.frame()
    });
    assert!(whole.lists == 1 && parts.lists > 6, "{}", parts.lists);
    assert_eq!(points(&whole), points(&parts));
    // The commands, and the 30 corners of the clear.
    assert_eq!(tight.stats().list_bytes as usize, parts.words.len() * 4 + 30 * 12);
}

#[test]
fn an_object_gets_the_directional_lights_and_then_the_most_important_others() {
    let mut scene = Scene::new();
    scene.material("lit", "lighting on");
    let model = scene.model(shapes::cuboid("lit", Vec3::splat(0.1)));
    scene.spawn(Light::directional(Color::WHITE));
    for x in -4..=4 {
        let lamp = Light::point(Color::WHITE).with_attenuation(1.0, 1.0, 0.0);
        scene.spawn((lamp, Transform::from_xyz(x as f32, 0.0, -20.0)));
    }
    for x in [-3.1, -2.1, 3.1] {
        scene.spawn((model.clone(), Transform::from_xyz(x, 0.0, -20.0)));
    }
    let lamps = |draw: &Drawn| {
        assert_eq!(
            (&draw.registers[0x18..0x1c], &draw.registers[0x5f..0x63]),
            (&[1; 4][..], &[0, 256, 256, 256][..])
        );
        let mut places = [1, 2, 3].map(|slot| draw.float(0x63 + 3 * slot) as i32);
        places.sort();
        places
    };
    let frame = scene.frame();
    assert_eq!(
        frame.draws.iter().map(lamps).collect::<Vec<_>>(),
        [[-4, -3, -2], [-3, -2, -1], [2, 3, 4]]
    );
    assert_eq!(
        [0x66, 0x69, 0x6c].map(|x| count(&frame, x)).iter().sum::<usize>(),
        7,
        "shared lamps stay in their slots"
    );
}

#[test]
fn the_textures_that_cover_the_most_go_to_video_memory_and_follow_the_view() {
    let mut scene = Scene::new();
    let card = scene.model(shapes::rectangle("", Vec2::ONE));
    // Four of the six fit.
    let cards = [0, 1, 2, 3, 4, 5].map(|index| {
        let texture = CookedTexture::quickly(&scene.texture(&format!("{index}.tex"), 256));
        scene.material(&format!("m{index}"), &format!("texture_unit {{ texture {index}.tex }}"));
        (scene.spawn(card.clone().with_material(&format!("m{index}"))), texture)
    });
    for depths in [[3.0, 4.0, 5.0, 6.0, 30.0, 40.0], [40.0, 30.0, 6.0, 5.0, 4.0, 3.0]] {
        for ((entity, _), depth) in cards.iter().zip(depths) {
            scene.set(*entity, Transform::from_xyz(0.0, 0.0, -depth));
        }
        (0..70).for_each(|_| scene.app.update());
        let frame = scene.frame();
        assert_eq!((frame.draws.len(), count(&frame, 0xea)), (6, 0));
        for draw in &frame.draws {
            let depth = -draw.points[0].z.round();
            let (_, texture) = &cards[depths.iter().position(|&own| own == depth).unwrap()];
            let levels = texture.levels().next().unwrap().bytes.start..texture.block().len();
            assert!(scene.ge().bytes(draw.texture(), levels.len(), 16) == &texture.block()[levels]);
            assert_eq!(draw.texture() & 0x0f00_0000 == VRAM, depth < 10.0, "at {depth}");
        }
    }
}

#[test]
fn a_cooked_mesh_is_drawn_in_place_and_outlives_the_frames_that_name_it() {
    let mut scene = Scene::new();
    let cooked = CookedMesh::new(&shapes::cuboid("", Vec3::ONE).into()).value.unwrap();
    let block = Arc::downgrade(cooked.block());
    let model = scene.model(cooked);
    let entity = scene.spawn((model, Transform::from_xyz(0.0, 0.0, -5.0)));
    assert_eq!(scene.frame().draws[0].points.len(), 36);
    scene.app.world_mut().despawn(entity);
    for _ in 0..4 {
        assert!(block.strong_count() > 0 || scene.stats().draws == 0);
        scene.app.update();
    }
    assert_eq!(block.strong_count(), 0);
}

#[test]
fn a_game_that_asks_for_a_cooked_mesh_gets_its_vertices_and_can_change_them() {
    let mut scene = Scene::new();
    scene.spawn((Model::new("box.mesh"), Transform::from_xyz(0.0, 0.0, -5.0)));
    scene.app.update();
    let cooked = CookedMesh::new(&shapes::cuboid("", Vec3::ONE).into()).value.unwrap();
    let mut meshes = scene.app.world_mut().resource_mut::<Library<Mesh>>();
    let slot = meshes.load_if_present("box.mesh").index();
    meshes.deliver(slot, Arc::new(cooked.into()));
    assert_eq!(points(&scene.frame()).iter().map(|at| at.y).fold(0.0, f32::max), 0.5);

    let mut meshes = scene.app.world_mut().resource_mut::<Library<Mesh>>();
    let key = meshes.load("box.mesh");
    meshes.get_mut(&key).unwrap().submeshes[0]
        .vertices
        .iter_mut()
        .for_each(|vertex| vertex.position[1] *= 3.0);
    assert_eq!(points(&scene.frame()).iter().map(|at| at.y).fold(0.0, f32::max), 1.5);
}

/// A point for each bone or key, along X.
fn dots(count: u16) -> Submesh {
    Submesh::new(
        "",
        Topology::Points,
        (0..count).map(|at| Vertex::new([at.into(), 0.0, 0.0])).collect(),
    )
}

#[test]
fn each_of_100_bones_moves_its_vertex_and_none_does_without_an_animator() {
    let mut scene = Scene::new();
    let bones =
        (0..100).map(|bone| Bone::new(&bone.to_string(), None, Mat4::IDENTITY, Mat4::IDENTITY));
    // Files have Z up.
    let lift = |bone| {
        Track::new(
            bone,
            "",
            [Key { time: 0.0, local: Mat4::from_translation(Vec3::Z * bone as f32 / 4.0) }],
        )
    };
    let skeleton = SkeletonFile::new(bones, [Animation::new("lift", 1.0, (0..100).map(lift))]);
    scene.app.world_mut().resource_mut::<Library<SkeletonFile>>().insert("a.skeleton", skeleton);
    let mut mesh = Mesh::from(dots(100));
    mesh.skeleton = Some("a.skeleton".into());
    mesh.submeshes[0].skin = (0..100)
        .map(|bone| Influences { bones: [bone, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] })
        .collect();
    let model = scene.model(mesh);
    let entity = scene.spawn((model, Transform::from_xyz(0.0, 0.0, -400.0)));
    assert!(points(&scene.frame()).iter().all(|at| at.y == 0.0));

    scene.set(entity, Animator::looping("lift"));
    let frame = scene.frame();
    assert_eq!((frame.draws.len(), points(&frame).len()), (13, 100));
    assert!(
        points(&frame).iter().all(|at| (at.y - at.x / 4.0).abs() < 0.01),
        "{:?}",
        points(&frame)
    );
}

#[test]
fn the_ge_blends_any_two_neighbouring_keys_of_a_long_morph() {
    let mut scene = Scene::new();
    let mut mesh = Mesh::from(dots(5));
    let key = |number: u8| {
        let raised =
            |vertex: Vertex| Vertex::new([vertex.position[0], f32::from(number).powi(2), 0.0]);
        MorphKey {
            time: number.into(),
            vertices: dots(5).vertices.into_iter().map(raised).collect(),
        }
    };
    (mesh.submeshes[0].morph_keys, mesh.morph_length) = ((0..11).map(key).collect(), Some(10.0));
    let model = scene.model(mesh);
    let entity = scene.spawn((model, Transform::from_xyz(0.0, 0.0, -400.0)));
    for (time, height) in [(0.0, 0.0), (0.5, 0.5), (3.25, 10.75), (8.5, 72.5), (10.0, 100.0)] {
        let mut animator = Animator::default();
        animator.play("default").seek(time);
        scene.set(entity, animator);
        let seen = points(&scene.frame());
        let expected = (0..5).map(|x| vec3(x as f32, height, -400.0));
        assert!(
            seen.len() == 5 && seen.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(b, 0.02)),
            "{seen:?}"
        );
    }
}

#[test]
fn the_frame_that_asks_for_a_file_is_on_the_screen_before_that_is_read() {
    let mut scene = Scene::new();
    let sign = scene.model(shapes::cuboid("", Vec3::ONE));
    scene.app.update();
    scene.spawn((sign, Transform::from_xyz(0.0, 0.0, -5.0)));
    scene.spawn(Model::new("large.mesh"));
    scene.app.update();
    scene.app.world_mut().run_schedule(First);
    assert_eq!(scene.ge().shown.draws.len(), 1);
}
