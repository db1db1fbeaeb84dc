//! Bursts of sparks, wherever something happens.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::Step;

pub const MATERIALS: [&str; 1] = ["characters/effects.material"];

/// Asks for a burst at a place.
#[derive(Message)]
pub struct Burst(pub Vec3);

#[derive(Component)]
struct Sparks;

pub fn plugin(app: &mut App) {
    let mut effect = ParticleEffect::new("spark");
    (effect.rate, effect.limit, effect.spread) = (0.0, 60, 180.0);
    (effect.life, effect.speed, effect.size) = ([0.35, 0.8], [1.2, 3.6], [0.12, 0.26]);
    effect.gravity = Vec3::NEG_Y * 3.0;
    effect.color_over_life = LifeCurve::new([(0.0, Vec4::ONE), (1.0, vec4(1.0, 0.4, 0.1, 0.0))]);
    effect.size_over_life = LifeCurve::new([(0.0, 1.0), (1.0, 0.3)]);
    app.add_message::<Burst>().add_systems(Update, burst.in_set(Step::Show));
    app.world_mut().spawn((Sparks, ParticleEmitter::new(effect).with_material_files(MATERIALS)));
}

fn burst(
    mut bursts: MessageReader<Burst>,
    mut sparks: Single<(&mut ParticleEmitter, &mut Transform), With<Sparks>>,
) {
    if let Some(&Burst(place)) = bursts.read().last() {
        sparks.0.burst(28);
        sparks.1.translation = place;
    }
}
