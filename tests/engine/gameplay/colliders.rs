use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;
use bevy_chrysalis::formats::mesh::MeshFile;
use bevy_chrysalis::prelude::*;

use super::yard::*;

fn ray(yard: &mut Yard, from: Vec3, way: Vec3) -> Option<(Entity, f32, Vec3)> {
    let hit = yard.world().resource::<Collisions>().cast_ray(from, way, 100.0)?;
    Some((hit.entity, hit.distance, hit.normal))
}

#[test]
fn a_level_is_solid_by_meshes_of_both_kinds_and_the_nearest_counts() {
    let mut yard = Yard::new();
    let floor = [[-9.0, -2.0, 9.0], [9.0, -2.0, 9.0], [0.0, -2.0, -9.0]];
    let bytes: Vec<u8> =
        floor.as_flattened().iter().flat_map(|part: &f32| part.to_le_bytes()).collect();
    assert!(MeshFile::read(&bytes).value.is_some());
    yard.write("bare.mesh", bytes);
    let built_in = yard.meshes();
    let level = yard.load("collision { bare.mesh cube.mesh missing.mesh }");
    assert_eq!(
        ray(&mut yard, Vec3::Y * 3.0, Vec3::NEG_Y * 7.0).map(|hit| (hit.1, hit.2)),
        Some((2.5, Vec3::Y))
    );
    assert_eq!(ray(&mut yard, vec3(1.0, 3.0, 0.0), Vec3::NEG_Y).map(|hit| hit.1), Some(5.0));
    let problems = yard.problems();
    assert!(problems.len() == 1 && problems[0].starts_with("missing.mesh: error[missing-file]"));

    yard.world().despawn(level);
    assert_eq!(ray(yard.run(3), Vec3::Y * 3.0, Vec3::NEG_Y), None);
    assert_eq!(yard.meshes(), built_in);
}

#[test]
fn a_collider_follows_its_node_as_it_moves_turns_and_grows() {
    let mut yard = Yard::with_level("node \"box\" { scale 2 1 1 collider { cube.mesh } }");
    let (block, from) = (yard.named("box"), vec3(10.0, 0.0, 0.0));
    assert_eq!(ray(&mut yard, from, Vec3::NEG_X), Some((block, 9.0, Vec3::X)));

    yard.transform(block).translation.x = 3.0;
    yard.transform(block).rotate_y(FRAC_PI_4);
    let (_, distance, normal) = ray(yard.run(1), from, Vec3::NEG_X).unwrap();
    assert!((distance - (7.0 - 0.5 * 2_f32.sqrt())).abs() < 1e-4);
    near(normal, vec3(1.0, 0.0, 1.0).normalize(), 1e-4);

    *yard.transform(block) = Transform::from_scale(vec3(8.0, 1.0, 1.0));
    let collisions = yard.run(1).world().resource::<Collisions>();
    let hit = collisions.cast_shape(&Capsule::sphere(from, 1.0), Vec3::NEG_X * 10.0).unwrap();
    assert!((hit.distance - 5.0).abs() < 1e-3 && hit.point.abs_diff_eq(Vec3::X * 4.0, 1e-3));
    let mut deepest = 0.0_f32;
    collisions.overlapping(&Capsule::sphere(Vec3::X * 4.75, 1.0), |_, overlap| {
        deepest = deepest.max(overlap.depth)
    });
    assert!((deepest - 0.25).abs() < 1e-4);
}

#[test]
fn a_trigger_sends_one_entry_and_one_exit_also_for_a_pass_within_a_frame_and_a_despawning() {
    let mut yard =
        Yard::with_level("node \"gate\" { position 5 0 0 scale 0.1 1 1 trigger { box 1 2 2 } }");
    let (gate, visitor) =
        (yard.named("gate"), yard.spawn(Visitor::new(Capsule::sphere(Vec3::ZERO, 0.25))));
    let at = |yard: &mut Yard, x: f32| {
        yard.transform(visitor).translation.x = x;
        let entered = yard.run(1).heard::<TriggerEntered>();
        assert!(entered.iter().all(|it| (it.trigger, it.visitor) == (gate, visitor)));
        (entered.len(), yard.heard::<TriggerExited>().len())
    };
    let walk = [4.69, 4.71, 5.0, 5.31, 4.0, 4.0, 50.0, 5.0].map(|x| at(&mut yard, x));
    assert_eq!(walk, [(0, 0), (1, 0), (0, 0), (0, 1), (1, 0), (0, 1), (0, 0), (1, 0)]);
    yard.world().despawn(gate);
    assert_eq!(at(&mut yard, 5.0), (0, 1));
}
