//! Materials that are made from others, that name others, and that give values to programs.

use chrysalis_core::material::*;

use crate::reading::{clean, codes, materials, pass, position};

const BASE: &str = "material base {
    shadow_caster_material base  alternative psp base
    pass { lighting on  gpu_program p  define A 1  parameter x 1
        texture_unit { texture a.tex scale 2 2 }  texture_unit { texture b.tex } }
    pass { scene_blend one one  depth_write off }
}\n";

fn last(text: &str) -> Material {
    clean(materials(&format!("{BASE}{text}"))).materials.pop().unwrap()
}

#[test]
fn each_block_changes_the_inherited_one_of_its_number_and_further_ones_are_added() {
    let heir = "material heir : base {
        pass { diffuse 1 0 0  define A 2  parameter y 2 3  texture_unit { texture c.tex } }
        pass { scene_blend off }
        pass { cull_hardware none } }";
    let in_full = "material heir {
        shadow_caster_material base
        pass { lighting on  diffuse 1 0 0  gpu_program p  define A 2  parameter x 1  parameter y 2 3
            texture_unit { texture c.tex scale 2 2 }  texture_unit { texture b.tex } }
        pass { depth_write off }
        pass { cull_hardware none } }";
    assert_eq!(last(heir), last(in_full));
}

#[test]
fn the_colon_can_touch_the_name_and_a_parent_can_have_a_parent() {
    let passes = last("").passes;
    for heir in ["material a: base { }", "material a : base { } material b\n:\n\"a\" { }"] {
        assert_eq!(last(heir).passes, passes, "{heir}");
    }
    assert_eq!(last("material a: base { }").name, "a");
    assert_eq!(last("material a:b { pass { } }").name, "a:b", "as Maya names them");
    assert_eq!(last("material a : base { pass { gpu_program \"\" } }").passes[0].gpu_program, None);
}

#[test]
fn a_material_that_is_named_and_is_not_there_is_an_error_at_its_name() {
    for (text, column) in [
        ("material a : bsae { }", 14),
        ("material a : a { }", 14),
        ("material a : later { } material later { pass { } }", 14),
        ("material a { alternative android bsae pass { } }", 34),
        ("material a { shadow_caster_material bsae pass { } }", 37),
    ] {
        let found = materials(&format!("{BASE}{text}")).diagnostics;
        assert_eq!(codes(&found), ["missing-material"], "{text}");
        assert_eq!(position(&found[0].place), (7, column), "{text}");
        assert_eq!(found[0].hint.as_ref().unwrap().contains("`base`"), text.contains("bsae"));
    }
    let found = materials("material a { alternative vita a pass { } }").diagnostics;
    assert!(found[0].code == "missing-value" && found[0].hint.as_ref().unwrap().contains("`psp`"));
}

#[test]
fn what_the_psp_cannot_draw_is_no_matter_if_it_has_an_alternative() {
    let psp = |alternative: &str| {
        let text = format!(
            "material b {{ pass {{ }} }}
            material a {{ {alternative} pass {{ texture_unit {{ render_texture t }} }} }}"
        );
        codes(&MaterialFile::inspect(text.as_bytes()).psp)
    };
    assert_eq!([psp(""), psp("alternative psp b")], [vec!["psp-render-texture"], vec![]]);
}

#[test]
fn a_macro_or_a_parameter_has_a_name_that_is_safe_in_a_shader_and_a_program_to_go_to() {
    for settings in ["define \"A\\n#import\"", "parameter \"1x\" 1", "define A 0.5"] {
        let found = pass(&format!("gpu_program p {settings}")).diagnostics;
        assert_eq!(codes(&found), ["out-of-range"], "{settings}");
    }
    assert_eq!(codes(&pass("gpu_program p parameter x").diagnostics), ["missing-value"]);
    assert_eq!(codes(&pass("gpu_program p parameter x 0,5").diagnostics), ["decimal-comma"]);
    assert_eq!(codes(&pass("parameter x 1").diagnostics), ["no-effect"]);
}

#[test]
fn a_small_file_cannot_inherit_its_way_out_of_memory() {
    let read = |heirs: usize| {
        let heirs: String = (0..heirs).map(|n| format!("material m{n} : a {{ }}\n")).collect();
        materials(&format!("material a {{ {} }} {heirs}", "pass { } ".repeat(MAX_PASSES)))
    };
    clean(read(MAX_INHERITED / MAX_PASSES));
    assert_eq!(codes(&read(MAX_INHERITED / MAX_PASSES + 1).diagnostics), ["over-limit"]);
}
