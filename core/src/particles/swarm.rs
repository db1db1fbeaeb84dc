//! The living particles of one emitter.
//!
//! Motion is integrated exactly, and the `n`th particle's dice depend on `n` alone. So a still
//! emitter shows the same at a time, whatever steps led there.

use alloc::vec::Vec;
use core::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec3A, Vec4};

use super::curve::Pieces;
use super::{Effect, MAX_PARTICLES, Shape};
use crate::float::{sin_cos, sqrt};

/// A square that faces the view.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Billboard {
    /// Of its middle, in the world.
    pub position: [f32; 3],
    /// Its side.
    pub size: f32,
    /// Radians, anticlockwise on the screen.
    pub rotation: f32,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
}

#[derive(Clone, Copy)]
struct Particle {
    position: Vec3,
    /// Of its life that has passed.
    share: f32,
    velocity: Vec3,
    life: f32,
    size: f32,
    rotation: f32,
    spin: f32,
}

/// What happens to a swarm in one step.
pub struct Step {
    /// Its length.
    pub seconds: f32,
    /// Where the emitter is at its end.
    pub transform: Affine3A,
    /// Whether the effect's rate applies.
    pub emitting: bool,
    /// Particles that are born at its start.
    pub burst: u32,
}

/// The particles, oldest first.
#[derive(Default)]
pub struct Swarm {
    particles: Vec<Particle>,
    /// Counts also those for which there was no room.
    born: u32,
    /// The part of a particle that the rate has yet to complete.
    owed: f32,
    /// Where the emitter was at the end of the last step.
    origin: Option<Vec3A>,
    color: Pieces<Vec4>,
    size: Pieces<f32>,
    velocity: Pieces<Vec3>,
    rotation: Pieces<f32>,
}

/// How particles move in a step, in the space in which they are kept.
struct Forces<'a> {
    gravity: Vec3,
    from_emitter: Affine3A,
    velocity: &'a Pieces<Vec3>,
    rotation: &'a Pieces<f32>,
}

impl Forces<'_> {
    /// Says whether it still lives.
    #[inline(always)]
    fn age(&self, particle: &mut Particle, seconds: f32) -> bool {
        let (from, to) = (particle.share, particle.share + seconds / particle.life);
        particle.share = to;
        particle.position += (particle.velocity + self.gravity * (seconds / 2.0)) * seconds;
        particle.velocity += self.gravity * seconds;
        particle.rotation += particle.spin * seconds;
        if let Some(area) = self.velocity.area(from, to) {
            particle.position += self.from_emitter.transform_vector3(area * particle.life);
        }
        if let Some(area) = self.rotation.area(from, to) {
            particle.rotation += area.to_radians() * particle.life;
        }
        to < 1.0
    }
}

impl Swarm {
    /// The number that live.
    pub fn count(&self) -> usize {
        self.particles.len()
    }

    /// Takes them all away.
    pub fn clear(&mut self) {
        self.particles.clear();
    }

    /// Ages the particles, and adds those that are born meanwhile.
    pub fn advance(&mut self, effect: &Effect, Step { seconds, transform, emitting, burst }: Step) {
        self.color.follow(&effect.color_over_life);
        self.size.follow(&effect.size_over_life);
        self.velocity.follow(&effect.velocity_over_life);
        self.rotation.follow(&effect.rotation_over_life);
        let (from_emitter, gravity) = match effect.local {
            true => (Affine3A::IDENTITY, transform.matrix3.inverse() * effect.gravity),
            false => (transform, effect.gravity),
        };
        let gravity = if gravity.is_finite() { gravity } else { Vec3::ZERO };
        let forces =
            Forces { gravity, from_emitter, velocity: &self.velocity, rotation: &self.rotation };
        if seconds > 0.0 {
            self.particles.retain_mut(|particle| forces.age(particle, seconds));
        }

        let came_from = self.origin.replace(transform.translation).filter(|_| !effect.local);
        let trail = Vec3::from(came_from.map_or(Vec3A::ZERO, |from| from - transform.translation));
        let (limit, nursery) =
            (effect.limit.min(MAX_PARTICLES), Nursery::new(effect, from_emitter));
        let mut bear = |serial: u32, age: f32, offset: Vec3| {
            let room = self.particles.len() < limit as usize;
            if room {
                let mut particle = nursery.particle(serial);
                particle.position += offset;
                if particle.life > 0.0 && forces.age(&mut particle, age) {
                    self.particles.push(particle);
                }
            }
            room
        };
        _ = (0..burst.min(limit)).all(|n| bear(self.born.wrapping_add(n), seconds, Vec3::ZERO));
        self.born = self.born.wrapping_add(burst);
        if !(emitting && effect.rate > 0.0 && effect.rate.is_finite() && seconds > 0.0) {
            return;
        }

        let due = f64::from(self.owed) + f64::from(effect.rate) * f64::from(seconds);
        let count = due as u64;
        self.owed = ((due - count as f64) as f32).min(1.0);
        // After a long step, most are long dead. Twice the limit are enough to reach it.
        let alive = (effect.life[0].max(effect.life[1]) * effect.rate) as u64;
        let latest = count.min(alive.saturating_add(1)).min(2 * u64::from(limit)) as u32;
        self.born = self.born.wrapping_add(count as u32);
        _ = (0..latest).rev().all(|later| {
            let age = (later as f32 + self.owed) / effect.rate;
            bear(self.born.wrapping_sub(later + 1), age, trail * (age / seconds))
        });
    }

    /// Replaces `out` with the particles as they are drawn, and gives a sphere that holds them.
    pub fn draw(&self, effect: &Effect, transform: &Affine3A, out: &mut Vec<Billboard>) -> Vec4 {
        let scale = if effect.local { largest_scale(transform) } else { 1.0 };
        let (mut min, mut max, mut largest) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY, 0.0_f32);
        out.clear();
        out.extend(self.particles.iter().map(|particle| {
            let own = Vec3A::from(particle.position);
            let position = if effect.local { transform.transform_point3a(own) } else { own };
            let size = particle.size * scale * self.size.at(particle.share).unwrap_or(1.0);
            let color = self.color.at(particle.share).unwrap_or(Vec4::ONE) * 255.0 + 0.5;
            (min, max) = (min.min(position), max.max(position));
            largest = if size.abs() > largest { size.abs() } else { largest };
            let color = color.to_array().map(|channel| channel as u8);
            Billboard { position: position.into(), size, rotation: particle.rotation, color }
        }));
        if out.is_empty() {
            return transform.translation.extend(0.0);
        }
        let radius =
            sqrt((max - min).length_squared()) / 2.0 + largest * core::f32::consts::FRAC_1_SQRT_2;
        ((min + max) / 2.0).extend(radius)
    }
}

fn largest_scale(transform: &Affine3A) -> f32 {
    let axes = [0, 1, 2].map(|axis| transform.matrix3.col(axis).length_squared());
    sqrt(Vec3::from(axes).max_element())
}

/// Makes new particles.
struct Nursery<'a> {
    effect: &'a Effect,
    from_emitter: Affine3A,
    scale: f32,
    /// The direction, and two that are square to it.
    axes: [Vec3; 3],
    /// Of the spread.
    cosine: f32,
}

impl<'a> Nursery<'a> {
    fn new(effect: &'a Effect, from_emitter: Affine3A) -> Self {
        let direction = effect.direction.normalize_or(Vec3::Y);
        let (across, along) = direction.any_orthonormal_pair();
        let cosine = sin_cos(effect.spread.clamp(0.0, 180.0).to_radians()).1;
        let scale = largest_scale(&from_emitter);
        Self { effect, from_emitter, scale, axes: [direction, across, along], cosine }
    }

    /// Any unit vector whose cosine to the direction is at least `least`, each as likely.
    fn within(&self, least: f32, dice: &mut Dice) -> Vec3 {
        let (cos, turn) = (dice.between([least, 1.0]), dice.roll() * TAU);
        let (sin, (y, x)) = (sqrt((1.0 - cos * cos).max(0.0)), sin_cos(turn));
        self.axes[0] * cos + (self.axes[1] * x + self.axes[2] * y) * sin
    }

    fn particle(&self, serial: u32) -> Particle {
        let (effect, dice) = (self.effect, &mut Dice::new(self.effect.seed, serial));
        let position = match effect.shape {
            Shape::Point => Vec3::ZERO,
            // The largest of three rolls is distributed as the cube root of one.
            Shape::Sphere(radius) => {
                self.within(-1.0, dice) * radius * dice.roll().max(dice.roll()).max(dice.roll())
            }
            Shape::Box(size) => (Vec3::new(dice.roll(), dice.roll(), dice.roll()) - 0.5) * size,
        };
        let velocity = self.within(self.cosine, dice) * dice.between(effect.speed);
        Particle {
            position: self.from_emitter.transform_point3(position),
            share: 0.0,
            velocity: self.from_emitter.transform_vector3(velocity),
            life: dice.between(effect.life),
            size: dice.between(effect.size) * self.scale,
            rotation: dice.between(effect.rotation).to_radians(),
            spin: dice.between(effect.spin).to_radians(),
        }
    }
}

/// A counter, put through the finaliser of MurmurHash3. It needs only 32-bit products, as on the PSP.
struct Dice(u32);

impl Dice {
    const GOLDEN: u32 = 0x9e37_79b9;

    fn new(seed: u32, serial: u32) -> Self {
        Self(Self::mix(Self::mix(seed.wrapping_add(Self::GOLDEN)).wrapping_add(serial)))
    }

    fn mix(bits: u32) -> u32 {
        let bits = (bits ^ bits >> 16).wrapping_mul(0x85eb_ca6b);
        let bits = (bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35);
        bits ^ bits >> 16
    }

    /// From 0 up to 1.
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(Self::GOLDEN);
        (Self::mix(self.0) >> 8) as f32 / (1 << 24) as f32
    }

    fn between(&mut self, [a, b]: [f32; 2]) -> f32 {
        a.min(b) + (b - a).abs() * self.roll()
    }
}
