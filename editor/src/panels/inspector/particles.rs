//! A `particles` block.

use bevy::math::{Vec3, Vec4};
use bevy_egui::egui::{DragValue, Ui};
use chrysalis_core::level::Particles;
use chrysalis_core::particles::{Curve, MAX_PARTICLES, Shape};

use super::form::Form;
use super::widgets::{ANY, POSITIVE, color, numbers};
use crate::ui::Icon;

pub fn show(form: &mut Form, Particles { effect, paused, .. }: &mut Particles) {
    let mut material = Some(effect.material.clone());
    form.material("Material", &mut material, None, None);
    effect.material = material.unwrap_or_default();
    form.number("Rate", &mut effect.rate, POSITIVE);
    form.number("Burst", &mut effect.burst, 0..=MAX_PARTICLES);
    form.number("Limit", &mut effect.limit, 0..=MAX_PARTICLES);
    form.pair("Life", &mut effect.life, POSITIVE);
    let (sphere, cuboid) = match effect.shape {
        own @ Shape::Sphere(_) => (own, Shape::Box(Vec3::ONE)),
        own @ Shape::Box(_) => (Shape::Sphere(0.5), own),
        _ => (Shape::Sphere(0.5), Shape::Box(Vec3::ONE)),
    };
    form.choice(
        "Born in",
        &mut effect.shape,
        &[("A point", Shape::Point), ("A sphere", sphere), ("A box", cuboid)],
    );
    match &mut effect.shape {
        Shape::Sphere(radius) => form.number("Radius", radius, POSITIVE),
        Shape::Box(size) => form.vector("Box", size),
        _ => {}
    }
    form.direction("Direction", &mut effect.direction);
    form.number("Spread", &mut effect.spread, 0.0..=180.0);
    form.pair("Speed", &mut effect.speed, ANY);
    form.pair("Size", &mut effect.size, POSITIVE);
    form.pair("Rotation", &mut effect.rotation, ANY);
    form.pair("Spin", &mut effect.spin, ANY);
    form.vector("Gravity", &mut effect.gravity);
    form.switch("Local", &mut effect.local);
    form.number("Prewarm", &mut effect.prewarm, POSITIVE);
    form.number("Seed", &mut effect.seed, 0..=i32::MAX as u32);
    form.switch("Paused", paused);
    let scalar =
        |ui: &mut Ui, value: &mut f32| numbers(ui, std::slice::from_mut(value), ANY, false);
    curve(form, "Colour over Life", &mut effect.color_over_life, Vec4::ONE, |ui, value| {
        color(ui, value.as_mut())
    });
    curve(form, "Size over Life", &mut effect.size_over_life, 1.0, scalar);
    curve(form, "Velocity over Life", &mut effect.velocity_over_life, Vec3::ZERO, |ui, value| {
        numbers(ui, value.as_mut(), ANY, true)
    });
    curve(form, "Rotation over Life", &mut effect.rotation_over_life, 0.0, scalar);
}

fn curve<T: Copy>(
    form: &mut Form,
    title: &str,
    curve: &mut Curve<T>,
    usual: T,
    field: impl Fn(&mut Ui, &mut T),
) {
    let (mut steps, mut enabled) = (curve.steps().to_vec(), curve.enabled);
    if steps.is_empty() {
        steps.extend(
            form.button(title).then_some([(0.0, usual), (1.0, usual)]).into_iter().flatten(),
        );
    } else if !form.part(title, 0, |form| {
        form.switch("Enabled", &mut enabled);
        let shares = Vec::from_iter(steps.iter().map(|step| step.0));
        let (mut least, mut later) = (0.0, shares.into_iter().skip(1));
        steps.retain_mut(|(share, value)| {
            let (from, to) = (std::mem::replace(&mut least, *share), later.next().unwrap_or(1.0));
            let row = form.ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                let stays = !Icon::Cross.button(ui, false).clicked();
                let own = DragValue::new(share).range(0.0..=1.0).speed(0.005);
                let own = ui.add(own.update_while_editing(false));
                // The steps are sorted, so past a neighbour the drag would go on with that.
                if own.on_hover_text("The share of the life").dragged() {
                    *share = share.min(to).max(from);
                }
                field(ui, value);
                stays
            });
            row.inner
        });
        if form.button("Add a Step") {
            let widest =
                steps.windows(2).max_by(|a, b| (a[1].0 - a[0].0).total_cmp(&(b[1].0 - b[0].0)));
            steps.push(
                widest.map_or((1.0, usual), |pair| (pair[0].0.midpoint(pair[1].0), pair[0].1)),
            );
        }
    }) {
        (steps, enabled) = (Vec::new(), true);
    }
    *curve = Curve::new(steps);
    curve.enabled = enabled;
}
