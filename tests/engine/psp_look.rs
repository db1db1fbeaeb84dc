use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

/// The PSP's screen, with the square from -1 to 1 stretched over it.
fn psp() -> (Stage, Transform) {
    let mut stage = Stage::with(Look::PSP_SIZE, default(), false);
    stage.change_view(|view| view.look = Look::Psp);
    (stage, Transform::from_scale(vec3(480.0 / 272.0, 1.0, 1.0)))
}

#[test]
fn light_is_computed_at_the_vertices_and_range_only_selects() {
    let (mut stage, _) = psp();
    stage.card("card", 0.0);
    // The range reaches the card, but none of its corners.
    stage.spawn((Light::point(Color::WHITE).with_range(1.2), Transform::from_xyz(0.0, 0.0, 1.0)));
    stage.pass("lighting on").expect(Vec3::splat(1.0 / 3_f32.sqrt()));
    stage.change_view(|view| view.look = Look::Native);
    stage.shot().expect(Vec3::ONE);
}

#[test]
fn an_object_gets_four_lights_and_a_pass_the_textures_that_can_be_split_off() {
    let (mut stage, _) = psp();
    stage.card("card", 0.0);
    stage.spawn(Light::directional(color(BLUE * 0.5)));
    for rgb in [GREEN * 0.1, RED * 0.2, RED * 0.2, GREEN * 0.1, RED * 0.2] {
        stage.spawn((Light::point(color(rgb)), Transform::from_xyz(0.0, 0.0, 500.0)));
    }
    stage.texture("white.tex", 1, &[[255; 4]]);
    stage.texture("black.tex", 1, &[[0, 0, 0, 255]]);
    let two = "lighting on texture_unit { texture white.tex } texture_unit { texture black.tex }";
    stage.pass(two).expect(Vec3::ZERO);
    stage.pass(&format!("{two} depth_write off")).expect(vec3(0.6, 0.0, 0.5));
}

#[test]
fn textures_have_sixteen_bits() {
    let (mut stage, _) = psp();
    stage.card("card", 0.0);
    stage.texture("soft.tex", 1, &[[8, 110, 247, 128]]);
    stage.pass("texture_unit { texture soft.tex }").expect(vec3(0.0, 6.0, 15.0) / 15.0);
}

#[test]
fn colour_and_fog_are_interpolated_straight_across_the_screen() {
    let (mut stage, stretch) = psp();
    stage.set(stage.view, Transform::IDENTITY);
    stage.change_view(|view| view.lens = Lens::Perspective { fov: 90_f32.to_radians() });
    // A wall that fills the view, at depth 1 on the left and 5 on the right.
    let mut wall = card("card");
    for vertex in &mut wall.vertices {
        let [x, y, _] = vertex.position;
        vertex.position = (vec3(x, y, -1.0) * (3.0 + 2.0 * x)).into();
        vertex.color = if x < 0.0 { [255, 0, 0, 255] } else { [0, 0, 255, 255] };
    }
    stage.shape(wall, stretch);
    stage.pass("").expect_all(|at| Some(RED.lerp(BLUE, (at.x + 1.0) / 2.0)));
    stage
        .pass("diffuse 0 0 0 fog_override true 0 1 0 1 5")
        .expect_all(|at| Some(GREEN * (at.x + 1.0) / 2.0));
    stage.change_view(|view| view.look = Look::Native);
    stage.pass("").expect(RED.lerp(BLUE, 1.0 / 6.0));
}

#[test]
fn a_larger_window_shows_the_same_pixels_larger_between_black_bars() {
    let mut stage = Stage::with(uvec2(960, 644), default(), false);
    stage.change_view(|view| view.look = Look::Psp);
    stage.shape(card("card"), Transform::from_rotation(Quat::from_rotation_z(0.3)));
    let shot = stage.pass("diffuse 1 0 0");
    assert_eq!(shot.count(|pixel| pixel == Vec3::ZERO), 960 * 100);
    for (x, y) in (0..480).flat_map(|x| (0..272).map(move |y| (2 * x, 50 + 2 * y))) {
        assert_eq!(shot.pixel(x, y), shot.pixel(x + 1, y + 1));
    }
    shot.expect(RED).expect_at(-0.95, 0.0, BACKGROUND);
}
