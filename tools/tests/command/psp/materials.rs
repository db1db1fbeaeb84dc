//! A level for each feature of the material language, on the GE and in the PSP look.

use bevy::math::Vec3;
use bevy_chrysalis::prelude::shapes;

use super::studio::SUN;
use crate::project::Project;

fn compare(name: &str, stage: (&str, &str), materials: &[impl AsRef<str>]) {
    Project::studio().compare(
        name,
        stage,
        &materials.iter().map(AsRef::as_ref).collect::<Vec<_>>(),
    );
}

fn unit(texture: &str, settings: &str) -> String {
    format!("texture_unit {{ texture {texture}.tex {settings} }}")
}

#[test]
fn colours_and_highlights() {
    let lit = [
        "",
        "diffuse 0.2 0.9 0.4 1 ambient 1 0 0 1",
        "emissive 0.5 0 0.3 1",
        "diffuse 0.3 0.3 0.3 1 specular 1 0.8 0.4 1 12",
    ];
    let mut materials = lit.map(|settings| format!("lighting on {settings}")).to_vec();
    materials.push("diffuse 0.9 0.9 0.1 1".into());
    compare("colours", ("ball", SUN), &materials);
}

#[test]
fn point_and_spot_lights_and_more_than_four() {
    let lights = "
        light { type directional direction 0 1 -0.2 diffuse 0 0 0.6 }
        light { position -5 2 2 diffuse 1 0.2 0.2 specular 1 1 1 attenuation 6 0.5 0.1 0.05 }
        light { position -1 -1 3 diffuse 0.2 2 0.2 attenuation 5 1 0 0.1 }
        light { position 1 3 2 diffuse 0.8 0.8 0 attenuation 4 1 0.2 0 }
        light { position 0 0 6 diffuse 0.1 0.1 0.1 }
        light { type spot position 4 1 6 direction 0 0 -1 diffuse 1 1 1 specular 1 0 1 cone 25 20 }";
    compare("lights", ("ball", lights), &["lighting on specular 1 1 1 1 8"; 4]);
}

#[test]
fn vertex_colours() {
    let over = "scene_blend src_alpha one_minus_src_alpha";
    let materials = [
        format!("diffuse 1 0.6 0.8 0.8 {over}"),
        format!("diffuse vertexcolour {over}"),
        format!("lighting on diffuse 1 1 0 0.7 {over}"),
        format!("lighting on diffuse vertexcolour {over}"),
        format!("lighting on ambient vertexcolour {over}"),
        "lighting on diffuse 0.2 0.2 0.2 1 specular vertexcolour 3".into(),
    ];
    compare("vertex-colours", ("painted", SUN), &materials);
}

#[test]
fn fog() {
    let materials = [
        "fog_override true 0 1 0 10 13",
        "lighting on fog_override true 1 1 1 11 11.8",
        "fog_override true 0 0 0 0 40",
    ];
    compare("fog", ("ball", SUN), &materials);
}

#[test]
fn texture_operations() {
    for alpha in ["alpha", "colour"] {
        let material = |op| {
            let unit = unit("soft", &format!("colour_op {op} {alpha}"));
            format!("diffuse 0.8 0.4 0.9 0.8 scene_blend src_alpha one_minus_src_alpha {unit}")
        };
        let materials = ["replace", "modulate", "add", "alpha_blend", "decal"].map(material);
        compare(&format!("operations-{alpha}"), ("ball", SUN), &materials);
    }
}

#[test]
fn texture_formats_and_filters() {
    let materials = [
        unit("checks", "filtering point point none"),
        unit("smooth", "filtering linear linear none"),
        unit("smooth", "scale 2 2 filtering linear linear linear"),
        unit("checks", "scale 7 7"),
        format!("alpha_test greater 0.5 {}", unit("cut", "")),
    ];
    compare("filters", ("card", SUN), &materials);
}

#[test]
fn addressing_scale_and_scroll() {
    let material =
        |modes| unit("smooth", &format!("addressing {modes} scale 1.7 -1.5 scroll -0.4 1.2"));
    compare(
        "addressing",
        ("card", SUN),
        &["repeat", "clamp", "mirror", "mirror clamp", "border"].map(material),
    );
}

#[test]
fn environment_maps() {
    let materials = [
        unit("smooth", "env_map spherical"),
        format!("lighting on {}", unit("smooth", "env_map spherical scale 0.5 1 scroll 0.2 0")),
        "texture_unit { cubic_texture cube.tex env_map reflection }".into(),
        "texture_unit { cubic_texture cube.tex env_map sky }".into(),
    ];
    compare("environment", ("ball", SUN), &materials);
}

#[test]
fn blend_factors() {
    let factors = [
        "one one",
        "src_colour dest_colour",
        "one_minus_dest_colour one_minus_src_colour",
        "one_minus_src_alpha src_alpha",
        "fix fix 0.9 0.2 0.5 0.1 0.8 0.5",
        "dest_alpha one_minus_dest_alpha",
    ];
    compare(
        "factors",
        ("ball", SUN),
        &factors.map(|pair| format!("scene_blend {pair} {}", unit("soft", ""))),
    );
}

#[test]
fn blend_equations() {
    let material =
        |equation| format!("scene_blend one one blend_equation {equation} {}", unit("smooth", ""));
    compare(
        "equations",
        ("card", SUN),
        &["subtract", "reverse_subtract", "min", "max", "absolute_difference"].map(material),
    );
}

#[test]
fn alpha_tests() {
    let material =
        |test| format!("alpha_test {test} {}", unit("soft", "filtering point point none"));
    let tests = ["greater 0.5", "less 0.5", "greater_equal 1", "less_equal 0.3", "not_equal 0"];
    compare("alpha-tests", ("card", SUN), &tests.map(material));
}

#[test]
fn culling_and_depth() {
    let materials = [
        "lighting on cull_hardware anticlockwise",
        "lighting on cull_hardware none depth_write off scene_blend one one",
        "lighting on cull_hardware none depth_check off",
        "lighting on depth_write off | diffuse 0 0.4 0 1 cull_hardware anticlockwise scene_blend one one",
    ];
    compare("culling", ("box", SUN), &materials);
}

#[test]
fn several_passes_and_several_texture_units() {
    let (base, fog) =
        (format!("lighting on {}", unit("checks", "")), "fog_override true 0 1 1 10 14");
    let materials = [
        format!("{base} | scene_blend one one {}", unit("smooth", "env_map spherical")),
        format!("{base} {} {}", unit("smooth", ""), unit("soft", "colour_op decal alpha")),
        format!("{base} {} {fog}", unit("smooth", "colour_op alpha_blend colour")),
        format!("{base} {} {fog}", unit("smooth", "colour_op add colour env_map spherical")),
        format!(
            "alpha_test greater 0.5 {} {}",
            unit("cut", ""),
            unit("smooth", "colour_op modulate colour")
        ),
        format!(
            "scene_blend dest_colour zero depth_write off {} {}",
            unit("checks", ""),
            unit("smooth", "")
        ),
    ];
    compare("passes", ("ball", SUN), &materials);
}

#[test]
fn mirrored_and_squashed_models_in_an_orthographic_view() {
    let project = Project::studio();
    project.write(
        "assets/materials.material",
        "material backdrop { pass { lighting on specular 1 1 1 1 6 texture_unit { texture smooth.tex env_map spherical } } }",
    );
    let nodes = "
        node { position -3 0 0 orientation 0.3 0.4 0.1 0.86 scale -1 1 1 entity { mesh box.mesh } }
        node { position 2 0 0 orientation 0 0 0.3 0.95 scale 3 1 1 entity { mesh ball.mesh } }";
    project.write(
        "assets/a.level",
        format!("camera {{ position 0 0 9 orthographic 6 }} {SUN} {nodes}"),
    );
    project.both("orthographic", "assets/a.level").agree();
}

#[test]
fn a_room_of_12_triangles_has_no_holes_from_inside() {
    let project = Project::studio();
    project.mesh("room", &shapes::cuboid("", Vec3::new(10.0, 3.0, 30.0)));
    let wall = format!(
        "lighting on cull_hardware anticlockwise emissive 0.3 0.3 0.3 1 fog_override true 0.2 0.3 0.5 2 40 {}",
        unit("smooth", "")
    );
    project
        .write("assets/materials.material", format!("material backdrop {{ pass {{ {wall} }} }}"));
    let level = "world_settings { background 1 0 1 } light { position 9 4 -30 attenuation 100 1 0.02 0 } node { entity { mesh room.mesh } }";
    project.write("assets/room.level", level);
    for (index, aim) in [
        "--eye 0,0,0 --at 0,0,-1",
        "--eye 4.7,-1.2,12 --at 4,-1,0 --fov 90",
        "--eye -4.6,1.2,-3 --at -5,1.4,-3.3",
    ]
    .iter()
    .enumerate()
    {
        let pair = project.both(&format!("room-{index}"), &format!("assets/room.level {aim}"));
        assert_eq!(pair.emulator.pixels().filter(|pixel| pixel.0 == [255, 0, 255, 255]).count(), 0);
        pair.agree_in_columns(1, |_, _| [255, 0, 255, 255]);
    }
}

#[test]
fn a_sky_all_round() {
    let project = Project::studio();
    let sky = "cull_hardware anticlockwise depth_write off texture_unit { cubic_texture cube.tex env_map sky }";
    project.write("assets/materials.material", format!("material backdrop {{ pass {{ {sky} }} }}"));
    project.write("assets/sky.level", "node { scale 50 50 50 entity { mesh box.mesh } }");
    for (index, at) in ["1,1,1", "-1,-1,-1"].iter().enumerate() {
        let pair = project.both(
            &format!("sky-{index}"),
            &format!("assets/sky.level --eye 0,0,0 --at {at} --fov 80"),
        );
        pair.agree_in_columns(1, |_, _| [0, 0, 0, 255]);
    }
}

#[test]
fn a_further_unit_is_applied_once_where_surfaces_share_a_depth_and_after_any_number_of_others() {
    let project = Project::studio();
    let layered = format!(
        "diffuse 0.9 0.9 0.9 1 {} {}",
        unit("checks", "colour_op modulate"),
        unit("checks", "colour_op modulate")
    );
    let materials = (0..300).map(|index| format!("material m{index} {{ pass {{ {layered} }} }}\n"));
    project.write("assets/materials.material", materials.collect::<String>());
    // Each is in front of the last, and is there twice. The two large ones get the same stencil mark.
    let cards = (0..300).map(|index| {
        let entity = format!("entity {{ mesh card.mesh material m{index} }}");
        let (depth, size) = (index as f32 / 100.0, if index % 255 == 0 { 1.0 } else { 0.01 });
        format!("node {{ position 0 0 {depth} scale {size} {size} 1 {entity} {entity} }}\n")
    });
    project.write("assets/a.level", cards.collect::<String>());
    project.both("layers", "assets/a.level --eye 0,0,6 --at 0,0,0").agree();
}
