use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

const SOURCE: Vec4 = vec4(0.6, 0.2, 0.4, 0.4);
const BELOW: Vec4 = vec4(0.2, 0.6, 0.4, 0.8);

/// Draws [`SOURCE`] over [`BELOW`], in a second pass with these settings.
fn blend(stage: &mut Stage, settings: &str) -> Shot {
    stage.material(
        "card",
        &["diffuse 0.2 0.6 0.4 0.8", &format!("diffuse 0.6 0.2 0.4 0.4 {settings}")],
    );
    stage.shot().about(settings)
}

#[test]
fn every_factor_weighs_the_source_and_the_destination() {
    let mut stage = Stage::with_card();
    let (s, d) = (SOURCE.xyz(), BELOW.xyz());
    let alike = |factor| (factor, factor);
    let factors = [
        ("one", alike(Vec3::ONE)),
        ("zero", alike(Vec3::ZERO)),
        // On its own side, a colour means the other one.
        ("src_colour", (d, s)),
        ("dest_colour", (d, s)),
        ("one_minus_src_colour", alike(1.0 - s)),
        ("one_minus_dest_colour", alike(1.0 - d)),
        ("src_alpha", alike(Vec3::splat(SOURCE.w))),
        ("one_minus_src_alpha", alike(Vec3::splat(1.0 - SOURCE.w))),
        ("dest_alpha", alike(Vec3::splat(BELOW.w))),
        ("one_minus_dest_alpha", alike(Vec3::splat(1.0 - BELOW.w))),
    ];
    for (name, (as_source, as_destination)) in factors {
        blend(&mut stage, &format!("scene_blend {name} one")).expect(s * as_source + d);
        blend(&mut stage, &format!("scene_blend one {name}")).expect(s + d * as_destination);
    }
}

#[test]
fn each_side_can_have_its_own_fixed_colour() {
    let mut stage = Stage::with_card();
    let (s, d, a, b) = (SOURCE.xyz(), BELOW.xyz(), vec3(0.9, 0.5, 0.1), vec3(0.3, 0.7, 1.0));
    blend(&mut stage, "scene_blend fix fix 0.9 0.5 0.1 0.3 0.7 1").expect(s * a + d * b);
    blend(&mut stage, "scene_blend fix src_colour 0.9 0.5 0.1").expect(s * a + d * s);
    blend(&mut stage, "scene_blend src_alpha fix 0.3 0.7 1").expect(s * SOURCE.w + d * b);
}

#[test]
fn every_equation_combines_the_two_sides() {
    let mut stage = Stage::with_card();
    let (s, d) = (SOURCE.xyz(), BELOW.xyz());
    for samples in [1, 4] {
        stage.change_view(|view| view.samples = samples);
        for (equation, expected) in [
            ("add", s * 0.4 + d),
            ("subtract", s * 0.4 - d),
            ("reverse_subtract", d - s * 0.4),
            ("min", s.min(d)),
            ("max", s.max(d)),
            ("absolute_difference", (s - d).abs()),
        ] {
            blend(&mut stage, &format!("scene_blend src_alpha one blend_equation {equation}"))
                .expect(expected);
        }
    }
}

#[test]
fn lit_alpha_is_the_diffuse_alpha() {
    let mut stage = Stage::with_card();
    let pass = "lighting on emissive 1 0 0 1 ambient 1 1 1 0.9 diffuse 1 1 1 0.25 scene_blend src_alpha one_minus_src_alpha";
    stage.pass(pass).expect(BACKGROUND.lerp(RED, 0.25));
}

fn glass(rgb: &str) -> String {
    format!("diffuse {rgb} 0.5 scene_blend src_alpha one_minus_src_alpha depth_write off")
}

#[test]
fn blended_models_are_drawn_from_the_back_after_all_opaque_ones() {
    let mut stage = Stage::new();
    stage.material("red", &[&glass("1 0 0")]);
    stage.material("green", &[&glass("0 1 0")]);
    stage.material("wall", &["diffuse 0 0 1"]);
    let red = stage.model(card("red"));
    // Its own position is the farthest, but its parent brings it to the front.
    let carrier = stage.spawn(Transform::from_xyz(0.0, 0.0, 12.0));
    let front = stage.spawn((red.clone(), Transform::from_xyz(0.0, 0.0, -10.0), ChildOf(carrier)));
    stage.spawn((red, Transform::from_xyz(0.0, 0.0, 0.0)));
    stage.card("green", 1.0);
    stage.card("wall", -1.0);
    stage.shot().expect(BLUE.lerp(RED, 0.5).lerp(GREEN, 0.5).lerp(RED, 0.5));
    stage.set(front, Transform::from_xyz(0.0, 0.0, -11.5));
    let shot = stage.shot();
    shot.expect(BLUE.lerp(RED, 0.75).lerp(GREEN, 0.5));
    assert_eq!(shot.picture.stats.draws, 3, "the two red cards are neighbours, and share a draw");
}

#[test]
fn passes_keep_their_order_where_blended_models_overlap() {
    let mut stage = Stage::new();
    stage.material("both", &[&glass("1 0 0"), &glass("0 1 0")]);
    let model = stage.model(card("both"));
    stage.spawn((model.clone(), Transform::from_xyz(0.0, 0.0, 1.0)));
    stage.spawn(model);
    let over = |below: Vec3| below.lerp(RED, 0.5).lerp(GREEN, 0.5);
    stage.shot().expect(over(over(BACKGROUND)));
}

#[test]
fn an_opaque_pass_after_a_blended_one_still_comes_after_it() {
    let mut stage = Stage::with_card();
    stage.material("card", &[&glass("1 0 0"), "diffuse 0 1 0"]);
    stage.shot().expect(GREEN);
    stage.material("card", &["lighting on fog_override true 1 0 0 0 1", "diffuse 0 0 1"]);
    stage.shot().expect(BLUE);
}

#[test]
fn an_ordinary_camera_gives_opaque_surfaces_the_same_colours_and_blends_in_linear_light() {
    let mut stage = Stage::with_card();
    let view = stage.view;
    stage.world().despawn(view);
    stage.spawn((Camera3d::default(), Transform::from_xyz(0.0, 0.0, 2.0)));
    stage.spawn(Light::directional(Color::srgb(0.5, 0.5, 0.5)));
    let shot = stage.pass("lighting on diffuse 0.9 0.5 0.1 0.3");
    shot.expect(vec3(0.45, 0.25, 0.05));
    assert!(
        shot.picture.pixels.chunks(4).all(|pixel| pixel[3] == 255),
        "an opaque pass leaves no hole"
    );

    let linear = |rgb: Vec3| color(rgb).to_linear().to_vec3();
    let mixed = LinearRgba::from_vec3(linear(BELOW.xyz()).lerp(linear(SOURCE.xyz()), SOURCE.w));
    blend(&mut stage, "scene_blend src_alpha one_minus_src_alpha")
        .expect(Srgba::from(mixed).to_vec3());
    blend(&mut stage, "scene_blend one one blend_equation absolute_difference")
        .expect((SOURCE - BELOW).xyz().abs());
}
