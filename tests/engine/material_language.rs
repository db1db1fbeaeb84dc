//! Textures that move, and materials that stand in for others.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

/// Red, green, blue and white quarters, anticlockwise from the bottom left.
fn quarters(uv: Vec2) -> Option<Vec3> {
    let within = uv.rem_euclid(Vec2::ONE) * 2.0;
    let clear = (within - within.round()).abs().min_element() > 0.05;
    clear.then(|| [[RED, GREEN], [Vec3::ONE, BLUE]][within.y as usize][within.x as usize])
}

#[test]
fn a_texture_scrolls_and_turns_with_time_and_is_as_exact_after_days() {
    let mut stage = Stage::with_card();
    stage.texture("t.tex", 2, &[[255, 0, 0, 255], [0, 255, 0, 255], [255; 4], [0, 0, 255, 255]]);
    let settings = "scale 1 2 scroll 0.1 0 scroll_anim 0.25 -0.125 rotate 30 rotate_anim 0.0625";
    stage.pass(&format!("texture_unit {{ texture t.tex filtering point point none {settings} }}"));
    let mut seconds = 0.0;
    for step in [0.5, 3.0, 1_048_576.0] {
        seconds += f64::from(step);
        let [right, down, turns] =
            [0.25, -0.125, 0.0625].map(|speed| (speed * seconds).fract() as f32);
        let angle = 30_f32.to_radians() + turns * std::f32::consts::TAU;
        stage.pass_time(step).about(seconds).expect_all(|at| {
            quarters(
                (Vec2::from_angle(-angle).rotate(at / 2.0) + 0.5) * vec2(1.0, 2.0)
                    + vec2(0.1 + right, down),
            )
        });
    }
}

#[test]
fn each_view_draws_the_alternative_for_its_platform() {
    let mut stage = Stage::with(uvec2(120, 68), default(), false);
    stage.write(
        "materials.material",
        "material base { pass { diffuse 1 0 0 } }
        material card : base { alternative psp small alternative android tiny }
        material small : base { alternative psp card pass { } pass { diffuse 0 1 0 scene_blend one one } }
        material tiny { pass { texture_unit { texture never_loaded.tex } } }",
    );
    stage.card("card", 0.0);
    stage.shot().expect(RED);
    stage.change_view(|view| view.look = Look::Psp);
    stage.shot().expect(RED + GREEN);
    assert_eq!(stage.problems(), [""; 0]);

    stage.change_view(|view| view.look = Look::Native);
    let name = |stage: &mut Stage, name: &str| {
        stage.world().resource_mut::<Materials>().get_mut("card").unwrap().alternatives.desktop =
            Some(name.into());
    };
    name(&mut stage, "small");
    stage.shot().expect(RED + GREEN);
    name(&mut stage, "nothing");
    stage.shot().expect(MAGENTA);
    assert_eq!(stage.problems(), ["material \"card\" missing-material"]);
}
