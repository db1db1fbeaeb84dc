//! Shadows, particles and turned textures, on the GE and in the PSP look.

use std::path::Path;

use super::pictures::Pair;
use crate::project::Project;

const MATERIALS: &str = "
    material backdrop { pass { lighting on } }
    material floor { pass { lighting on texture_unit { texture checks.tex scale 2 2 } } }
    material leaf { pass { alpha_test greater 0.5 texture_unit { texture cut.tex } } }
    material smoke { pass {
        scene_blend src_alpha one_minus_src_alpha depth_write off texture_unit { texture cut.tex } } }
    material flame : smoke { pass { scene_blend src_alpha one } }";

/// The robot is held in mid-wave.
const YARD: &str = "
    world_settings { shadow_technique texture shadow_colour 0.3 0.3 0.5 ambient 0.4 0.4 0.4 }
    camera { position 0 5 6 look_at 0 0 0 near 1 }
    node { position 0 -0.1 0 scale 5 0.1 3.5 entity { mesh box.mesh material floor receives_shadows true } }
    node { position -2 0.8 0 scale 0.6 0.6 0.6 entity { mesh ball.mesh CASTS } }
    node { position 2 0.9 0 scale 0.8 0.8 0.8 entity { mesh card.mesh material leaf CASTS } }
    node { entity { mesh robot/robot.mesh CASTS animation wave { enable true time 0.4 speed 0 } } }";

fn yard() -> Project {
    let project = Project::studio();
    project.write("assets/materials.material", MATERIALS);
    let robot = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/robot");
    for file in robot.read_dir().unwrap().map(Result::unwrap) {
        let path = format!("assets/robot/{}", file.file_name().display());
        project.write(&path, std::fs::read(file.path()).unwrap());
    }
    project
}

/// Over only the pixels that differ from the look of another level.
fn agree_where_unlike(project: &Project, name: &str, [level, plain]: [&str; 2]) -> Pair {
    project.write("assets/a.level", plain);
    let plain = project.look("assets/a.level");
    project.write("assets/a.level", level);
    let pair = project.both(name, "assets/a.level");
    pair.agree_where(|x, y| pair.look[(x, y)] != plain[(x, y)]);
    pair
}

#[test]
fn the_shadows_of_still_cut_out_and_skinned_casters_from_each_kind_of_light() {
    let project = yard();
    for (name, light) in [
        ("sun", "type directional direction 0.5 -0.8 0.7"),
        ("spot", "type spot position -2 6 -4 direction 2 -6 4 cone 60 0"),
        ("lamp", "position 1 5 -3"),
    ] {
        let level = format!("{YARD} light {{ {light} diffuse 0.6 0.6 0.6 cast_shadows true }}");
        let [with, without] = ["cast_shadows true", ""].map(|word| level.replace("CASTS", word));
        agree_where_unlike(&project, &format!("shadows-{name}"), [&with, &without]).agree();
    }
}

#[test]
fn particles_with_each_effect_over_life() {
    let stage = "world_settings { background 0.1 0.2 0.3 } camera { position 0 1 7 look_at 0 1 0 }";
    let level = format!(
        "{stage}
        node {{ position -2.5 -1 0 particles {{
            material smoke rate 12 life 3 prewarm 3 paused true spread 20 size 0.5 0.9 rotation 0 360
            colour_over_life {{ step 0 1 1 1 1 step 1 0.4 0.4 1 0.2 }}
            size_over_life {{ step 0 0.5 step 1 1.5 }} }} }}
        node {{ position 1 -1 0 scale 1.5 1.5 1.5 particles {{
            material flame rate 40 life 1 2 prewarm 2 paused true local true seed 7
            sphere 0.3 speed 2 gravity 0 -1 0 size 0.3
            colour_over_life {{ step 0 1 0.4 0.2 0.6 step 1 1 0 0 0.3 }}
            velocity_over_life {{ step 0 0 0 0 step 1 2 0 0 }}
            rotation_over_life {{ step 0 90 }} }} }}
        node {{ position 0 1 6 particles {{
            material floor burst 1 rate 0 speed 0 size 0.15 rotation 30 paused true }} }}
        light {{ type directional direction 0 -0.5 -1 }}"
    );
    agree_where_unlike(&yard(), "particles", [&level, stage]);
}

#[test]
fn turned_textures() {
    let unit = |settings| format!("texture_unit {{ texture smooth.tex {settings} }}");
    let materials = [
        unit("rotate 30"),
        unit("rotate -100 scale 1.5 0.7 scroll 0.2 0.1 addressing mirror"),
        unit("rotate 60 env_map spherical"),
    ];
    Project::studio().compare("turned", ("ball", ""), &materials.each_ref().map(String::as_str));
}
