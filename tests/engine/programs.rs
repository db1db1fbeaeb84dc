use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::animation::puppet;
use crate::stage::*;

impl Stage {
    /// Registers a program that can name all of the engine's functions as `chrysalis::NAME`.
    pub fn program(&mut self, name: &str, source: &str) {
        let source = source
            .replace("Varyings", "chrysalis::Varyings")
            .replace("Vertex", "chrysalis::Vertex");
        self.world()
            .resource_mut::<Library<Program>>()
            .insert(&format!("{name}.wgsl"), Program::new(source));
    }

    /// Makes `p` a program whose colour is an expression.
    fn paint(&mut self, rgb: &str) -> Shot {
        self.program(
            "p",
            &format!("fn fragment(in: Varyings) -> vec4<f32> {{ return vec4({rgb}, 1.0); }}"),
        );
        let shot = self.shot().about(rgb);
        assert_eq!(self.reports(), [""; 0]);
        shot
    }
}

fn flat(rgb: &str) -> String {
    format!(
        "#import chrysalis::Varyings\n\nfn fragment(in: Varyings) -> vec4<f32> {{\n    return vec4({rgb}, 1.0);\n}}\n"
    )
}

#[test]
fn a_fragment_program_keeps_skinning_lighting_textures_fog_and_the_alpha_test() {
    let mut stage = Stage::new();
    let mut animator = Animator::default();
    animator.play("slide").seek(0.5);
    let model = puppet::model(stage.world(), "card");
    stage.spawn((model, animator));
    stage.spawn(Light::directional(color(vec3(1.0, 0.5, 0.25))));
    stage.texture("t.tex", 1, &[[128, 255, 255, 255]]);
    stage.program("p", "fn fragment(in: Varyings) -> vec4<f32> { return vec4(chrysalis::shade(in).bgr, in.uv.y); }");
    let shot = stage.pass("lighting on gpu_program p alpha_test greater 0.5 fog_override true 0 0 0 0 10 texture_unit { texture t.tex }");
    assert_eq!(stage.reports(), [""; 0]);
    shot.expect_at(0.5, 0.12, vec3(0.25, 0.5, 0.5) / 2.0)
        .expect_at(0.5, -0.12, BACKGROUND)
        .expect(BACKGROUND);

    stage.material("card", &["gpu_program p"]);
    stage.paint("chrysalis::bone_matrix(in.slot, 0u)[3].xyz").expect_at(0.5, 0.0, RED * 0.5);
}

#[test]
fn it_gets_the_automatic_parameters_and_time() {
    let mut stage = Stage::new();
    stage.shape(card("card"), Transform::from_xyz(0.25, 0.5, 0.75));
    stage.material("card", &["gpu_program p diffuse 0.1 0.2 0.3"]);
    stage.paint("chrysalis::world_matrix(in.slot)[3].xyz").expect(vec3(0.25, 0.5, 0.75));
    stage.paint("-chrysalis::view_matrix()[3].xyz / 10.0").expect(BLUE * 0.5);
    stage.paint("chrysalis::camera_position() / 10.0").expect(BLUE * 0.5);
    stage.paint("chrysalis::diffuse_color().rgb").expect(vec3(0.1, 0.2, 0.3));
    stage.change_view(|view| {
        (view.lens, view.near, view.far) = (Lens::Orthographic { height: 4.0 }, 0.0, 8.5)
    });
    stage.paint("chrysalis::projection_matrix()[0].xyz").expect(RED * 0.5);
    stage.paint("chrysalis::world_view_proj_matrix(in.slot)[3].xyz").expect(vec3(0.125, 0.25, 0.5));
    stage
        .paint("vec3(chrysalis::time(), chrysalis::morph_weight(in.slot), 0.0)")
        .expect(Vec3::ZERO);
    stage.pass_time(0.6).expect(RED * 0.6);

    // The spot light sees the card's origin halfway from the middle to its right edge.
    let spot = Light::spot(Color::WHITE, 90_f32.to_radians() * 250.0 / 256.0);
    stage.spawn((spot, Transform::from_xyz(-0.75, 0.5, 2.75)));
    let caster = stage.card("card", -1.0);
    stage.set(caster, CastShadows);
    stage.paint("chrysalis::texture_matrix(in.slot)[3].xyw / 2.0").expect(vec3(0.75, 0.5, 1.0));
}

#[test]
fn a_vertex_program_moves_the_model_and_its_shadow_with_time_and_parameters() {
    let mut stage = Stage::new();
    stage.world().resource_mut::<Shadows>().directional_map_size = 128;
    stage.program(
        "p",
        "struct Parameters { rise: f32 }
        fn vertex(stored: Vertex) -> Varyings {
            var in = chrysalis::deform(stored);
            in.position = in.position * 0.2 + vec3(chrysalis::time(), parameters.rise, 0.0);
            var out = chrysalis::project(in);
            out.extra = vec4(0.0, 1.0, 0.0, 1.0);
            return out;
        }
        fn fragment(in: Varyings) -> vec4<f32> { return in.extra; }",
    );
    stage.material("card", &["gpu_program p"]);
    stage.material("wall", &[""]);
    let (wall, mover) = (stage.card("wall", 0.0), stage.card("card", 1.0));
    stage.set(wall, ReceiveShadows);
    stage.set(mover, CastShadows);
    stage.spawn((
        Light::directional(Color::WHITE),
        Transform::default().looking_to(vec3(0.0, -0.6, -1.0), Vec3::Y),
        CastShadows,
    ));
    let grey = Vec3::splat(0.5);
    stage.shot().expect(GREEN).expect_at(0.0, -0.6, grey).expect_at(0.5, -0.6, Vec3::ONE);
    stage.pass_time(0.5).expect_at(0.5, 0.0, GREEN).expect_at(0.5, -0.6, grey).expect_at(
        0.0,
        -0.6,
        Vec3::ONE,
    );
    stage.set(mover, ProgramParameters::default().with("rise", 0.6));
    stage.shot().expect_at(0.5, 0.6, GREEN).expect_at(0.5, 0.0, grey).expect_at(
        0.5,
        -0.6,
        Vec3::ONE,
    );
}

#[test]
fn it_can_sample_a_texture_unit_and_light_a_normal_of_its_own() {
    let mut stage = Stage::with_card();
    stage.spawn(Light::directional(Color::WHITE));
    stage.texture("t.tex", 2, &[[255, 0, 0, 255], [0, 255, 0, 255]]);
    stage.material("card", &["gpu_program p texture_unit { texture t.tex scroll 0.5 0 }"]);
    let at = "chrysalis::transform_uv(vec2(0.25), 0u)";
    let unit = "chrysalis::unit0_texture, chrysalis::unit0_sampler";
    stage.paint(&format!("textureSample({unit}, {at}).rgb")).expect(GREEN);
    stage.paint("chrysalis::lit_color(in, vec3(4.0, 0.0, 3.0)).rgb").expect(Vec3::splat(0.6));
    stage.paint("chrysalis::shadow(in)").expect(Vec3::ONE);
}

const PARAMETERS: &str = "
    struct Parameters { level: f32, count: u32, tint: vec3<f32>, list: array<vec3<f32>, 3>, turn: mat4x4<f32> }
    fn fragment(in: Varyings) -> vec4<f32> {
        let listed = parameters.list[1] + parameters.turn[3].xyz;
        return vec4(parameters.tint * parameters.level + listed + vec3(0.0, 0.0, f32(parameters.count) / 10.0), 1.0);
    }";

#[test]
fn parameters_are_set_in_a_file_for_a_material_and_for_one_entity() {
    let mut stage = Stage::new();
    stage.program("p", PARAMETERS);
    let half = stage.model(half_card("card", false));
    let [_, right] =
        [0.0, 1.0].map(|x| stage.spawn((half.clone(), Transform::from_xyz(x, 0.0, 0.0))));
    let shot =
        stage.pass("gpu_program p parameter tint 1 0.5 0 parameter level 0.5 parameter count 3");
    assert_eq!(shot.expect_at(0.5, 0.0, vec3(0.5, 0.25, 0.3)).picture.stats.draws, 1);

    stage.set(
        right,
        ProgramParameters::default().with("list", vec![Vec3::ONE, GREEN * 0.5]).with("count", 9),
    );
    stage
        .world()
        .resource_mut::<Materials>()
        .get_mut("card")
        .unwrap()
        .set_parameter("turn", Mat4::from_translation(RED * 0.25));
    stage.shot().expect_at(-0.5, 0.0, vec3(0.75, 0.25, 0.3)).expect_at(
        0.5,
        0.0,
        vec3(0.75, 0.75, 0.9),
    );
    stage.world().entity_mut(right).remove::<ProgramParameters>();
    assert_eq!(stage.shot().expect_at(0.5, 0.0, vec3(0.75, 0.25, 0.3)).picture.stats.draws, 1);
    assert_eq!(stage.reports(), [""; 0]);
}

#[test]
fn a_wrong_name_or_type_is_an_error_that_lists_the_right_ones() {
    let mut stage = Stage::new();
    stage.program("p", PARAMETERS);
    let model = stage.card("card", 0.0);
    stage
        .pass("gpu_program p parameter tnit 1 1 1 parameter level 1 parameter count 0.5")
        .expect(Vec3::ZERO);
    stage.set(
        model,
        (
            Name::new("hero"),
            ProgramParameters::default().with("tint", Vec4::ONE).with("list", vec![Vec3::ONE; 4]),
        ),
    );
    let right = "(the parameters are `count: u32`, `level: f32`, `list: array<vec3<f32>, 3>`, `tint: vec3<f32>`, `turn: mat4x4<f32>`)";
    let expected = [
        "material \"card\": error[unknown-parameter]: there is no parameter `tnit`: did you mean `tint`?",
        "material \"card\": error[parameter-type]: the parameter `count` is `u32`, and cannot take [0.5]",
        "the model \"hero\": error[parameter-type]: the parameter `tint` is `vec3<f32>`, and cannot take `vec4<f32>`",
        "the model \"hero\": error[parameter-type]: the parameter `list` is `array<vec3<f32>, 3>`, and cannot take `array<vec3<f32>, 4>`",
    ];
    assert_eq!(stage.reports(), expected.map(|start| format!("{start} {right}")));
    stage.shot().expect(Vec3::ZERO);
}

#[test]
fn macros_come_from_the_registration_and_from_the_pass() {
    let mut stage = Stage::with_card();
    let source = flat("\n#ifdef WARM\n1.0\n#else\n0.0\n#endif\n, f32(#LEVEL) / 10.0, 0.0");
    stage
        .world()
        .resource_mut::<Library<Program>>()
        .insert("p.wgsl", Program::new(source).with_macro("LEVEL", Some(2)));
    stage.pass("gpu_program p").expect(GREEN * 0.2);
    stage.pass("gpu_program p.wgsl define WARM define LEVEL 7").expect(RED + GREEN * 0.7);
    stage.pass("gpu_program p define SKINNED diffuse 0 0 1").expect(BLUE);
    assert_eq!(stage.problems(), ["p.wgsl bad-program"]);
}

#[test]
fn a_file_is_reloaded_and_one_that_does_not_compile_names_its_line_and_falls_back() {
    let mut stage = Stage::with(UVec2::splat(SIDE), default(), true);
    stage.card("card", 0.0);
    stage.write("fx/p.wgsl", format!("\u{feff}{}", flat("1.0, 0.0, 0.0").replace('\n', "\r\n")));
    stage.pass("gpu_program fx/p diffuse 0 0 1").expect(RED);
    stage.write("fx/p.wgsl", flat("0.0, gren, 0.0"));
    stage.wait_until(|stage| stage.shot().shows(0.0, 0.0, BLUE));
    assert_eq!(
        stage.reports(),
        ["fx/p.wgsl:4:5: error[bad-program]: no definition in scope for identifier: `gren`"]
    );
    stage.write("fx/p.wgsl", flat("0.0, 1.0, 0.0"));
    stage.wait_until(|stage| stage.shot().shows(0.0, 0.0, GREEN));
    stage.change_view(|view| view.look = Look::Psp);
    stage.shot().expect(BLUE);
}

#[test]
fn every_kind_of_bad_program_is_reported_and_falls_back() {
    let mut stage = Stage::with_card();
    let good = flat("1.0, 0.0, 0.0");
    for (index, (source, expected)) in [
        (good.replace(";", ""), ":5:1: "),
        (
            good.replace("return vec4(", "let a = 1;\n return vec3(").replace(", 1.0);", ");"),
            ":5:2: ",
        ),
        (
            good.replace("::Varyings", "::{Varyings, nothing}")
                .replace("0.0, 0.0", "nothing(), 0.0"),
            ":4:5: ",
        ),
        (format!("{good}#ifdef OPEN\n"), "error[bad-program]"),
        (format!("#import elsewhere::thing\n{}", flat("thing(), 0.0, 0.0")), "elsewhere"),
        (
            good.replace("fn fragment", "@fragment fn fragment").replace("->", "-> @location(0)"),
            "plain functions",
        ),
        (good.replace("in: Varyings", ""), "plain functions"),
        (String::new(), "nothing to run"),
        (format!("{good}struct Parameters {{ all: array<vec4<f32>, 1025> }}"), "16400 bytes"),
        (
            format!("{}@group(2) @binding(9) var<uniform> own: f32;", flat("own, 0.0, 0.0")),
            "the device refuses",
        ),
    ]
    .into_iter()
    .enumerate()
    {
        stage.write(&format!("p{index}.wgsl"), &source);
        stage.pass(&format!("gpu_program p{index} diffuse 0 0 1")).about(&source).expect(BLUE);
        let reports = stage.reports();
        assert!(reports.len() == 1 && reports[0].contains(expected), "{source}\n{reports:?}");
    }
    stage.pass("gpu_program absent diffuse 0 1 0").expect(GREEN);
    stage.pass("gpu_program ../outside diffuse 0 1 0").expect(GREEN);
    assert_eq!(stage.problems(), ["../outside.wgsl path-outside-root", "absent.wgsl missing-file"]);
}
