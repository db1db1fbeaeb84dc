use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

/// One particle, which lives for 4 seconds.
fn one(stage: &mut Stage, change: impl FnOnce(&mut ParticleEffect)) -> Entity {
    let mut effect = ParticleEffect::new("spark");
    (effect.rate, effect.burst, effect.life, effect.speed) = (0.0, 1, [4.0; 2], [0.0; 2]);
    change(&mut effect);
    stage.material("spark", &[""]);
    stage.spawn(ParticleEmitter::new(effect))
}

fn square(center: Vec2, side: f32, degrees: f32, color: Vec3) -> impl Fn(Vec2) -> Option<Vec3> {
    move |at| {
        let gap = Vec2::from_angle(-degrees.to_radians()).rotate(at - center).abs().max_element()
            - side / 2.0;
        (gap.abs() > 0.02).then_some(if gap < 0.0 { color } else { BACKGROUND })
    }
}

#[test]
fn colour_size_velocity_and_rotation_follow_their_curves_and_can_be_switched_off() {
    let mut stage = Stage::with(UVec2::splat(65), default(), false);
    let emitter = one(&mut stage, |effect| {
        effect.color_over_life = LifeCurve::new([(1.0, Vec4::Z), (0.0, Vec4::X)]);
        effect.size_over_life = LifeCurve::new([(0.0, 0.4), (0.5, 1.2)]);
        effect.velocity_over_life =
            LifeCurve::new([(0.0, Vec3::ZERO), (0.25, vec3(0.6, -0.2, 0.0))]);
        effect.rotation_over_life = LifeCurve::new([(0.0, 20.0)]);
    });
    stage.shot().expect_all(square(Vec2::ZERO, 0.4, 0.0, RED));
    stage.pass_time(1.0).expect_all(square(vec2(0.3, -0.1), 0.8, 20.0, RED.lerp(BLUE, 0.25)));
    let effect =
        &mut stage.world().get_mut::<ParticleEmitter>(emitter).unwrap().into_inner().effect;
    (effect.color_over_life.enabled, effect.size_over_life.enabled) = (false, false);
    (effect.velocity_over_life.enabled, effect.rotation_over_life.enabled) = (false, false);
    stage.pass_time(1.0).expect_all(square(vec2(0.3, -0.1), 1.0, 20.0, Vec3::ONE));
    assert_eq!(stage.pass_time(2.1).expect(BACKGROUND).picture.stats.draws, 0);
}

#[test]
fn a_paused_emitter_stands_still_and_uploads_nothing() {
    let mut stage = Stage::new();
    let emitter = one(&mut stage, |effect| (effect.speed, effect.size) = ([0.5; 2], [0.5; 2]));
    stage.shot();
    stage.pass_time(1.0);
    stage.world().get_mut::<ParticleEmitter>(emitter).unwrap().paused = true;
    let shot = stage.pass_time(9.0);
    shot.expect_all(square(vec2(0.0, 0.5), 0.5, 0.0, Vec3::ONE));
    assert_eq!(shot.picture.stats.uploaded_bytes, 0);
}

#[test]
fn particles_face_any_view_and_follow_their_emitter_only_if_local() {
    for local in [false, true] {
        let mut stage = Stage::new();
        stage.set(stage.view, Transform::from_xyz(5.0, 0.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y));
        let emitter = one(&mut stage, |effect| (effect.local, effect.size) = (local, [0.5; 2]));
        stage.shot();
        // Far out of view, mirrored, where its particle is not.
        let away = if local { vec3(0.0, 0.5, 0.0) } else { vec3(0.0, 50.0, 0.0) };
        stage.set(emitter, Transform::from_translation(away).with_scale(vec3(-2.0, 2.0, 2.0)));
        let (center, side) = if local { (vec2(0.0, 0.5), 1.0) } else { (Vec2::ZERO, 0.5) };
        stage.shot().about(local).expect_all(square(center, side, 0.0, Vec3::ONE));
    }
}

#[test]
fn any_material_draws_them_with_its_passes_textures_and_lights_among_other_models() {
    let mut stage = Stage::new();
    stage.primaries();
    let emitter = one(&mut stage, |effect| {
        (effect.size, effect.color_over_life) =
            ([2.0; 2], LifeCurve::new([(0.0, vec4(1.0, 0.5, 0.0, 0.5))]));
    });
    stage.texture("t.tex", 1, &[[255; 4], [0, 0, 0, 255]]);
    let textured = "lighting on diffuse vertexcolour texture_unit { texture t.tex filtering point point none }";
    stage.material("spark", &[textured, "diffuse 0 1 0 scene_blend src_alpha one"]);
    stage.spawn((Light::point(color(Vec3::splat(0.8))), Transform::from_xyz(0.0, 0.0, 500.0)));
    stage.shape(half_card("blue", true), Transform::from_xyz(0.0, 0.0, 1.0));
    stage
        .shot()
        .expect_at(-0.5, -0.5, vec3(0.8, 0.65, 0.0))
        .expect_at(-0.5, 0.5, GREEN * 0.25)
        .expect_at(0.5, 0.0, BLUE);

    stage.world().get_mut::<ParticleEmitter>(emitter).unwrap().effect.material = "red".into();
    stage.shot().expect_at(-0.5, 0.0, RED);
    stage.set(emitter, Hidden);
    stage.shot().expect_at(-0.5, 0.0, BACKGROUND);
    stage.world().entity_mut(emitter).remove::<(Hidden, ParticleEmitter)>();
    stage.shot().expect_at(-0.5, 0.0, BACKGROUND);
    assert!(stage.world().get::<Children>(emitter).is_none());
}

#[test]
fn a_level_places_emitters_and_each_is_one_draw() {
    let mut stage = Stage::new();
    stage.write("own.material", "material spark { pass { } }");
    stage.write(
        "a.level",
        "materials { own.material }
        node { position -0.5 0 0
            particles { material spark rate 100 life 5 prewarm 2.005 speed 0 size 0.2 colour_over_life { step 0 1 0 0 } }
            particles { material spark burst 50 rate 0 speed 0.5 prewarm 1 life 2 size 0.2 paused true } }
        node { position 90 0 0 particles { material spark burst 7 } }",
    );
    stage.spawn(Level::new("a.level"));
    let shot = stage.shot();
    shot.expect_at(-0.5, 0.0, RED).expect_at(-0.5, 0.5, Vec3::ONE);
    assert_eq!((shot.picture.stats.draws, shot.picture.stats.particles), (2, 250));
    assert_eq!(stage.pass_time(1.0).expect_at(-0.5, 0.5, Vec3::ONE).picture.stats.particles, 350);
    assert_eq!(stage.problems(), [""; 0]);
}

#[test]
fn an_emitters_parameters_and_layers_apply_to_its_particles() {
    let mut stage = Stage::new();
    let emitter = one(&mut stage, |_| {});
    stage.program(
        "p",
        "struct Parameters { tint: vec4<f32> }
        fn fragment(in: Varyings) -> vec4<f32> { return parameters.tint; }",
    );
    stage.material("spark", &["gpu_program p"]);
    let layer = RenderLayers::layer(1);
    stage.set(emitter, (ProgramParameters::default().with("tint", Vec4::X), layer.clone()));
    stage.shot().expect(BACKGROUND);
    stage.set(stage.view, layer);
    stage.shot().expect(RED);
    stage.set(emitter, ProgramParameters::default().with("tint", Vec4::Y));
    stage.shot().expect(GREEN);
    stage.world().entity_mut(emitter).remove::<ProgramParameters>();
    stage.shot().expect(Vec3::ZERO);
}
