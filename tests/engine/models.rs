use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

#[test]
fn each_submesh_has_its_own_material_and_visibility() {
    let mut stage = Stage::new();
    stage.primaries();
    let model = stage.model(ModelMesh::new([half_card("red", false), half_card("green", true)]));
    let entity = stage.spawn(model);
    let mut draw = |change: fn(&mut Model), left, right| {
        change(&mut stage.world().get_mut(entity).unwrap());
        stage.shot().expect_at(-0.5, 0.0, left).expect_at(0.5, 0.0, right);
    };
    draw(|_| {}, RED, GREEN);
    draw(|model| model.set_submesh_material(0, Some("blue")), BLUE, GREEN);
    draw(|model| model.set_material(Some("red")), BLUE, RED);
    draw(|model| model.set_submesh_visible(0, false), BACKGROUND, RED);
    draw(|model| model.set_submesh_visible(0, true), BLUE, RED);
    draw(|model| model.set_submesh_material(0, None), RED, RED);
}

#[test]
fn a_model_keeps_its_former_mesh_until_another_has_loaded() {
    let mut stage = Stage::new();
    stage.primaries();
    stage.mesh_file("left.mesh", &[half_card("red", false)]);
    stage.mesh_file("right.mesh", &[half_card("green", true)]);
    let entity = stage.spawn(Model::new("left.mesh"));
    stage.shot().expect_at(-0.5, 0.0, RED).expect_at(0.5, 0.0, BACKGROUND);

    stage.world().get_mut::<Model>(entity).unwrap().set_mesh("right.mesh");
    // The first of these frames asks for the file.
    for _ in 0..3 {
        stage.app.update();
        assert_eq!(stage.world().resource::<RenderStats>().visible, 1);
    }
    stage.shot().expect_at(-0.5, 0.0, BACKGROUND).expect_at(0.5, 0.0, GREEN);
}

#[test]
fn every_topology_covers_the_pixels_that_it_should() {
    let mut stage = Stage::new();
    stage.primaries();
    // The centres of four pixels, 16 apart.
    let reach = 16.0 / SIDE as f32;
    let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|at| Vertex::new(Vec2::from(at).extend(0.0) * reach));
    for (topology, vertices, pixels) in [
        (Topology::Points, vec![a, b, c], 3),
        (Topology::Lines, vec![a, b, c, d], 2 * 16),
        (Topology::LineStrip, vec![a, b, c, d, a], 4 * 16),
        (Topology::Triangles, vec![a, b, c, a, c, d], 16 * 16),
        (Topology::TriangleStrip, vec![a, b, d, c], 16 * 16),
        (Topology::TriangleFan, vec![a, b, c, d], 16 * 16),
    ] {
        let entity = stage.shape(Submesh::new("red", topology, vertices), default());
        let drawn = stage.shot().count(|pixel| pixel == RED);
        // Devices differ on the ends of lines.
        let slack = if topology.corners() == 2 { 2 } else { 0 };
        assert!(drawn.abs_diff(pixels) <= slack, "{topology:?} covers {drawn} pixels");
        stage.world().despawn(entity);
    }
}

#[test]
fn a_dynamic_mesh_can_move_grow_and_shrink_and_its_bounds_follow() {
    let mut stage = Stage::new();
    stage.primaries();
    let mut away = half_card("red", false);
    away.vertices.iter_mut().for_each(|vertex| vertex.position[0] += 100.0);
    let key = stage.world().resource_mut::<Library<ModelMesh>>().add(away);
    stage.spawn(Model::new(key.clone()));
    assert_eq!(stage.shot().picture.stats.culled, 1);
    let mut draw = |submesh: Submesh| {
        stage.world().resource_mut::<Library<ModelMesh>>().get_mut(&key).unwrap().submeshes[0] =
            submesh;
        stage.shot()
    };
    draw(half_card("red", false)).expect_at(-0.5, 0.0, RED);
    let big = shapes::sphere("green", 1.0, 400);
    assert!(big.vertices.len() > 65536);
    draw(big).expect_all(|at| (at.length() < 0.95).then_some(GREEN));
    draw(card("blue").with_indices(vec![0, 1, 2]))
        .expect_at(0.5, -0.5, BLUE)
        .expect_at(-0.5, 0.5, BACKGROUND);
    draw(Submesh::new("blue", Topology::Triangles, vec![])).expect(BACKGROUND);
}

#[test]
fn a_mesh_made_wrongly_in_code_is_reported_and_drawn_as_the_placeholder() {
    let mut stage = Stage::new();
    stage.shape(card("").with_indices(vec![0, 1, 9]), default());
    stage.shot().expect(MAGENTA);
    assert_eq!(stage.problems().len(), 1);
}

#[test]
fn a_material_changes_at_run_time_and_one_from_code_goes_before_the_files() {
    let mut stage = Stage::new();
    stage.mesh_file("a.mesh", &[card("paint")]);
    stage.write("a.material", "material paint { pass { diffuse 1 0 0 } }");
    stage.spawn(Model::new("a.mesh"));
    stage.shot().expect(RED);
    stage.world().resource_mut::<Materials>().get_mut("paint").unwrap().passes[0].diffuse.y = 1.0;
    stage.shot().expect(RED + GREEN);
    stage.material("paint", &["diffuse 0 0 1"]);
    stage.world().resource_mut::<Materials>().get_mut_in("a.material", "paint").unwrap().passes
        [0]
    .diffuse
    .x = 0.0;
    stage.shot().expect(BLUE);
    stage.world().resource_mut::<Materials>().remove("paint");
    stage.shot().expect(GREEN);
}

#[test]
fn a_changed_model_or_material_stays_visible_while_its_files_load() {
    let mut stage = Stage::new();
    stage.primaries();
    stage.texture("green.tex", 1, &[[0, 255, 0, 255]]);
    stage.texture("blue.tex", 1, &[[0, 0, 255, 255]]);
    stage.mesh_file("a.mesh", &[card("a")]);
    stage.write("a.material", "material a { pass { texture_unit { texture green.tex } } }");
    let entity = stage.card("red", 0.0);
    stage.shot();
    let never_blinks = |stage: &mut Stage, expected| {
        for _ in 0..20 {
            stage.app.update();
            assert_eq!(stage.world().resource::<RenderStats>().draws, 1);
        }
        stage.shot().expect(expected);
    };
    stage.set(entity, Model::new("a.mesh"));
    never_blinks(&mut stage, GREEN);
    stage.world().resource_mut::<Materials>().get_mut("a").unwrap().passes[0] =
        Pass::unlit().with_texture("blue.tex");
    never_blinks(&mut stage, BLUE);
}

#[test]
fn hiding_reaches_all_below_and_follows_new_parents() {
    let mut stage = Stage::new();
    stage.primaries();
    let (top, child) = (stage.spawn((Transform::default(), Hidden)), stage.card("red", 0.0));
    let middle = stage.spawn((Transform::default(), ChildOf(top)));
    stage.shot().expect(RED);
    stage.set(child, ChildOf(middle));
    stage.shot().expect(BACKGROUND);
    stage.world().entity_mut(top).remove::<Hidden>();
    stage.shot().expect(RED);
    stage.set(top, Visibility::Hidden);
    stage.shot().expect(BACKGROUND);
    stage.world().entity_mut(middle).remove::<ChildOf>();
    stage.shot().expect(RED);
    stage.set(child, Disabled);
    stage.shot().expect(BACKGROUND);
    stage.world().entity_mut(child).remove::<Disabled>();
    stage.shot().expect(RED);
    stage.world().entity_mut(child).remove::<Model>();
    stage.shot().expect(BACKGROUND);
}

#[test]
fn culling_uses_the_world_transform_shear_included() {
    let mut stage = Stage::new();
    stage.primaries();
    // Stretched along a diagonal by its parent, a thin line reaches further than either axis says.
    let ends = [vec3(-1.0, 1.0, 0.0), vec3(1.0, -1.0, 0.0)].map(Vertex::new);
    let line = stage.shape(
        Submesh::new("red", Topology::Lines, ends.into()),
        Transform::from_rotation(Quat::from_rotation_z(45_f32.to_radians())),
    );
    let parent = stage.spawn(Transform::from_xyz(14.0, 0.0, 0.0).with_scale(vec3(10.0, 0.1, 0.1)));
    stage.set(line, ChildOf(parent));
    stage.shot().expect_at(0.5, 0.0, RED);
    stage.set(parent, Transform::from_xyz(16.0, 0.0, 0.0).with_scale(vec3(10.0, 0.1, 0.1)));
    assert_eq!(stage.shot().picture.stats.culled, 1);
    stage.set(line, NoCulling);
    assert_eq!(stage.shot().picture.stats.visible, 1);
}

#[test]
fn a_thousand_models_stay_in_their_places_as_they_come_move_and_go() {
    let mut stage = Stage::new();
    stage.primaries();
    let pixel = 2.0 / SIDE as f32;
    let models = ["red", "green", "blue"]
        .map(|name| stage.model(shapes::rectangle(name, Vec2::splat(pixel))));
    let centre =
        |cell: usize| (uvec2(cell as u32 % SIDE, cell as u32 / SIDE).as_vec2() + 0.5) * pixel - 1.0;
    let mut cells: Vec<Option<(Entity, usize)>> = vec![None; (SIDE * SIDE) as usize];
    let mut seed = 1_u32;
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as usize % below
    };
    for changes in [3000, 1, 40, 600, 7, 200, 0, 2] {
        for _ in 0..changes {
            let (cell, other, kind) = (random(cells.len()), random(cells.len()), random(3));
            let place = |cell| Transform::from_translation(centre(cell).extend(0.0));
            match (cells[cell].take(), cells[other]) {
                (None, _) => {
                    cells[cell] = Some((stage.spawn((models[kind].clone(), place(cell))), kind))
                }
                (Some((entity, _)), Some(_)) if kind == 0 => _ = stage.world().despawn(entity),
                (Some((entity, _)), Some(_)) => {
                    stage.set(entity, models[kind].clone());
                    cells[cell] = Some((entity, kind));
                }
                (Some(held), None) => {
                    stage.set(held.0, place(other));
                    cells[other] = Some(held);
                }
            }
        }
        let shot = stage.shot();
        for (cell, held) in cells.iter().enumerate() {
            shot.expect_at(
                centre(cell).x,
                centre(cell).y,
                held.map_or(BACKGROUND, |(_, kind)| Vec3::AXES[kind]),
            );
        }
    }
}
