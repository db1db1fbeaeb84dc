//! 100,000 living particles, beside as many Bevy entities.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::compare;
use crate::frames::{Contender, race};
use crate::props::{bevy_view, our_view, pbr, random};

const EMITTERS: usize = 20;
const EACH: usize = 5000;
const LIFE: f32 = 2.0;
const SPEED: f32 = 6.0;
const SPREAD: f32 = 25.0;
const GRAVITY: Vec3 = vec3(0.0, -5.0, 0.0);
/// At birth, and at death.
const SIZES: [f32; 2] = [0.08, 0.03];
/// In degrees a second.
const SPIN: f32 = 180.0;
const TINT: Vec4 = vec4(0.8, 0.5, 0.2, 0.5);

fn camera() -> Transform {
    Transform::from_xyz(0.0, 12.0, 24.0).looking_at(Vec3::ZERO, Vec3::Y)
}

fn fountain(index: usize) -> Vec3 {
    vec3((index % 5) as f32 - 2.0, 0.0, (index / 5) as f32 - 1.5) * 6.0
}

fn ours(app: &mut App, blended: bool) {
    let world = app.add_plugins(ChrysalisPlugins).world_mut();
    let pass = match blended {
        true => {
            let mut pass = Pass::unlit().with_blend(BlendFactor::SrcAlpha, BlendFactor::One);
            pass.depth_write = false;
            pass
        }
        false => Pass::unlit(),
    };
    world.resource_mut::<Materials>().insert(ModelMaterial::new("spark", [pass]));
    world.insert_resource(Environment::new(Color::BLACK, Color::BLACK));
    world.spawn((our_view(1, 100.0), camera()));
    let mut effect = ParticleEffect::new("spark");
    (effect.rate, effect.limit) = (EACH as f32 / LIFE, 2 * EACH as u32);
    (effect.life, effect.prewarm, effect.spin) = ([LIFE; 2], LIFE, [SPIN; 2]);
    (effect.speed, effect.spread, effect.gravity) = ([SPEED; 2], SPREAD, GRAVITY);
    effect.size_over_life = LifeCurve::new([(0.0, SIZES[0]), (1.0, SIZES[1])]);
    effect.color_over_life = LifeCurve::new([(0.0, Vec4::ONE), (0.3, TINT), (1.0, TINT / 2.0)]);
    for index in 0..EMITTERS {
        effect.seed = index as u32;
        let place = Transform::from_translation(fountain(index));
        world.spawn((ParticleEmitter::new(effect.clone()), place));
    }
}

#[derive(Component)]
struct Spark {
    origin: Vec3,
    velocity: Vec3,
    age: f32,
}

/// As cheap as entities can be: they share one colour, and start again in place of being replaced.
fn bevy(app: &mut App, blended: bool) {
    let world = app.add_plugins(pbr()).world_mut();
    world.insert_resource(ClearColor(Color::BLACK));
    world.spawn((bevy_view(1, 100.0), camera()));
    let mesh = Mesh3d(world.add_asset(Rectangle::new(1.0, 1.0)));
    let material = MeshMaterial3d(world.add_asset::<StandardMaterial>(StandardMaterial {
        base_color: Srgba::from_vec4(TINT).into(),
        alpha_mode: if blended { AlphaMode::Add } else { AlphaMode::Opaque },
        unlit: true,
        ..default()
    }));
    world.spawn_batch((0..EMITTERS * EACH).map(move |index| {
        let up = SPREAD.to_radians().cos().lerp(1.0, random(index, 1));
        let aside = Vec2::from_angle(random(index, 2) * TAU) * (1.0 - up * up).sqrt();
        let (origin, velocity) = (fountain(index / EACH), aside.extend(up).xzy() * SPEED);
        (mesh.clone(), material.clone(), Spark { origin, velocity, age: random(index, 3) * LIFE })
    }));
    app.add_systems(Update, |mut sparks: Query<(&mut Spark, &mut Transform)>, time: Res<Time>| {
        let facing = camera().rotation;
        sparks.par_iter_mut().for_each(|(mut spark, mut transform)| {
            spark.age = (spark.age + time.delta_secs()) % LIFE;
            let Spark { origin, velocity, age } = *spark;
            *transform = Transform {
                translation: origin + (velocity + GRAVITY * (age / 2.0)) * age,
                rotation: facing * Quat::from_rotation_z((SPIN * age).to_radians()),
                scale: Vec3::splat(SIZES[0].lerp(SIZES[1], age / LIFE)),
            };
        });
    });
}

pub fn run() {
    // Bevy sorts blended entities by depth, and we do not sort particles.
    for (suffix, blended) in [("", false), ("-blended", true)] {
        let mut ours = Contender::new(|app| ours(app, blended));
        let mut bevy = Contender::new(|app| bevy(app, blended));
        let pictures = [("ours", &mut ours), ("bevy", &mut bevy)]
            .map(|(name, side)| side.moving_picture(&format!("particles{suffix}-{name}")));
        // The dice differ, so only the amount can be the same.
        let [own, other] = pictures
            .each_ref()
            .map(|picture| picture.pixels.chunks(4).filter(|pixel| pixel[..3] != [0; 3]).count());
        assert!(own.abs_diff(other) < own / 20, "{own} pixels are drawn, against {other}");
        let stats = pictures[0].stats;
        assert!(stats.particles.abs_diff((EMITTERS * EACH) as u64) <= EMITTERS as u64, "{stats:?}");
        assert_eq!(stats.draws, EMITTERS as u64);
        eprintln!("on {}: {stats:?}", ours.device_name());

        let [ours, bevy] = race([&mut ours, &mut bevy], 4);
        compare(&format!("particles/cpu{suffix}"), ours.cpu, "Bevy entities", bevy.cpu);
        compare(&format!("particles/frame{suffix}"), ours.frame, "Bevy entities", bevy.frame);
    }
}
