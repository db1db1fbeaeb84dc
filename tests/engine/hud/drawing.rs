//! The HUD through wgpu.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use super::square_font;
use crate::stage::*;

/// With 272 units from top to bottom, and as many across.
fn stage() -> Stage {
    let mut stage = Stage::new();
    stage.app.insert_resource(HudScale(360.0 / 272.0));
    stage
}

fn veil(rgb: Vec3, alpha: f32) -> HudImage {
    HudImage::solid(color(rgb).with_alpha(alpha)).filling()
}

#[test]
fn it_is_blended_once_on_encoded_values_over_whatever_the_cameras_leave() {
    let mut stage = stage();
    let veils = [stage.spawn(veil(RED, 0.5)), stage.spawn(veil(Vec3::ONE, 0.25))];
    let over = |under: Vec3| under.lerp(RED, 0.5).lerp(Vec3::ONE, 0.25);
    stage.shot().expect_all(|_| Some(over(BACKGROUND)));

    let mut second =
        View::default().with_samples(1).with_viewport(Rect::new(0.0, 0.0, 1.0, 1.0), 1);
    second.background = Background::Keep;
    let second = stage.spawn(second);
    stage.shot().about("two views").expect_all(|_| Some(over(BACKGROUND)));

    stage.change_view(|view| view.viewport = Rect::new(0.0, 0.0, 0.3, 1.0));
    let mut right = View::default().with_viewport(Rect::new(0.7, 0.0, 1.0, 1.0), 1);
    right.background = Background::Color(color(GREEN));
    stage.set(second, right);
    let split = stage.shot();
    split.expect_at(-0.8, 0.0, over(BACKGROUND)).expect(over(Vec3::ZERO)).expect_at(
        0.8,
        0.0,
        over(GREEN),
    );

    for view in [stage.view, second] {
        stage.world().despawn(view);
    }
    stage.shot().about("no view").expect_all(|_| Some(over(Vec3::ZERO)));

    stage.write("grey.wgsl", include_str!("../../../assets/programs/greyscale.wgsl"));
    stage.spawn((View::default(), PostProcess::new(["grey"])));
    let grey = Vec3::splat(BACKGROUND.dot(vec3(0.299, 0.587, 0.114)));
    stage.shot().about("after post-processing").expect(over(grey));
    assert_eq!(stage.world().query::<&Camera>().iter(stage.world()).count(), 1);
    assert_eq!(stage.shot().picture.stats.uploaded_bytes, 0);
    stage.set(veils[0], Hidden);
    stage.set(veils[1], Visibility::Hidden);
    stage.shot().expect(grey);
}

#[test]
fn an_image_is_upright_tinted_and_cut_to_its_region_also_in_the_psp_look() {
    let mut stage = stage();
    let quarters = [[0, 0, 255, 255], [255, 255, 255, 0], [255, 0, 0, 255], [0, 255, 0, 255]];
    let texels: Vec<_> = (0..256).map(|at| quarters[at / 128 * 2 + at % 16 / 8]).collect();
    stage.texture("quarters.tex", 16, &texels);
    let image = HudImage::new("quarters.tex");
    let entity = stage.spawn(image.clone().filling().colored(color(vec3(1.0, 0.5, 1.0))));
    let shot = stage.shot();
    shot.expect_at(-0.5, 0.5, RED).expect_at(0.5, 0.5, GREEN * 0.5);
    shot.expect_at(-0.5, -0.5, BLUE).expect_at(0.5, -0.5, BACKGROUND);
    let part = image.region(Rect::new(0.0, 0.5, 0.5, 1.0)).sized(136.0, 136.0);
    stage.set(entity, (part, HudPlace::TOP_RIGHT));
    stage
        .shot()
        .expect_at(0.5, 0.5, BLUE)
        .expect_at(-0.5, 0.5, BACKGROUND)
        .expect_at(0.5, -0.5, BACKGROUND);

    // The look leaves bars above and below.
    stage.change_view(|view| view.look = Look::Psp);
    stage.shot().expect_at(0.7, 0.3, BLUE).expect_at(0.7, 0.8, Vec3::ZERO).expect(BACKGROUND);

    stage.set(entity, HudImage::new("gone.tex").filling());
    stage.shot().expect(MAGENTA);
    assert_eq!(stage.problems(), ["gone.tex missing-file"]);
}

#[test]
fn a_font_file_is_drawn_and_the_built_in_font_stands_in_for_a_bad_one() {
    let mut stage = stage();
    let whole = square_font::bytes();
    stage.write("square.ttf", &whole);
    stage.write("cut.ttf", &whole[..200]);
    stage.write("headless.otf", [&whole[..44], b"gone", &whole[48..]].concat());
    // An em of 16 pixels.
    let text = HudText::new("A").sized(16.0 * 272.0 / SIDE as f32).colored(color(RED));
    let entity = stage.spawn(text.clone());
    let built_in = stage.shot();
    assert!(built_in.count(|pixel| near(pixel, RED)) > 20);

    stage.set(entity, text.clone().with_font("square.ttf").shadowed());
    let shot = stage.shot();
    for (x, y) in (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)) {
        let expected = match (x, y) {
            (0..8, 8..16) => RED,
            (1..9, 9..17) => BACKGROUND * 0.25,
            _ => BACKGROUND,
        };
        assert!(near(shot.pixel(x, y), expected), "at {x}, {y}: {}", shot.pixel(x, y));
    }
    for path in ["gone.ttf", "cut.ttf", "headless.otf"] {
        for _ in 0..2 {
            stage.set(entity, text.clone().with_font(path));
            assert!(stage.shot().picture.pixels == built_in.picture.pixels, "{path}");
        }
    }
    assert_eq!(
        stage.problems(),
        ["cut.ttf cut-short", "gone.ttf missing-file", "headless.otf bad-font"]
    );
}
