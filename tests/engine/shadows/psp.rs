//! The projected shadow of the PSP look.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use super::{SHADE, in_square};
use crate::stage::*;

const ASPECT: f32 = 480.0 / 272.0;

/// An unlit white wall that receives.
fn screen() -> (Stage, Entity) {
    let mut stage = Stage::with(Look::PSP_SIZE, default(), false);
    stage.change_view(|view| view.look = Look::Psp);
    stage.shadows(|it| it.color = color(SHADE));
    stage.material("wall", &[""]);
    stage.material("solid", &[""]);
    let wall = stage.shape(card("wall"), Transform::from_scale(vec3(ASPECT, 1.0, 1.0)));
    stage.set(wall, ReceiveShadows);
    (stage, wall)
}

#[test]
fn the_first_light_throws_silhouettes_over_all_of_a_receiver_with_no_depth() {
    let (mut stage, _) = screen();
    let caster = stage.caster("solid", 0.5, vec3(0.1, -0.2, 1.0));
    let light = stage.sun(vec3(0.3, 0.2, -1.0));
    stage.sun(vec3(-0.6, 0.0, -1.0));
    let expect = |stage: &mut Stage, center: Vec2, side: f32| {
        let inside = |at: Vec2| in_square(at * vec2(ASPECT, 1.0), center, side, 0.03);
        stage.shot().expect_all(|at| Some(if inside(at)? { SHADE } else { Vec3::ONE }));
    };
    expect(&mut stage, vec2(0.4, 0.0), 0.5);
    assert_eq!(stage.shot().picture.stats.shadow_draws, 0, "it is kept");
    for kind in [Light::point(Color::WHITE), Light::spot(Color::WHITE, 1.2)] {
        stage.set(light, (kind, Transform::from_xyz(0.0, 0.0, 2.0)));
        expect(&mut stage, vec2(0.2, -0.4), 1.0);
    }
    stage.world().get_mut::<Transform>(caster).unwrap().translation.z = -2.0;
    expect(&mut stage, vec2(0.05, -0.1), 0.25);
}

#[test]
fn the_shadow_goes_over_every_pass_of_its_receiver_and_fades_in_fog() {
    let (mut stage, _) = screen();
    stage.caster("solid", 1.0, Vec3::Z);
    stage.sun(Vec3::NEG_Z);
    stage.material("wall", &["diffuse 0.5 0.5 0.5", "diffuse 0.5 0 0 scene_blend one one"]);
    stage.shot().expect(vec3(1.0, 0.5, 0.5) * SHADE);
    stage.material("wall", &["fog_override true 1 1 1 0 10"]);
    stage.shot().expect(SHADE.lerp(Vec3::ONE, 0.5));
}

#[test]
fn a_model_that_casts_and_receives_does_one_of_the_two() {
    let (mut stage, wall) = screen();
    stage.sun(vec3(0.5, 0.0, -1.0));
    let both = stage
        .shape(shapes::rectangle("solid", Vec2::splat(0.4)), Transform::from_xyz(0.0, 0.0, 1.0));
    stage.set(both, (CastShadows, ReceiveShadows));
    let beside = 0.5 / ASPECT;
    stage.shot().expect(Vec3::ONE).expect_at(beside, 0.0, SHADE);
    // With nothing that only receives, it takes moving to be a caster.
    stage.set(wall, CastShadows);
    stage.shot().expect(Vec3::ONE).expect_at(beside, 0.0, Vec3::ONE);
    stage.set(both, Transform::from_xyz(0.0, 0.01, 1.0));
    stage.shot().expect(Vec3::ONE).expect_at(beside, 0.0, SHADE);
}
