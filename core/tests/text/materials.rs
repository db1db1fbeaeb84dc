//! What the words of a `.material` file mean.

use chrysalis_core::material::BlendFactor::*;
use chrysalis_core::material::*;
use chrysalis_core::text::ReferenceKind;
use glam::{Vec2, Vec3, Vec4};

use crate::reading::{clean, codes, in_pass, materials, pass, position, unit};
use crate::samples::MATERIAL;

#[test]
fn every_keyword_sets_its_field() {
    let mut tiles = TextureUnit::new("art/tiles.tex");
    tiles.color_op = Some(ColorOp { mode: ColorMode::Modulate, alpha: false });
    (tiles.min_filter, tiles.mag_filter) = (Filter::Point, Filter::Point);
    tiles.mip_filter = Filter::None;
    tiles.address = [Address::Clamp, Address::Mirror];
    (tiles.scroll, tiles.scale) = (Vec2::new(-0.5, 0.25), Vec2::new(2.0, 3.0));
    let mut first = Pass::lit().with_diffuse([1.0, 0.5, 0.25, 1.0]).with_unit(tiles);
    first.tracking.ambient = true;
    first.emissive = Vec4::new(0.0, 0.125, 0.0, 1.0);
    (first.specular, first.shininess) = (Vec4::ONE, 24.0);
    first.fog = Some(Fog { color: Vec3::splat(0.5), start: 10.0, end: 50.0 });
    first.alpha_test = AlphaTest { compare: Compare::Greater, reference: 0.5 };
    (first.alpha_to_coverage, first.cull) = (true, Cull::None);

    let mut sky = TextureUnit::cubic("sky.tex");
    sky.mapping = Mapping::Reflection;
    let mut second = Pass::unlit().with_blend(DestColor, Fix(Vec3::new(0.5, 0.5, 1.0)));
    second.blend_equation = BlendEquation::Subtract;
    (second.depth_check, second.depth_write) = (false, false);
    second.gpu_program = Some("shine".into());

    let meant = Material::new("café", [first, second.with_unit(sky)]);
    assert_eq!(clean(materials(MATERIAL)).materials, [meant]);
}

#[test]
fn an_empty_pass_is_white_unlit_and_opaque() {
    let pass = clean(pass(""));
    assert_eq!((pass.ambient, pass.diffuse), (Vec4::ONE, Vec4::ONE));
    assert_eq!((pass.emissive, pass.specular, pass.shininess), (Vec4::ZERO, Vec4::ZERO, 0.0));
    assert_eq!((pass.lighting, pass.blend, pass.cull), (false, None, Cull::Clockwise));
    assert!(pass.depth_check && pass.depth_write);
    assert_eq!(pass.alpha_test.resolved(), (Compare::Always, 0));
}

#[test]
fn a_colour_without_alpha_is_opaque() {
    assert_eq!(clean(pass("emissive 1 0 0")).emissive, Vec4::new(1.0, 0.0, 0.0, 1.0));
    let shiny = clean(pass("specular 1 0 0 8"));
    assert_eq!((shiny.specular, shiny.shininess), (Vec4::new(1.0, 0.0, 0.0, 1.0), 8.0));
}

#[test]
fn the_last_setting_wins_but_tracking_stays_on() {
    let pass = clean(pass(
        "diffuse vertexcolour diffuse 0 0 0 fog_override on 1 1 1 0 9 fog_override off 1 1 1 0 9",
    ));
    assert_eq!((pass.tracking.diffuse, pass.diffuse, pass.fog), (true, Vec4::W, None));
}

#[test]
fn tracked_specular_may_leave_out_its_shininess() {
    assert!(clean(pass("specular vertexcolour lighting on")).lighting);
    assert_eq!(clean(pass("specular vertexcolour 8")).shininess, 8.0);
}

#[test]
fn two_fixed_factors_take_their_colours_in_order() {
    let blend = clean(pass("scene_blend fix fix 1 0 0 0 1 0")).blend;
    assert_eq!(blend, Some(Blend { source: Fix(Vec3::X), destination: Fix(Vec3::Y) }));
}

#[test]
fn one_addressing_word_is_for_both_axes() {
    assert_eq!(clean(unit("addressing border scale 2 2")).address, [Address::Border; 2]);
}

#[test]
fn unknown_words_and_blocks_have_no_effect() {
    let parsed = pass("glow 1 0 red \"lighting\" depth_write off\nshader { lighting on }");
    assert_eq!(codes(&parsed.diagnostics), ["unknown-word", "unknown-block"]);
    assert_eq!(parsed.value.unwrap(), clean(pass("depth_write off")));
}

#[test]
fn bad_values_mean_what_they_do_in_chrisslyengine() {
    let odd = pass("depth_write x cull_hardware x scene_blend x zero alpha_test x 0").value;
    assert_eq!(odd, Some(Pass::unlit().with_blend(One, Zero)));
    let odd = unit("colour_op x x filtering x linear linear").value;
    assert_eq!(odd, unit("colour_op modulate colour filtering none linear linear").value);
}

#[test]
fn names_take_escapes_and_paths_do_not() {
    assert_eq!(clean(pass(r#"gpu_program "a\t\"\\\q""#)).gpu_program.unwrap(), "a\t\"\\\\q");
    assert_eq!(clean(unit(r#"texture "art\tiles\new.tex""#)).texture, "art/tiles/new.tex");
    assert_eq!(clean(unit("texture 2d/sea-life/1.tex")).texture, "2d/sea-life/1.tex");
}

#[test]
fn a_colour_as_its_own_factor_means_the_other_colour() {
    let resolved = |source, destination| {
        let blend = Blend { source, destination }.resolved();
        (blend.source, blend.destination)
    };
    assert_eq!(resolved(SrcColor, DestColor), (DestColor, SrcColor));
    assert_eq!(resolved(DestColor, SrcColor), (DestColor, SrcColor));
    assert_eq!(
        resolved(OneMinusSrcColor, OneMinusDestColor),
        (OneMinusSrcColor, OneMinusDestColor)
    );
}

#[test]
fn less_than_one_step_means_discard_below() {
    let resolved = |compare, reference| AlphaTest { compare, reference }.resolved();
    for reference in [0.001, 1.0 / 255.0, 0.003922] {
        assert_eq!(resolved(Compare::Less, reference), (Compare::GreaterEqual, 1));
    }
    assert_eq!(resolved(Compare::Less, 0.0), (Compare::GreaterEqual, 0));
    assert_eq!(resolved(Compare::Less, 0.004), (Compare::Less, 1));
    assert_eq!(resolved(Compare::Greater, 0.5), (Compare::Greater, 127));
    assert_eq!(resolved(Compare::Equal, 1.0), (Compare::Equal, 255));
}

#[test]
fn only_a_stated_colour_op_lets_diffuse_tint_a_texture() {
    let grey = Vec4::splat(0.5);
    let (stated, plain) = (clean(unit("colour_op add alpha")), TextureUnit::new("a.tex"));
    assert_eq!(plain.resolved_op(), ColorOp { mode: ColorMode::Modulate, alpha: true });
    assert_eq!(stated.resolved_op(), ColorOp { mode: ColorMode::Add, alpha: true });
    let pass = Pass::lit().with_diffuse(grey);
    assert_eq!(pass.resolved_diffuse(), grey);
    assert_eq!(pass.clone().with_unit(stated).with_unit(plain.clone()).resolved_diffuse(), grey);
    assert_eq!(pass.with_unit(plain).resolved_diffuse(), Vec4::new(1.0, 1.0, 1.0, 0.5));
}

#[test]
fn the_mapping_always_suits_the_texture() {
    let resolved = |text| unit(text).value.unwrap().resolved_mapping();
    assert_eq!(resolved("cubic_texture a"), Mapping::Reflection);
    assert_eq!(resolved("cubic_texture a env_map spherical"), Mapping::Reflection);
    assert_eq!(resolved("cubic_texture a env_map sky"), Mapping::Sky);
    assert_eq!(resolved("env_map spherical"), Mapping::Spherical);
    assert_eq!(resolved("env_map sky"), Mapping::Uv);
}

#[test]
fn blended_passes_start_at_the_first_that_blends() {
    let (solid, glass) = (Pass::lit(), Pass::lit().with_blend(One, One));
    assert_eq!(Material::new("a", [solid.clone(), glass, solid.clone()]).first_blended_pass(), 1);
    assert_eq!(Material::new("a", [solid.clone(), solid]).first_blended_pass(), 2);
}

#[test]
fn references_say_whose_they_are_and_where() {
    let found = MaterialFile::inspect(MATERIAL.as_bytes()).references;
    assert!(found.iter().all(|own| own.owner.as_deref() == Some("café")));
    assert_eq!(
        found.iter().map(|own| (own.kind, &*own.name, position(&own.place))).collect::<Vec<_>>(),
        [
            (ReferenceKind::Texture, "art/tiles.tex", (19, 21)),
            (ReferenceKind::GpuProgram, "shine", (34, 21)),
            (ReferenceKind::CubeTexture, "sky.tex", (37, 27)),
        ]
    );
}

#[test]
fn a_file_with_errors_still_has_references() {
    let found = MaterialFile::inspect(in_pass("diffuse 1 texture_unit { texture a }").as_bytes());
    assert_eq!((found.parsed.value, found.references.len()), (None, 1));
}

#[test]
fn written_text_has_only_what_differs_from_the_defaults() {
    let file = MaterialFile::new([Material::new("a", [Pass::lit().with_diffuse(Vec4::W)])]);
    let pass = "    {\n        lighting on\n        diffuse 0.0 0.0 0.0 1.0\n    }\n";
    assert_eq!(file.write(), format!("material \"a\"\n{{\n    pass\n{pass}}}\n"));
}
