use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

#[test]
fn the_alpha_test_keeps_what_passes() {
    let mut stage = Stage::with_card();
    stage.texture("steps.tex", 3, &[[255, 0, 0, 101], [255, 0, 0, 102], [255, 0, 0, 103]]);
    for (comparison, kept) in [
        ("never", [false, false, false]),
        ("less", [true, false, false]),
        ("equal", [false, true, false]),
        ("less_equal", [true, true, false]),
        ("greater", [false, false, true]),
        ("not_equal", [true, false, true]),
        ("greater_equal", [false, true, true]),
        ("always", [true, true, true]),
    ] {
        let shot = stage.pass(&format!("alpha_test {comparison} 0.401 texture_unit {{ texture steps.tex filtering point point none }}"));
        for (x, kept) in [-0.7, 0.0, 0.7].into_iter().zip(kept) {
            shot.expect_at(x, 0.0, if kept { RED } else { BACKGROUND });
        }
    }
}

#[test]
fn the_add_ons_tiny_less_means_discard_below() {
    let mut stage = Stage::with_card();
    stage.texture("holes.tex", 2, &[[255, 0, 0, 0], [255, 0, 0, 1]]);
    let shot = stage.pass(
        "alpha_test less 0.001 texture_unit { texture holes.tex filtering point point none }",
    );
    shot.expect_at(-0.5, 0.0, BACKGROUND).expect_at(0.5, 0.0, RED);
}

#[test]
fn alpha_to_coverage_covers_a_share_of_the_samples() {
    let mut stage = Stage::with_card();
    stage.pass("diffuse 1 0 0 0.5 alpha_to_coverage on").expect(RED);
    stage.change_view(|view| view.samples = 4);
    stage.pass("diffuse 1 0 0 0.5 alpha_to_coverage on").expect(BACKGROUND.lerp(RED, 0.5));
    stage.pass("diffuse 1 0 0 0 alpha_to_coverage on").expect(BACKGROUND);
    stage.pass("diffuse 1 0 0 0.5 alpha_to_coverage off").expect(RED);
}

#[test]
fn multisampling_gives_an_edge_through_a_pixel_half_of_each_side() {
    let mut stage = Stage::new();
    stage.shape(half_card("card", true), default());
    let shot = stage.pass("diffuse 1 0 0");
    assert!(shot.shows(0.0, 0.0, RED) || shot.shows(0.0, 0.0, BACKGROUND));
    stage.change_view(|view| view.samples = 4);
    stage.shot().expect(BACKGROUND.lerp(RED, 0.5));
}

#[test]
fn culling_removes_the_named_winding_and_a_mirror_does_not_change_which() {
    let mut stage = Stage::new();
    let card = stage.card("card", 0.0);
    let (front, back) = (
        Transform::default(),
        Transform::from_rotation(Quat::from_rotation_y(std::f32::consts::PI)),
    );
    for (setting, shown) in [
        ("", [true, false]),
        ("cull_hardware clockwise", [true, false]),
        ("cull_hardware anticlockwise", [false, true]),
        ("cull_hardware none", [true, true]),
    ] {
        for (side, shown) in [front, back].into_iter().zip(shown) {
            for scale in [Vec3::ONE, vec3(-1.0, 1.0, 1.0)] {
                stage.set(card, side.with_scale(scale));
                stage.pass(setting).expect(if shown { Vec3::ONE } else { BACKGROUND });
            }
        }
    }
}

#[test]
fn depth_is_checked_and_written_unless_switched_off() {
    let mut stage = Stage::new();
    stage.card("near", 1.0);
    stage.card("far", 0.0);
    for (near, far, expected) in [
        ("", "", RED),
        ("depth_write on", "depth_check on", RED),
        ("depth_write off", "", GREEN),
        ("", "depth_check off", GREEN),
        ("", "depth_check off depth_write off", GREEN),
    ] {
        stage.material("near", &[&format!("diffuse 1 0 0 {near}")]);
        stage.material("far", &[&format!("diffuse 0 1 0 {far}")]);
        stage.shot().about(format!("{near} / {far}")).expect(expected);
    }
}

#[test]
fn a_pass_that_writes_no_depth_is_a_backdrop_if_spawned_first_and_a_decal_if_not() {
    for (order, expected) in [(["loose", "red"], RED), (["red", "loose"], GREEN)] {
        let mut stage = Stage::new();
        stage.primaries();
        stage
            .material("loose", &["diffuse 0 0 1 depth_write off", "diffuse 0 1 0 depth_write off"]);
        order.iter().for_each(|&name| _ = stage.card(name, f32::from(name == "loose")));
        stage.shot().expect(expected);
    }
}

#[test]
fn fog_follows_view_depth_per_pixel_and_keeps_alpha() {
    let mut stage = Stage::new();
    // The card's depth runs from 4 at the right edge to 6 at the left.
    let slanted = Transform::from_rotation(Quat::from_rotation_y(-45_f32.to_radians()))
        .with_scale(vec3(2_f32.sqrt(), 1.0, 1.0));
    let card = stage.shape(card("card"), slanted);
    let fogged = |depth: f32| GREEN.lerp(RED, ((5.5 - depth) / (5.5 - 4.5)).clamp(0.0, 1.0));
    stage
        .pass("diffuse 1 0 0 fog_override true 0 1 0 4.5 5.5")
        .expect_all(|at| Some(fogged(5.0 - at.x)));
    stage.pass("diffuse 1 0 0 fog_override true 0 1 0 4.5 5.5 fog_override false").expect(RED);

    // In perspective, a wall at one depth is fogged evenly, although its corners are farther away.
    stage.set(card, Transform::from_scale(Vec3::splat(10.0)));
    stage.change_view(|view| view.lens = Lens::Perspective { fov: 1.5 });
    let pass = "diffuse 1 0 0 0.5 scene_blend src_alpha one_minus_src_alpha fog_override true 0 1 0 4.5 5.5";
    stage.pass(pass).expect_all(|_| Some(BACKGROUND.lerp(fogged(5.0), 0.5)));
}

#[test]
fn words_that_have_no_effect_leave_the_picture_alone() {
    let mut stage = Stage::new();
    stage.mesh_file("a.mesh", &[card("a")]);
    stage.write(
        "a.material",
        "material a { pass { roughness 0.4 metallic 1 sparkle 3 diffuse 1 0 0 } }",
    );
    stage.spawn(Model::new("a.mesh"));
    stage.shot().expect(RED);
    assert_eq!(stage.problems(), ["a.material unknown-word"]);
}
