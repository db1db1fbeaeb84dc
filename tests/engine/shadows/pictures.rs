//! Where shadows fall, by geometry.

use bevy::prelude::*;
use bevy_chrysalis::formats::material::MaterialFile;
use bevy_chrysalis::formats::mesh::MorphKey;
use bevy_chrysalis::prelude::*;

use super::{SHADE, in_square};
use crate::animation::puppet;
use crate::stage::*;

fn shaded(inside: bool) -> Vec3 {
    if inside { SHADE } else { Vec3::ONE }
}

#[test]
fn each_kind_of_light_is_multiplied_by_the_shadow_colour_behind_a_caster() {
    let (mut stage, _) = Stage::with_wall(65);
    stage.insert_ambient(0.1);
    stage.caster("solid", 0.5, vec3(0.1, -0.2, 1.0));
    let (from, direction) = (vec3(0.3, 0.1, 2.0), vec3(-0.3, 0.4, -1.0));
    let light = stage.sun(direction);
    stage.shot().expect_all(|at| {
        let inside = in_square(at, vec2(0.1, -0.2) + direction.xy(), 0.5, 0.02)?;
        Some(0.1 + shaded(inside) * -direction.normalize().z)
    });

    let mut even = Light::spot(Color::WHITE, 1.6);
    even.falloff = 0.0;
    let mut wide = even;
    wide.cone = 3.0;
    for kind in [Light::point(Color::WHITE), even, wide] {
        stage.set(
            light,
            (kind, Transform::from_translation(from).looking_to(vec3(-0.1, -0.05, -1.0), Vec3::Y)),
        );
        stage.shot().about(format!("{kind:?}")).expect_all(|at| {
            let inside = in_square((at + from.xy()) / 2.0, vec2(0.1, -0.2), 0.5, 0.03)?;
            Some(0.1 + shaded(inside) * (from - at.extend(0.0)).normalize().z)
        });
    }
}

impl Stage {
    fn insert_ambient(&mut self, level: f32) {
        self.world().resource_mut::<Environment>().ambient = color(Vec3::splat(level));
    }
}

#[test]
fn a_point_light_casts_through_all_six_faces_and_across_their_seams() {
    let (mut stage, wall) = Stage::with_wall(65);
    let caster = stage.caster("solid", 0.5, vec3(0.1, 0.0, 0.25));
    let light =
        stage.spawn((Light::point(Color::WHITE), Transform::from_xyz(0.0, 0.0, 0.5), CastShadows));
    let all = stage.spawn((Transform::default(), Visibility::default()));
    let view = stage.view;
    stage.world().entity_mut(all).add_children(&[wall, caster, light, view]);
    for toward in
        [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z, Vec3::ONE.normalize()]
    {
        stage.set(all, Transform::from_rotation(Quat::from_rotation_arc(Vec3::Z, toward)));
        stage.shot().about(toward).expect_all(|at| {
            let inside = in_square(at, vec2(0.2, 0.0), 1.0, 0.06)?;
            Some(shaded(inside) * (Vec3::Z * 0.5 - at.extend(0.0)).normalize().z)
        });
    }
}

#[test]
fn depth_is_compared_so_nothing_before_the_caster_is_darkened() {
    let (mut stage, _) = Stage::with_wall(SIDE);
    stage.sun(Vec3::NEG_Z);
    stage.caster("solid", 3.0, Vec3::Z);
    let nearer = stage.shape(half_card("wall", true), Transform::from_xyz(0.0, 0.0, 1.1));
    stage.set(nearer, ReceiveShadows);
    stage.shot().expect_at(-0.5, 0.0, SHADE).expect_at(0.5, 0.0, Vec3::ONE);
}

#[test]
fn only_marked_models_cast_and_receive_though_they_share_a_draw() {
    let (mut stage, wall) = Stage::with_wall(SIDE);
    stage.sun(Vec3::NEG_Z);
    let caster = stage.caster("solid", 3.0, Vec3::Z);
    let model = stage.world().get::<Model>(wall).unwrap().clone();
    stage.spawn((model, Transform::from_xyz(1.0, 0.0, 0.1)));
    let shot = stage.shot();
    shot.expect_at(-0.5, 0.0, SHADE).expect_at(0.5, 0.0, Vec3::ONE);
    assert_eq!(shot.picture.stats.draws, 2, "the walls, and the caster");
    stage.shadows(|it| it.enabled = false);
    stage.shot().expect_at(-0.5, 0.0, Vec3::ONE);
    stage.shadows(|it| it.enabled = true);
    stage.shot().expect_at(-0.5, 0.0, SHADE);
    stage.world().entity_mut(caster).remove::<CastShadows>();
    stage.shot().expect_at(-0.5, 0.0, Vec3::ONE);
}

#[test]
fn an_unlit_receiver_is_multiplied_as_a_whole_and_once() {
    let (mut stage, _) = Stage::with_wall(SIDE);
    stage.sun(Vec3::NEG_Z);
    stage.caster("solid", 1.0, Vec3::Z);
    stage.texture("t.tex", 1, &[[255, 128, 255, 255]]);
    let lightmap = "scene_blend dest_colour zero diffuse 0.5 1 1";
    stage.material("wall", &["texture_unit { texture t.tex colour_op replace }", lightmap]);
    stage
        .shot()
        .expect_all(|at| Some(shaded(in_square(at, Vec2::ZERO, 1.0, 0.05)?) * vec3(0.5, 0.5, 1.0)));
}

#[test]
fn twenty_lights_cast_at_once() {
    let (mut stage, wall) = Stage::with_wall(100);
    stage.shadows(|it| it.map_size = 64);
    let tile = stage.world().entity_mut(wall).take::<Model>().unwrap();
    let centers: Vec<_> =
        (0..20).map(|n| vec2((n % 5) as f32, (n / 5) as f32) * 0.4 - 0.78).collect();
    for (index, center) in centers.iter().enumerate() {
        stage.spawn((
            tile.clone(),
            Transform::from_translation(center.extend(0.0)).with_scale(Vec3::splat(0.2)),
            ReceiveShadows,
        ));
        let light = if index % 4 == 0 {
            Light::spot(Color::WHITE, 2.0)
        } else {
            Light::point(Color::WHITE)
        };
        stage.spawn((
            light.with_range(0.25),
            Transform::from_translation(center.extend(0.2)),
            CastShadows,
        ));
        stage.caster("solid", 0.05, center.extend(0.1));
    }
    let shot = stage.shot();
    for center in &centers {
        assert!(shot.at(center.x, center.y).abs_diff_eq(SHADE, 0.02), "{center}");
        assert!(shot.at(center.x + 0.1, center.y).z > 0.6, "{center}");
    }
    stage.shadows(|it| it.max_lights = 3);
    let shot = stage.shot();
    let dark = centers.iter().filter(|at| shot.at(at.x, at.y).z < 0.1);
    assert_eq!(dark.inspect(|at| assert!(at.length() < 0.5, "the nearest to the view")).count(), 3);
}

#[test]
fn skinned_and_morphed_models_cast_and_receive_as_posed_even_from_outside_the_view() {
    let (mut stage, _) = Stage::with_wall(65);
    let sun = stage.sun(vec3(-1.0, 0.0, -1.0));
    let lit = 0.5_f32.sqrt();
    let mut animator = Animator::default();
    animator.play("slide").seek(0.5);
    let skinned = puppet::model(stage.world(), "wall");
    let skinned = stage.spawn((
        skinned,
        animator,
        Transform::from_xyz(3.0, 0.5, 3.0),
        CastShadows,
        ReceiveShadows,
    ));

    let mut square = shapes::rectangle("wall", Vec2::splat(0.5));
    let key = |time, x: f32| {
        let moved = square
            .vertices
            .iter()
            .map(|it| Vertex { position: (Vec3::from(it.position) + Vec3::X * x).into(), ..*it });
        MorphKey { time, vertices: moved.collect() }
    };
    square.morph_keys = vec![key(0.0, 0.0), key(1.0, -1.0)];
    let mut mesh = ModelMesh::from(square);
    mesh.morph_length = Some(1.0);
    let mut animator = Animator::default();
    animator.play("default").seek(0.5);
    let morphed = stage.model(mesh);
    let morphed = stage.spawn((
        morphed,
        animator,
        Transform::from_xyz(3.0, -0.5, 3.0),
        CastShadows,
        ReceiveShadows,
    ));
    let places = |at| {
        Some(
            in_square(at, vec2(0.5, 0.5), 0.5, 0.09)? | in_square(at, vec2(-0.5, -0.5), 0.5, 0.09)?,
        )
    };
    stage.shot().expect_all(|at| Some(shaded(places(at)?) * lit));

    stage.set(sun, Transform::default());
    stage.set(skinned, Transform::from_xyz(0.0, 0.5, 1.0));
    stage.set(morphed, Transform::from_xyz(0.0, -0.5, 1.0));
    stage.shot().expect_at(0.5, 0.5, Vec3::ONE).expect_at(-0.5, -0.5, Vec3::ONE);
    stage.caster("solid", 3.0, Vec3::Z * 2.0);
    stage.shot().expect_at(0.5, 0.5, SHADE).expect_at(-0.5, -0.5, SHADE);
}

#[test]
fn a_cut_out_casts_by_its_alpha_and_a_material_can_name_another_to_cast_with() {
    let (mut stage, _) = Stage::with_wall(SIDE);
    stage.sun(Vec3::NEG_Z);
    stage.caster("leaf", 2.0, Vec3::Z);
    stage.texture("t.tex", 1, &[[255, 255, 255, 100], [255, 255, 255, 160]]);
    let unit = "texture_unit { texture t.tex filtering point point none addressing clamp }";
    let mut expect = |text: &str, [bottom, top]: [bool; 2]| {
        for material in MaterialFile::read(text.replace("UNIT", unit).as_bytes())
            .into_result()
            .unwrap()
            .materials
        {
            stage.world().resource_mut::<Materials>().insert(material);
        }
        stage.shot().about(text).expect_at(0.0, -0.5, shaded(bottom)).expect_at(
            0.0,
            0.5,
            shaded(top),
        );
    };
    expect("material leaf { pass { UNIT } }", [true, true]);
    expect("material leaf { pass { UNIT alpha_test less 0.5 lighting on } }", [true, false]);
    expect(
        "material leaf { pass { UNIT scene_blend src_alpha one_minus_src_alpha } }",
        [false, true],
    );
    expect(
        "material leaf { pass { UNIT alpha_to_coverage on diffuse 1 1 1 0.5 } }",
        [false, false],
    );
    expect(
        "material leaf { shadow_caster_material cut pass { } } material cut { pass { UNIT alpha_test greater 0.5 } }",
        [false, true],
    );
    expect("material cut { pass { alpha_test never } }", [false, false]);
}

#[test]
fn a_level_casts_by_its_first_spot_light_unless_a_light_says_so() {
    let (mut stage, wall) = Stage::with_wall(SIDE);
    stage.world().entity_mut(wall).remove::<Model>();
    stage.mesh_file("card.mesh", &[card("wall")]);
    let mut shot = |name: &str, technique: &str, third: &str| {
        let spot = "type spot position 0 0 4 direction 0 0 -1";
        stage.write(name, format!(
            "world_settings {{ shadow_technique {technique} shadow_colour 0.5 0.5 0.5 }}
            node {{ entity {{ mesh card.mesh receives_shadows true }} }}
            node {{ position 0 0 2 orientation 0 1 0 0 entity {{ mesh card.mesh cast_shadows true static true }} }}
            light first {{ {spot} diffuse 1 0 0 }} light {{ {spot} diffuse 0 1 0 }}
            light {{ position 0 0 4 diffuse 0 0 1 {third} }}"
        ));
        stage.set(wall, Level::new(name));
        stage.shot()
    };
    shot("a.level", "none", "").expect(Vec3::ONE);
    shot("b.level", "texture", "").expect(vec3(0.5, 1.0, 1.0));
    shot("c.level", "texture", "cast_shadows true").expect(vec3(1.0, 1.0, 0.5));
}

/// With the default sizes of maps.
fn floor_under(light: Light, from: Vec3) -> Stage {
    let mut stage = Stage::with(uvec2(160, 120), default(), false);
    stage.shadows(|it| it.color = Color::BLACK);
    stage.material("wall", &["lighting on"]);
    stage.change_view(|view| view.lens = Lens::Perspective { fov: 0.8 });
    stage.set(stage.view, Transform::from_xyz(1.0, 2.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y));
    stage.spawn((
        light,
        Transform::from_translation(from).looking_at(Vec3::ZERO, Vec3::Y),
        CastShadows,
    ));
    let floor = stage.shape(
        shapes::cuboid("wall", vec3(200.0, 1.0, 200.0)),
        Transform::from_xyz(0.0, -0.5, 0.0),
    );
    stage.set(floor, (CastShadows, ReceiveShadows));
    stage
}

fn lights() -> [Light; 3] {
    [Light::directional(Color::WHITE), Light::point(Color::WHITE), Light::spot(Color::WHITE, 1.5)]
}

#[test]
fn a_floor_that_casts_has_no_acne_from_any_light_however_low() {
    for (light, height) in lights().into_iter().flat_map(|light| [(light, 5.0), (light, 0.6)]) {
        let mut stage = floor_under(light, vec3(-4.0, height, 3.0));
        let with = stage.shot().picture.pixels;
        stage.shadows(|it| it.enabled = false);
        let worst = with.iter().zip(stage.shot().picture.pixels).map(|(a, b)| a.abs_diff(b)).max();
        assert!(worst <= Some(1), "{worst:?} from {:?} at {height}", light.kind);
    }
}

#[test]
fn a_face_has_no_acne_at_any_tilt_in_any_part_of_a_lamps_map() {
    let (mut stage, wall) = Stage::with_wall(48);
    stage.shadows(|it| it.map_size = 64);
    stage.set(wall, CastShadows);
    let mut spot = Light::spot(Color::WHITE, 2.0);
    spot.falloff = 0.0;
    let (all, view) = (stage.spawn((Transform::default(), Visibility::default())), stage.view);
    let light = stage.spawn((Transform::from_xyz(0.2, 0.1, 1.0), CastShadows));
    stage.world().entity_mut(all).add_children(&[wall, light, view]);
    for turn in 0..12 {
        let turned = Quat::from_scaled_axis(vec3(0.3, 0.5, 0.2) * turn as f32);
        stage.set(all, Transform::from_rotation(turned));
        stage.set(light, if turn % 4 == 3 { spot } else { Light::point(Color::WHITE) });
        stage.shot().about(turn).expect_all(|at| {
            let cosine = (vec3(0.2, 0.1, 1.0) - at.extend(0.0)).normalize().z;
            (cosine > 0.56).then_some(Vec3::splat(cosine))
        });
    }
}

#[test]
fn a_shadow_starts_at_the_foot_of_even_a_thin_wall() {
    for light in lights() {
        let mut stage = floor_under(light, vec3(-4.0, 3.0, 0.0));
        let thin = stage.shape(
            shapes::cuboid("wall", vec3(0.02, 1.0, 2.0)),
            Transform::from_xyz(-0.01, 0.5, 0.0),
        );
        stage.set(thin, CastShadows);
        stage.set(stage.view, Transform::from_xyz(0.0, 4.0, 0.0).looking_to(Vec3::NEG_Y, Vec3::Z));
        stage.change_view(|view| view.lens = Lens::Perspective { fov: 0.15 });
        // A pixel is 5 mm. The picture's left is +X.
        let shot = stage.shot();
        let row: Vec<_> = (0..160).map(|x| shot.pixel(x, 60).x).collect();
        assert!(
            row[..79].iter().all(|&level| level < 0.02) && row[100] > 0.5,
            "{:?}: {row:?}",
            light.kind
        );
    }
}

#[test]
fn a_suns_shadow_keeps_its_every_pixel_as_the_view_moves_and_turns() {
    let (mut stage, wall) = Stage::with_wall(64);
    stage.sun(vec3(0.31, -0.23, -1.0));
    stage.set(wall, Transform::from_scale(vec3(4.0, 4.0, 1.0)));
    let caster = stage.caster("solid", 0.7, Vec3::Z);
    stage.world().get_mut::<Transform>(caster).unwrap().rotate_z(0.4);
    // So that the map follows the view, and not the casters.
    stage.caster("solid", 0.1, vec3(900.0, 0.0, 1.0));
    for lens in
        [Lens::Orthographic { height: 4.0 }, Lens::Perspective { fov: 2.0 * 0.4_f32.atan() }]
    {
        stage.change_view(|view| view.lens = lens);
        stage.set(stage.view, Transform::from_xyz(0.0, 0.0, 5.0));
        let first = stage.shot();
        assert!(first.count(|pixel| pixel.z > 0.1 && pixel.z < 0.9) > 30, "its edge is soft");
        for pixels in [1, 7, 22] {
            // Half a turn, and a whole number of pixels aside.
            let turned = Transform::from_xyz(pixels as f32 / 16.0, 0.0, 5.0)
                .with_rotation(Quat::from_rotation_z(std::f32::consts::PI));
            stage.set(stage.view, turned);
            let later = stage.shot();
            for (x, y) in (pixels..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
                assert!(
                    near(later.pixel(63 - (x - pixels), 63 - y), first.pixel(x, y)),
                    "{lens:?} {pixels} {x} {y}"
                );
            }
        }
    }
}

#[test]
fn nearby_shadows_depend_neither_on_how_far_one_sees_nor_on_what_has_fallen_out_of_the_world() {
    let mut stage = floor_under(Light::directional(Color::WHITE), vec3(-4.0, 5.0, 3.0));
    stage.shadows(|it| it.directional_map_size = 256);
    let post = stage.shape(shapes::cuboid("wall", vec3(0.3, 2.0, 0.3)), Transform::IDENTITY);
    stage.set(post, CastShadows);
    let alone = stage.shot();
    assert!(alone.count(|pixel| pixel.x < 0.35) > 100);
    stage.material("unseen", &["alpha_test never"]);
    let far = stage.shape(card("unseen"), Transform::from_xyz(-200.0, -200.0, -800.0));
    stage.set(far, ReceiveShadows);
    stage.caster("wall", 1.0, Vec3::Y * -1e9);
    let later = stage.shot();
    assert!((0..160 * 100).all(|at| {
        near(later.pixel(at % 160, 20 + at / 160), alone.pixel(at % 160, 20 + at / 160))
    }));
}

#[test]
fn an_endless_view_of_a_boundless_receiver_still_draws() {
    let mut stage = floor_under(Light::directional(Color::WHITE), Vec3::ONE);
    stage.shadows(|it| (it.directional_map_size, it.cached) = (64, false));
    stage.change_view(|view| view.far = f32::INFINITY);
    let huge = stage.shape(card("wall"), Transform::from_scale(Vec3::splat(1e20)));
    stage.set(huge, (CastShadows, ReceiveShadows));
    assert!(stage.shot().picture.stats.shadow_draws > 0);
}
