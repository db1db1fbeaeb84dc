use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

/// Expects red inside a rectangle and the background outside, away from its edge.
#[track_caller]
fn expect_rectangle(shot: &Shot, centre: Vec2, half: Vec2) {
    shot.expect_all(|at| {
        let outside = ((at - centre).abs() - half).max_element();
        (outside.abs() > 0.01).then_some(if outside < 0.0 { RED } else { BACKGROUND })
    });
}

#[test]
fn the_field_of_view_is_true_and_vertical() {
    let mut stage = Stage::with(uvec2(200, 100), default(), false);
    stage.card("card", 0.0);
    stage.change_view(|view| view.lens = Lens::Perspective { fov: 60_f32.to_radians() });
    let half = 1.0 / (5.0 * 30_f32.to_radians().tan());
    expect_rectangle(&stage.pass("diffuse 1 0 0"), Vec2::ZERO, vec2(half / 2.0, half));
}

#[test]
fn an_oblique_view_moves_the_frame_and_culls_by_it() {
    let mut stage = Stage::new();
    stage.shape(card("card"), Transform::from_xyz(10.0, 2.5, 0.0));
    stage.change_view(|view| view.lens = Lens::Perspective { fov: 90_f32.to_radians() });
    assert_eq!(stage.pass("diffuse 1 0 0").picture.stats.culled, 1);
    stage.change_view(|view| view.oblique = vec2(1.5, 0.25));
    expect_rectangle(&stage.shot(), vec2(10.0 / 5.0 - 1.5, 2.5 / 5.0 - 0.25), Vec2::splat(0.2));
    stage.change_view(|view| view.lens = Lens::Orthographic { height: 10.0 });
    expect_rectangle(&stage.shot(), vec2(0.5, 0.25), Vec2::splat(0.2));
}

#[test]
fn only_what_is_between_near_and_far_is_drawn() {
    let mut stage = Stage::with_card();
    stage.material("card", &["diffuse 1 0 0"]);
    for lens in [Lens::Perspective { fov: 1.0 }, Lens::Orthographic { height: 2.0 }] {
        for (near, far, expected) in
            [(4.9, 5.1, RED), (5.1, 6.0, BACKGROUND), (1.0, 4.9, BACKGROUND)]
        {
            stage.change_view(|view| (view.lens, view.near, view.far) = (lens, near, far));
            stage.shot().expect(expected);
        }
    }
}

#[test]
fn views_share_a_target_by_viewport_and_order() {
    for samples in [1, 4] {
        let mut stage = Stage::with(uvec2(64, 64), default(), false);
        stage.primaries();
        stage.shape(half_card("red", false), default());
        stage.shape(half_card("green", true), Transform::from_xyz(100.0, 0.0, 0.0));
        stage.change_view(|view| view.samples = samples);
        let mut inset = View::orthographic(2.0)
            .with_samples(samples)
            .with_viewport(Rect::new(0.25, 0.0, 0.75, 0.5), 1);
        inset.background = Background::Color(color(BLUE));
        let second = stage.spawn((inset, Transform::from_xyz(100.0, 0.0, 5.0)));
        let shot = stage.shot();
        shot.expect_at(-0.25, 0.5, BLUE)
            .expect_at(0.25, 0.5, GREEN)
            .expect_at(-0.25, -0.5, RED)
            .expect_at(0.75, 0.5, BACKGROUND);

        inset.background = Background::Keep;
        stage.set(second, inset);
        stage.shot().expect_at(-0.25, 0.5, RED).expect_at(0.25, 0.5, GREEN);
        inset.active = false;
        stage.set(second, inset);
        stage.shot().expect_at(0.25, 0.5, BACKGROUND);
    }
}

#[test]
fn a_view_with_no_pixels_or_no_sense_draws_nothing_and_breaks_nothing() {
    let mut stage = Stage::with_card();
    stage.material("card", &["diffuse 1 0 0"]);
    let sound = View::orthographic(2.0);
    for odd in [
        sound.with_viewport(Rect::new(0.5, 0.5, 0.5, 0.5), 0),
        sound.with_viewport(Rect::new(2.0, 2.0, 3.0, 3.0), 0),
        sound.with_viewport(Rect::new(0.0, 0.0, 0.03, 0.03), 0).with_look(Look::Psp),
        sound.with_range(1.0, 1.0),
        View::perspective(f32::NAN).with_samples(1000),
    ] {
        stage.set(stage.view, odd);
        stage.shot();
        stage.set(stage.view, sound);
        stage.shot().expect(RED);
    }
}

#[test]
fn render_layers_choose_what_a_view_sees() {
    let mut stage = Stage::new();
    stage.primaries();
    let front = stage.card("red", 1.0);
    stage.card("green", 0.0);
    stage.set(front, RenderLayers::layer(3));
    stage.shot().expect(GREEN);
    stage.set(stage.view, RenderLayers::from_layers(&[0, 3]));
    stage.shot().expect(RED);
}
