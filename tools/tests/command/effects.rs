//! Inherited materials, programs, particles and shadows, through the commands.

use serde_json::Value;

use crate::project::*;

const TINT: &str = "#import chrysalis::Varyings
struct Parameters { tint: vec3<f32> }
fn fragment(in: Varyings) -> vec4<f32> {
    return vec4(parameters.tint, 1.0);
}";

#[test]
fn check_follows_what_is_inherited_and_what_the_target_draws_instead() {
    let project = Project::new();
    project.write(
        "assets/props/card.material",
        "material base { pass { texture_unit { texture inherited.tex } } }
        material paint : base { alternative psp small }
        material small { shadow_caster_material cut pass { } }
        material cut { pass { texture_unit { texture cut.tex } } }
        material unused { pass { texture_unit { texture unused.tex } } }",
    );
    for (target, inherits) in [("desktop", true), ("psp", false)] {
        let outcome = project.run(&format!("check assets/props/card.mesh --target {target}"));
        let said = outcome.expect(1, &["cut.tex", "card.material:4"]).stderr;
        assert_eq!(
            [said.contains("inherited.tex"), said.contains("unused.tex")],
            [inherits, false]
        );
    }
}

#[test]
fn check_compiles_programs_and_holds_their_parameters_to_them() {
    let project = Project::new();
    let check = |settings: &str| {
        project.write("assets/a.material", format!("material a {{ pass {{\n{settings} }} }}"));
        project.run("check assets/a.material")
    };
    project.write("assets/tint.wgsl", TINT);
    project.write("assets/bad.wgsl", TINT.replace("1.0", "one"));
    assert_eq!(check("gpu_program tint parameter tint 1 0 0").expect(0, &[]).stderr, "");
    check("gpu_program tint parameter tnit 1 0 0")
        .expect(1, &["a.material:2", "`tint: vec3<f32>`"]);
    check("gpu_program bad").expect(1, &["error[bad-program]", "bad.wgsl:4", "`one`"]);
    check("gpu_program registered").expect(0, &["warning[missing-program]", "a.material:2"]);
    check("gpu_program ../tint").expect(1, &["path-outside-root", "a.material:2"]);
}

#[test]
fn programs_are_packed_except_for_the_psp() {
    let project = Project::new();
    project.write("assets/tint.wgsl", TINT);
    for (target, packed) in [("desktop", true), ("psp", false)] {
        project.run(&format!("cook assets --target {target} --out a.pack")).expect(0, &[]);
        assert_eq!(project.run("info a.pack").stdout.contains("tint.wgsl"), packed);
    }
}

#[test]
fn particles_need_their_material_and_count_toward_the_budgets_as_shadows_do() {
    let project = Project::new();
    project.write("assets/a.level", "node { particles {\nmaterial spark rate 100 life 1 3 } }");
    project.run("check assets/a.level").expect(1, &["missing-material", "a.level:2"]);
    project.write("assets/materials.material", "material spark { pass { } }");
    let budgets = || project.run("check assets/a.level --target psp").expect(0, &[]).stdout;
    assert!(budgets().contains(" 600 of") && budgets().contains("0.00 MB of 0.70"));
    project.write(
        "assets/a.level",
        "world_settings { shadow_technique texture }
        node { entity { mesh props/card.mesh material spark cast_shadows true } }",
    );
    assert!(budgets().contains("0.13 MB of 0.70"), "256 x 256 texels of 2 bytes");
}

#[test]
fn render_shows_particles_and_moving_textures_at_the_time_given() {
    let project = Project::new();
    project.write(
        "assets/materials.material",
        "material a { pass { texture_unit {
            texture art/two.tex filtering point point none scroll_anim 0 0.25 } } }",
    );
    project.write(
        "assets/a.level",
        "camera { position 0 0 5 orthographic 2 }
        node { entity { mesh props/card.mesh material a } }
        node { position 0 0 -1 particles { material a rate 10.2 life 9 speed 0 } }",
    );
    for (time, bottom, particles) in [(0, RED, 0), (2, GREEN, 20)] {
        let options = format!("--out a.png --size 8x8 --stats --time {time}");
        let said = project.run(&format!("render assets/a.level {options}")).expect(0, &[]).stdout;
        assert_eq!(serde_json::from_str::<Value>(&said).unwrap()["particles"], particles);
        assert_eq!(project.picture("a.png")[(4, 6)].0, bottom);
    }
}
