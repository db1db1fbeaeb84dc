use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

const TINT: Vec3 = vec3(0.9, 0.6, 0.3);

fn shining(direction: Vec3) -> Transform {
    Transform::default().looking_to(direction, Vec3::Y)
}

#[test]
fn an_unlit_pass_is_vertex_colour_times_diffuse() {
    let mut stage = Stage::new();
    let mut coloured = card("card");
    coloured.vertices.iter_mut().for_each(|vertex| vertex.color = [255, 102, 51, 255]);
    stage.shape(coloured, default());
    stage.spawn(Light::point(Color::WHITE));
    stage.pass("").expect(vec3(1.0, 0.4, 0.2));
    stage.pass("lighting off diffuse 0.5 0.5 1 1 emissive 1 1 1 1").expect(vec3(0.5, 0.2, 0.2));
    stage.pass("diffuse vertexcolour").expect(vec3(1.0, 0.4, 0.2));
}

#[test]
fn without_lights_a_lit_pass_is_emissive_plus_ambient() {
    let mut stage = Stage::with_card();
    stage.pass("lighting on").expect(Vec3::ZERO);
    stage.world().resource_mut::<Environment>().ambient = color(TINT);
    stage.pass("lighting on").expect(TINT);
    stage
        .pass("lighting on ambient 0.5 1 0.2 1 emissive 0.1 0.2 0.3 1")
        .expect(TINT * vec3(0.5, 1.0, 0.2) + vec3(0.1, 0.2, 0.3));
    stage.pass("lighting on emissive 0.5 0 0 1").expect(TINT.with_x(1.0));
}

#[test]
fn a_directional_light_follows_the_cosine_and_spares_the_far_side() {
    let mut stage = Stage::with_card();
    let sun = stage.spawn((
        Light::directional(color(TINT)).with_specular(Color::WHITE),
        shining(vec3(0.6, 0.0, -0.8)),
    ));
    stage
        .pass("lighting on diffuse 1 0.5 1 1")
        .expect_all(|_| Some(TINT * vec3(1.0, 0.5, 1.0) * 0.8));
    stage.set(sun, shining(vec3(0.99, 0.0, 0.1)));
    stage.pass("lighting on specular 1 1 1 1 1").expect(Vec3::ZERO);
}

#[test]
fn a_point_light_is_attenuated_per_pixel_and_never_amplified() {
    let mut stage = Stage::with_card();
    let place = vec3(0.3, -0.2, 0.5);
    let light = Light::point(color(TINT)).with_attenuation(0.2, 0.5, 1.5);
    stage.spawn((light, Transform::from_translation(place)));
    stage.pass("lighting on").expect_all(|at| {
        let (toward, d) = (place - at.extend(0.0)).normalize_and_length();
        Some(TINT * toward.z * (1.0 / (0.2 + 0.5 * d + 1.5 * d * d)).min(1.0))
    });
}

#[test]
fn a_light_ends_at_its_range() {
    let mut stage = Stage::with_card();
    stage.spawn((Light::point(Color::WHITE).with_range(0.9), Transform::from_xyz(0.0, 0.0, 0.5)));
    stage.pass("lighting on").expect_all(|at| {
        let d = at.extend(0.5).length();
        Some(Vec3::splat(if d < 0.9 { 0.5 / d } else { 0.0 }))
    });
}

#[test]
fn a_spot_light_fills_its_cone_with_a_power_of_the_cosine() {
    let mut stage = Stage::with_card();
    let (place, axis) = (vec3(0.0, 0.2, 1.0), vec3(0.3, 0.0, -1.0).normalize());
    let mut light = Light::spot(color(TINT), 60_f32.to_radians());
    light.falloff = 6.0;
    stage.spawn((light, shining(axis).with_translation(place)));
    stage.pass("lighting on").expect_all(|at| {
        let toward = (place - at.extend(0.0)).normalize();
        let cosine = -axis.dot(toward);
        Some(
            TINT * toward.z
                * if cosine >= 30_f32.to_radians().cos() { cosine.powi(6) } else { 0.0 },
        )
    });
}

#[test]
fn the_highlight_is_halfway_to_the_views_axis_however_the_scene_is_turned() {
    for turn in [Quat::IDENTITY, Quat::from_euler(EulerRot::YXZ, 2.0, 0.7, 0.4)] {
        let mut stage = Stage::new();
        let (place, turned) = (vec3(0.4, 0.3, 0.8), Transform::from_rotation(turn));
        stage.shape(card("card"), turned);
        stage.set(stage.view, turned * Transform::from_xyz(0.0, 0.0, 5.0));
        stage.spawn((
            Light::point(Color::WHITE).with_specular(color(TINT)),
            Transform::from_translation(turn * place),
        ));
        stage.spawn((
            Light::directional(Color::BLACK).with_specular(color(BLUE)),
            turned * shining(vec3(0.6, 0.0, -0.8)),
        ));
        stage.pass("lighting on diffuse 0 0 0 1 specular 1 0.5 1 1 20").expect_all(|at| {
            let highlight = |toward: Vec3| (toward.normalize() + Vec3::Z).normalize().z.powi(20);
            Some(
                vec3(1.0, 0.5, 1.0)
                    * (TINT * highlight(place - at.extend(0.0))
                        + BLUE * highlight(vec3(-0.6, 0.0, 0.8))),
            )
        });
    }
}

#[test]
fn vertex_colour_takes_the_place_of_the_terms_that_track_it() {
    let mut stage = Stage::new();
    let mut coloured = card("card");
    coloured.vertices.iter_mut().for_each(|vertex| vertex.color = [255, 102, 51, 255]);
    stage.shape(coloured, default());
    let own = vec3(1.0, 0.4, 0.2);
    stage.world().resource_mut::<Environment>().ambient = Color::srgb(0.1, 0.1, 0.1);
    stage.spawn(
        Light::directional(Color::srgb(0.3, 0.3, 0.3)).with_specular(Color::srgb(0.5, 0.5, 0.5)),
    );
    stage.pass("lighting on").expect(Vec3::splat(0.4));
    stage.pass("lighting on ambient vertexcolour").expect(0.1 * own + 0.3);
    stage.pass("lighting on diffuse vertexcolour").expect(0.1 + 0.3 * own);
    stage.pass("lighting on specular vertexcolour 8").expect(0.4 + 0.5 * own);
    stage.pass("lighting on emissive vertexcolour").expect(Vec3::splat(0.4));
}

#[test]
fn an_object_gets_the_eight_most_important_of_hundreds_of_lights() {
    let mut stage = Stage::with_card();
    let above = Transform::from_xyz(0.0, 0.0, 2.0);
    for index in 0..600 {
        let away = Transform::from_xyz(10.0 + index as f32, 0.0, 2.0);
        stage.spawn((Light::point(Color::WHITE).with_range(5.0), away));
        if index % 75 == 0 {
            stage.spawn((Light::point(color(RED * 0.1)), above));
            stage.spawn((Light::point(color(GREEN * 0.05)), above));
            // Bright, but pointing away.
            stage.spawn((Light::spot(Color::WHITE, 0.5), above.looking_to(Vec3::Z, Vec3::Y)));
            stage.spawn(Light::directional(color(BLUE * 0.05)));
        }
    }
    stage.pass("lighting on").expect(vec3(0.8, 0.0, 0.4));
}

#[test]
fn a_still_object_follows_lights_that_come_move_hide_and_go() {
    let mut stage = Stage::with_card();
    stage.pass("lighting on").expect(Vec3::ZERO);
    let lamp = stage
        .spawn((Light::point(color(TINT)).with_range(3.0), Transform::from_xyz(50.0, 0.0, 1.0)));
    stage.shot().expect(Vec3::ZERO);
    stage.set(lamp, Transform::from_xyz(0.0, 0.0, 1.0));
    stage.shot().expect(TINT);
    stage.set(lamp, Hidden);
    stage.shot().expect(Vec3::ZERO);
    stage.world().entity_mut(lamp).remove::<Hidden>();
    stage.shot().expect(TINT);
    stage.world().despawn(lamp);
    stage.shot().expect(Vec3::ZERO);
}

#[test]
fn normals_stay_perpendicular_under_uneven_scale_shear_and_mirroring() {
    let mut stage = Stage::new();
    let toward = vec3(0.48, 0.36, 0.8);
    stage.spawn((Light::directional(Color::WHITE), shining(-toward)));
    let parent = stage.spawn(Transform::default());
    let child = stage.shape(card("card"), Transform::from_rotation(Quat::from_rotation_y(0.7)));
    stage.set(child, ChildOf(parent));
    for scale in [vec3(3.0, 1.0, 0.5), vec3(-3.0, 1.0, 0.5)] {
        stage.set(parent, Transform::from_scale(scale));
        let along = scale * (Quat::from_rotation_y(0.7) * Vec3::X);
        let normal = along.cross(Vec3::Y).normalize() * scale.x.signum();
        stage.pass("lighting on").expect(Vec3::splat(normal.dot(toward)));
    }
}

#[test]
fn a_moving_torch_enters_and_leaves_the_choice_among_many_far_reaching_lamps() {
    let mut stage = Stage::with_card();
    let lamp = |rgb| Light::point(color(rgb)).with_attenuation(0.0, 0.0, 0.1);
    let heights: Vec<f32> = (0..200).map(|index| 8.0 + (index * 37 % 200) as f32).collect();
    heights.iter().for_each(|&z| _ = stage.spawn((lamp(RED), Transform::from_xyz(0.0, 0.0, z))));
    let torch = stage.spawn(lamp(GREEN));
    for z in [100.5, 50.5, 7.5, 12.5, 40.5, 9.5] {
        stage.set(torch, Transform::from_xyz(0.0, 0.0, z));
        let mut all: Vec<_> = heights.iter().map(|&z| (z, RED)).chain([(z, GREEN)]).collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        stage
            .pass("lighting on")
            .expect(all[..8].iter().map(|&(z, rgb)| rgb / (0.1 * z * z)).sum());
    }
}
