use chrysalis_core::material::{Address, BlendFactor, ColorMode, MaterialFile, Pass};
use chrysalis_core::psp::{Step, reduce, split};
use glam::{Vec2, Vec3, Vec4};

fn pass(settings: &str) -> Pass {
    let file = MaterialFile::read(format!("material a {{ pass {{ {settings} }} }}").as_bytes());
    file.into_result().unwrap().materials.remove(0).passes.remove(0)
}

/// One pixel, by the formulas of the manual, with no lights and with fog at 0.4.
fn draw(pass: &Pass, below: Vec3) -> Vec3 {
    let mut color = match pass.lighting {
        true => pass.emissive.truncate().extend(pass.diffuse.w),
        false => pass.resolved_diffuse(),
    };
    for unit in &pass.texture_units {
        let texel = match unit.texture.as_str() {
            "a" => Vec4::new(0.9, 0.5, 0.2, 0.7),
            "b" => Vec4::new(0.3, 0.8, 0.6, 0.4),
            _ => Vec4::new(0.6, 0.1, 0.95, 0.2),
        };
        let (op, own, its) = (unit.resolved_op(), color.truncate(), texel.truncate());
        let rgb = match op.mode {
            ColorMode::Modulate => own * its,
            ColorMode::Add => (own + its).min(Vec3::ONE),
            ColorMode::AlphaBlend => own * (1.0 - its),
            ColorMode::Decal if op.alpha => own.lerp(its, texel.w),
            _ => its,
        };
        color = rgb.extend(match op.mode {
            _ if !op.alpha => color.w,
            ColorMode::Decal => color.w,
            ColorMode::Replace => texel.w,
            _ => texel.w * color.w,
        });
    }
    let rgb = pass.fog.map_or(color.truncate(), |fog| fog.color.lerp(color.truncate(), 0.4));
    let Some(blend) = pass.blend.map(|blend| blend.resolved()) else { return rgb };
    let factor = |factor| match factor {
        BlendFactor::One => Vec3::ONE,
        BlendFactor::Zero => Vec3::ZERO,
        BlendFactor::SrcColor => rgb,
        BlendFactor::OneMinusSrcColor => 1.0 - rgb,
        BlendFactor::DestColor => below,
        BlendFactor::SrcAlpha => Vec3::splat(color.w),
        BlendFactor::OneMinusSrcAlpha => Vec3::splat(1.0 - color.w),
        other => panic!("{other:?} is not in these tests"),
    };
    (rgb * factor(blend.source) + below * factor(blend.destination)).min(Vec3::ONE)
}

#[test]
fn the_steps_of_a_split_give_the_colour_of_the_whole_pass() {
    let ops = [
        "replace alpha",
        "modulate alpha",
        "add colour",
        "alpha_blend alpha",
        "decal alpha",
        "decal colour",
    ];
    let fog = "fog_override true 0.2 0.7 0.4 1 9";
    let settings = [
        "",
        fog,
        "scene_blend one one depth_write off",
        "scene_blend dest_colour zero depth_write off",
        "scene_blend src_alpha one",
    ];
    let mut whole = 0;
    for (setting, second, third) in
        settings.iter().flat_map(|a| ops.iter().flat_map(move |b| ops.map(|c| (a, b, c))))
    {
        let written = pass(&format!(
            "diffuse 0.8 0.9 0.7 0.6 {setting} texture_unit {{ texture a colour_op modulate alpha }}
            texture_unit {{ texture b colour_op {second} }} texture_unit {{ texture c colour_op {third} }}"
        ));
        let below = Vec3::new(0.1, 0.3, 0.5);
        let stepwise = split(&written).fold(below, |below, Step { mut pass, unit, .. }| {
            pass.texture_units.extend(unit.map(|(index, mut unit)| {
                unit.texture.clone_from(&written.texture_units[index].texture);
                unit
            }));
            draw(&pass, below)
        });
        assert!(
            stepwise.abs_diff_eq(draw(&reduce(&written), below), 1e-6),
            "{setting}, {second}, {third}"
        );
        whole += usize::from(reduce(&written) == written);
    }
    // All 36 of each opaque setting; and one sum and one product.
    assert_eq!(whole, 74);
}

#[test]
fn a_mirrored_axis_repeats_a_texture_of_twice_the_size() {
    let reduced =
        reduce(&pass("texture_unit { texture a addressing mirror border scale 4 4 scroll 1 1 }"));
    let unit = &reduced.texture_units[0];
    assert_eq!(unit.address, [Address::Repeat, Address::Clamp]);
    assert_eq!([unit.scale, unit.scroll], [Vec2::new(2.0, 4.0), Vec2::new(0.5, 1.0)]);
}

#[test]
fn a_sky_is_not_combined_with_a_flat_texture() {
    let (sky, flat) =
        ("texture_unit { cubic_texture a env_map sky }", "texture_unit { texture b }");
    let drawn = |first, second| split(&pass(&format!("{first} {second}"))).count();
    assert_eq!([drawn(sky, flat), drawn(flat, sky), drawn(sky, sky)], [1, 1, 2]);
}
