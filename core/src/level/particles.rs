//! Reads and writes a node's `particles` block.

use alloc::format;
use alloc::vec::Vec;

use glam::Vec3;

use super::direction::direction;
use super::write::switch;
use super::{color, words};
use crate::particles::{Curve, Effect, MAX_PARTICLES, Shape};
use crate::text::{Reader, ReferenceKind, Writer};

/// The most steps in a curve. Each particle reads them all.
const MAX_STEPS: usize = 64;

/// An emitter at a node.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Particles {
    /// What it emits.
    pub effect: Effect,
    /// Whether its time stands still. Off by default.
    pub paused: bool,
}

pub fn read(reader: &mut Reader) -> Particles {
    let (at, mut own, mut material_at) = (reader.keyword_span(), Particles::default(), None);
    while let Some(keyword) = reader.next_keyword(&words::PARTICLES) {
        setting(reader, keyword, &mut own);
        if keyword == "material" {
            material_at = Some(reader.last());
        }
    }
    match material_at {
        Some(at) => reader.refer(ReferenceKind::Material, &own.effect.material, at, None),
        None => reader.error(
            "missing-field",
            at,
            "these particles have no material",
            "add `material NAME`",
        ),
    }
    own
}

fn setting(reader: &mut Reader, keyword: &str, own: &mut Particles) -> Option<()> {
    let effect = &mut own.effect;
    match keyword {
        "material" => effect.material = reader.name()?,
        "rate" => effect.rate = not_negative(reader, "particles a second")?,
        "burst" => effect.burst = count(reader)?,
        "limit" => effect.limit = count(reader)?,
        "life" => {
            effect.life = range(reader, "seconds")?;
            reader.require(effect.life[0] >= 0.0 && effect.life[1] > 0.0, "seconds above 0");
        }
        "sphere" => effect.shape = Shape::Sphere(not_negative(reader, "a radius")?),
        "box" => effect.shape = Shape::Box(reader.vector()?),
        "direction" => effect.direction = direction(reader)?,
        "spread" => {
            effect.spread = reader.real("degrees")?;
            reader.require((0.0..=180.0).contains(&effect.spread), "degrees from 0 to 180");
        }
        "speed" => effect.speed = range(reader, "a speed")?,
        "size" => effect.size = range(reader, "a length")?,
        "rotation" => effect.rotation = range(reader, "degrees")?,
        "spin" => effect.spin = range(reader, "degrees a second")?,
        "gravity" => effect.gravity = reader.vector()?,
        "local" => reader.switch(&mut effect.local),
        "prewarm" => effect.prewarm = not_negative(reader, "seconds")?,
        "seed" => effect.seed = reader.integer(0)? as u32,
        "paused" => reader.switch(&mut own.paused),
        "colour_over_life" => {
            effect.color_over_life = curve(reader, |reader| {
                let numbers = reader.numbers(&[1, 4, 5], "a share of the life, and a colour")?;
                let color = match numbers.len() {
                    1 => color::read(reader),
                    count => reader.color_in(&numbers, 1..count),
                };
                Some((numbers[0], color?))
            })?;
        }
        "size_over_life" => effect.size_over_life = curve(reader, |it| scalar(it, "a factor"))?,
        "rotation_over_life" => {
            effect.rotation_over_life = curve(reader, |it| scalar(it, "degrees a second"))?;
        }
        "velocity_over_life" => {
            effect.velocity_over_life = curve(reader, |reader| {
                let [share, x, y, z] = reader.array("a share of the life, and x y z")?;
                Some((share, Vec3::new(x, y, z)))
            })?;
        }
        _ => {}
    }
    Some(())
}

fn not_negative(reader: &mut Reader, shape: &str) -> Option<f32> {
    let value = reader.real(shape)?;
    reader.require(value >= 0.0, &format!("{shape}, 0 or more")).then_some(value)
}

fn count(reader: &mut Reader) -> Option<u32> {
    let count = reader.integer(0)? as u32;
    reader.require(count <= MAX_PARTICLES, &format!("at most {MAX_PARTICLES}")).then_some(count)
}

fn range(reader: &mut Reader, shape: &str) -> Option<[f32; 2]> {
    let numbers = reader.numbers(&[1, 2], &format!("{shape}, or the two ends of a range"))?;
    let (a, b) = (numbers[0], numbers[numbers.len() - 1]);
    Some(if b < a { [b, a] } else { [a, b] })
}

fn scalar(reader: &mut Reader, shape: &str) -> Option<(f32, f32)> {
    reader.array(&format!("a share of the life, and {shape}")).map(|[share, value]| (share, value))
}

fn curve<T>(
    reader: &mut Reader,
    step: impl Fn(&mut Reader) -> Option<(f32, T)>,
) -> Option<Curve<T>> {
    reader.block(|reader| {
        let (mut steps, mut enabled) = (Vec::new(), true);
        while let Some(keyword) = reader.next_keyword(&words::CURVE) {
            if keyword == "enable" {
                reader.switch(&mut enabled);
            } else if let Some((share, value)) = step(reader) {
                reader.require(
                    (0.0..=1.0).contains(&share),
                    "first a share of the life, from 0 to 1",
                );
                reader.within_limit(steps.len() + 1, MAX_STEPS, "steps in a curve");
                steps.push((share, value));
            }
        }
        let mut curve = Curve::new(steps);
        curve.enabled = enabled;
        curve
    })
}

pub fn write(out: &mut Writer, Particles { effect, paused }: &Particles) {
    let default = Effect::default();
    out.line("material").name(&effect.material);
    out.changed("rate", [effect.rate], [default.rate]);
    for (keyword, value, default) in [
        ("burst", effect.burst, default.burst),
        ("limit", effect.limit, default.limit),
        ("seed", effect.seed, default.seed),
    ] {
        if value != default {
            out.line(keyword).word(value);
        }
    }
    out.changed("life", effect.life, default.life);
    match effect.shape {
        Shape::Point => {}
        Shape::Sphere(radius) => _ = out.line("sphere").reals([radius]),
        Shape::Box(size) => _ = out.line("box").reals(size.to_array()),
    }
    out.changed("direction", effect.direction, default.direction);
    out.changed("spread", [effect.spread], [default.spread]);
    out.changed("speed", effect.speed, default.speed);
    out.changed("size", effect.size, default.size);
    out.changed("rotation", effect.rotation, default.rotation);
    out.changed("spin", effect.spin, default.spin);
    out.changed("gravity", effect.gravity, default.gravity);
    switch(out, "local", effect.local, default.local);
    out.changed("prewarm", [effect.prewarm], [default.prewarm]);
    switch(out, "paused", *paused, false);
    write_curve(out, "colour_over_life", &effect.color_over_life, |color| color.to_array());
    write_curve(out, "size_over_life", &effect.size_over_life, |&size| [size]);
    write_curve(out, "velocity_over_life", &effect.velocity_over_life, Vec3::to_array);
    write_curve(out, "rotation_over_life", &effect.rotation_over_life, |&spin| [spin]);
}

fn write_curve<T, const N: usize>(
    out: &mut Writer,
    keyword: &str,
    curve: &Curve<T>,
    numbers: impl Fn(&T) -> [f32; N],
) {
    if !curve.enabled || !curve.steps().is_empty() {
        out.line(keyword).block(|out| {
            switch(out, "enable", curve.enabled, true);
            for (share, value) in curve.steps() {
                out.line("step").reals([*share]).reals(numbers(value));
            }
        });
    }
}
