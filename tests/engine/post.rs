//! Render textures, passes over the picture, and bloom.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

const GREYSCALE: &str = include_str!("../../assets/programs/greyscale.wgsl");

fn grey(rgb: Vec3) -> Vec3 {
    Vec3::splat(rgb.dot(vec3(0.299, 0.587, 0.114)))
}

/// A view far to the right, which draws a card of the material `far` into its texture's top right.
fn watcher(stage: &mut Stage, texture: RenderTexture) -> Entity {
    stage.shape(card("far"), Transform::from_xyz(101.0, 1.0, 0.0));
    stage.spawn((texture, View::orthographic(2.0), Transform::from_xyz(100.0, 0.0, 5.0)))
}

#[test]
fn a_material_shows_what_a_view_draws_upright_and_in_the_same_frame() {
    let mut stage = Stage::with_card();
    stage.material("far", &["diffuse 1 0.5 0"]);
    stage.pass("texture_unit { render_texture mirror addressing clamp }").expect(Vec3::ZERO);
    assert_eq!(stage.problems(), ["material \"card\" missing-render-texture"]);
    let view = watcher(&mut stage, RenderTexture::new("mirror", uvec2(64, 64)));
    let quarter = |color| {
        move |at: Vec2| {
            (at.abs().min_element() > 0.05).then_some(if at.min_element() > 0.0 {
                color
            } else {
                BACKGROUND
            })
        }
    };
    stage.shot().expect_all(quarter(vec3(1.0, 0.5, 0.0)));
    stage.material("far", &["diffuse 0 1 0"]);
    stage.shot().expect_all(quarter(GREEN));

    stage.world().get_mut::<View>(view).unwrap().active = false;
    stage.material("far", &["diffuse 1 0 0"]);
    stage.shot().expect_all(quarter(GREEN));
    stage.world().despawn(view);
    stage.shot().expect_at(0.5, 0.5, Vec3::ZERO);
}

#[test]
fn a_float_texture_holds_what_is_above_one() {
    let mut stage = Stage::with_card();
    stage.material("far", &["", "scene_blend one one", "scene_blend one one"]);
    stage.material(
        "card",
        &["diffuse 0.25 0.25 0.25 texture_unit { render_texture t colour_op modulate }"],
    );
    let view = watcher(&mut stage, RenderTexture::new("t", uvec2(8, 8)));
    stage.shot().expect_at(0.5, 0.5, Vec3::splat(0.25));
    stage.set(view, RenderTexture::float("t", uvec2(8, 8)));
    stage.shot().expect_at(0.5, 0.5, Vec3::splat(0.75));
    stage.set(view, RenderTexture::new("t", uvec2(0, 1 << 30)));
    assert_eq!(stage.problems(), ["the render texture \"t\" over-limit"]);
}

#[test]
fn a_view_that_sees_its_own_texture_sees_the_frame_before() {
    let mut stage = Stage::with_card();
    stage.spawn((
        RenderTexture::new("t", uvec2(8, 8)),
        View::orthographic(2.0),
        Transform::from_xyz(0.0, 0.0, 5.0),
    ));
    let before =
        stage.pass("diffuse 0.1 0 0 texture_unit { render_texture t colour_op add }").at(0.0, 0.0);
    stage.shot().expect(before + RED * 0.1);
}

#[test]
fn passes_run_in_order_over_their_own_view_with_their_parameters() {
    let mut stage = Stage::new();
    stage.primaries();
    stage.write("greyscale.wgsl", GREYSCALE);
    let flip = "struct Parameters { tint: vec3<f32> }
        fn post(uv: vec2<f32>) -> vec4<f32> { return chrysalis::picture(vec2(uv.x, 1.0 - uv.y)) * vec4(parameters.tint, 1.0); }";
    stage.program("flip", flip);
    stage.shape(card("green"), Transform::from_xyz(0.0, 1.0, 0.0));
    stage.set(stage.view, PostProcess::new(["greyscale"]));
    stage.shot().expect_at(0.0, 0.5, grey(GREEN)).expect_at(0.0, -0.5, grey(BACKGROUND));

    let mut chain = PostProcess::new(["greyscale", "missing", "flip"]);
    chain.0[2].parameters.set("tint", vec3(1.0, 0.5, 0.0));
    chain.0[2].parameters.set("tone", 1.0);
    let right =
        View::orthographic(2.0).with_samples(1).with_viewport(Rect::new(0.5, 0.0, 1.0, 1.0), 1);
    stage.spawn((right, chain, Transform::from_xyz(0.0, 0.0, 5.0)));
    stage.shot().expect_at(0.5, -0.5, grey(GREEN) * vec3(1.0, 0.5, 0.0)).expect_at(
        -0.5,
        0.5,
        grey(GREEN),
    );
    assert_eq!(
        stage.problems(),
        ["missing.wgsl missing-file", "the post-processing pass \"flip\" unknown-parameter"]
    );
    let view = stage.view;
    stage.world().entity_mut(view).remove::<PostProcess>();
    stage.shot().expect_at(-0.5, 0.5, GREEN);
}

#[test]
fn a_plain_camera_is_post_processed_too() {
    let mut stage = Stage::with_card();
    stage.write("greyscale.wgsl", GREYSCALE);
    stage.change_view(|view| view.active = false);
    let plain = (Camera3d::default(), bevy::core_pipeline::tonemapping::Tonemapping::None);
    stage.spawn((
        plain,
        PostProcess::new(["greyscale"]),
        EmissiveBloom::default(),
        Transform::from_xyz(0.0, 0.0, 1.0),
    ));
    stage.pass("lighting on emissive 0.2 0.4 0").expect(grey(vec3(0.4, 0.8, 0.0)));
}

/// A small square of the material `card` on black, with bloom.
fn blooming() -> Stage {
    let mut stage = Stage::with(UVec2::splat(128), default(), false);
    stage.app.insert_resource(Environment::new(Color::WHITE, Color::BLACK));
    stage.shape(shapes::rectangle("card", Vec2::splat(0.25)), Transform::IDENTITY);
    stage.set(stage.view, EmissiveBloom::new(1.0, 0.12));
    stage
}

/// The light in a picture, in units of that square.
fn light_in(shot: &Shot) -> Vec3 {
    (0..128 * 128).map(|at| shot.pixel(at % 128, at / 128)).sum::<Vec3>() / 256.0
}

#[test]
fn only_emissive_colours_and_textures_bloom_and_all_their_light_is_spread() {
    let mut stage = blooming();
    stage.spawn(Light::directional(Color::srgb(50.0, 50.0, 50.0)).with_specular(Color::WHITE));
    stage.texture("t.tex", 1, &[[0, 102, 0, 255]]);
    stage.program("p", "fn emission(in: Varyings) -> vec3<f32> { return vec3(0.0, 0.0, 0.4); }");
    let dark = "lighting on ambient 0 0 0 diffuse 0 0 0";
    for (pass, own, glow) in [
        ("lighting on specular 1 1 1 5".into(), Vec3::ONE, Vec3::ZERO),
        ("".into(), Vec3::ONE, Vec3::ZERO),
        (format!("{dark} emissive 0.4 0 0"), RED * 0.4, RED * 0.4),
        (
            format!("{dark} emissive 0.4 0 0 texture_unit {{ texture t.tex colour_op add }}"),
            vec3(0.4, 0.4, 0.0),
            RED * 0.4,
        ),
        (
            format!("{dark} texture_unit {{ texture t.tex colour_op add emissive_texture on }}"),
            GREEN * 0.4,
            GREEN * 0.4,
        ),
        ("diffuse 0.4 0.4 0 emissive 0 0.5 0".into(), vec3(0.4, 0.4, 0.0), GREEN * 0.2),
        (format!("{dark} gpu_program p"), Vec3::ZERO, BLUE * 0.4),
    ] {
        let shot = stage.pass(&pass);
        let (sum, beside) = (light_in(&shot), shot.at(0.16, 0.0));
        assert!(sum.abs_diff_eq(own + glow, 0.03), "{sum} from {pass}");
        assert_eq!(beside.cmpgt(Vec3::ZERO), glow.cmpgt(Vec3::ZERO), "{beside} from {pass}");
        assert!(near(beside, shot.at(-0.16, 0.0)) && near(beside, shot.at(0.0, 0.16)), "{pass}");
    }
}

#[test]
fn what_hides_an_emissive_surface_hides_its_bloom() {
    for samples in [1, 4] {
        let mut stage = blooming();
        stage.change_view(|view| view.samples = samples);
        stage.material("card", &["lighting on ambient 0 0 0 emissive 0.4 0 0"]);
        stage.card("cover", 1.0);
        for (cover, left) in [
            ("diffuse 0 0 0", 0.0),
            ("diffuse 0 0 0 0.5 scene_blend src_alpha one_minus_src_alpha depth_write off", 0.4),
        ] {
            stage.material("cover", &[cover]);
            let sum = light_in(&stage.shot());
            assert!(sum.abs_diff_eq(RED * left, 0.03), "{sum} behind {cover}");
        }
    }
}
