use chrysalis_core::mesh::{Chunk, MeshFile, StoredSkin, Vertex};
use image::RgbaImage;

use crate::project::Project;

const ROOM: &str = "
    world_settings { shadow_technique texture shadow_colour 0.2 0.2 0.4 ambient 0.2 0.2 0.3 }
    camera { position 0 8 7 look_at 0 0 0 near 1 }
    light { position -3 2 2 diffuse 0.9 0.5 0.2 attenuation 20 1 0 0.1 }
    light { type spot position 3 6 -3 direction -3 -6 3 diffuse 0.5 0.6 0.7 cone 100 2 cast_shadows true }
    node { position 0 -0.1 0 scale 6 0.1 4 entity { mesh box.mesh material floor receives_shadows true } }
    node { position -2 1 0 scale 0.5 1 0.5 entity { mesh box.mesh cast_shadows true receives_shadows true } }
    node { position 0.5 1 -2 entity { mesh card.mesh material leaf cast_shadows true } }
    node { position 2 1.5 1 scale 0.7 0.7 0.7 entity { mesh ball.mesh static false cast_shadows true } }";
const MATERIALS: &str = "
    material backdrop { pass { lighting on } }
    material floor { pass { lighting on texture_unit { texture checks.tex scale 2 2 } } }
    material leaf { pass { lighting on alpha_test greater 0.5 texture_unit { texture cut.tex } } }";

fn room() -> Project {
    let project = Project::studio();
    project.write("assets/materials.material", MATERIALS);
    project.write("assets/a.level", ROOM);
    project
}

fn draw(project: &Project, options: &str) -> RgbaImage {
    let arguments = format!("render assets/a.level --out a.png --size 480x272 {options}");
    let said = project.run(&arguments).expect(0, &[]).stderr;
    assert!(
        !said.contains("warning") && said.contains("baked") == options.contains("bake"),
        "{said}"
    );
    project.picture("a.png")
}

/// For each pixel, where it is and the most by which a channel differs.
fn gaps(a: &RgbaImage, b: &RgbaImage) -> impl Iterator<Item = ((u32, u32), u8)> {
    a.enumerate_pixels().map(|(x, y, own)| {
        ((x, y), (0..3).map(|at| own[at].abs_diff(b[(x, y)][at])).max().unwrap())
    })
}

#[test]
fn a_baked_room_looks_as_it_does_lit_and_what_moves_still_casts_on_it() {
    let project = room();
    let baked = draw(&project, "--msaa 1 --bake-triangles 8000");
    project.write("assets/a.level", ROOM.replace("false cast_shadows true", "false"));
    let lit = draw(&project, "--msaa 1");
    let still = draw(&project, "--msaa 1 --bake-triangles 8000");
    project.write("assets/a.level", ROOM.replace("technique texture", "technique none"));
    let shadowless = draw(&project, "--msaa 1");

    let unlike = |a, b| gaps(a, b).filter(|&(_, gap)| gap > 12).count();
    let (shadow, wrong) = (unlike(&lit, &shadowless), unlike(&lit, &still));
    assert!(shadow > 2000 && wrong < shadow / 8, "{wrong} pixels differ, of {shadow} in shadow");
    let mean = gaps(&lit, &still).map(|(_, gap)| f64::from(gap)).sum::<f64>() / (480.0 * 272.0);
    assert!(mean < 1.0, "{mean}");
    assert!(unlike(&baked, &still) > 500);
}

#[test]
fn each_kind_of_material_looks_as_it_does_lit() {
    let unit = |name, op| format!("texture_unit {{ texture {name}.tex {op} }}");
    let lit = "lighting on diffuse 0.9 0.6 0.3 0.6 ambient 0.5 1 1 emissive 0.1 0 0";
    let over = format!("{lit} scene_blend src_alpha one_minus_src_alpha");
    let materials = [
        ("painted", over.clone()),
        ("painted", format!("{over} diffuse vertexcolour")),
        ("painted", format!("{lit} ambient vertexcolour {}", unit("smooth", ""))),
        ("ball", format!("{over} {}", unit("soft", "colour_op modulate alpha"))),
        ("ball", format!("{lit} {}", unit("smooth", "colour_op add"))),
        ("ball", format!("{lit} {}", unit("soft", "colour_op decal alpha"))),
        (
            "ball",
            format!(
                "{lit} }} pass {{ scene_blend one one {}",
                unit("soft", "env_map spherical addressing clamp")
            ),
        ),
        ("ball", format!("{lit} }} pass {{ scene_blend one one lighting on diffuse 0 0 1")),
        ("ball", format!("diffuse 0.1 0.1 0.1 {}", unit("smooth", "colour_op replace"))),
    ];
    let project = Project::studio();
    let mut file = String::new();
    let mut level = String::from(
        "world_settings { ambient 0.2 0.2 0.2 background 0.1 0.3 0.1 shadow_technique texture }
        camera { position 0 0 9 orthographic 10.2 }
        light { position 0 3 6 attenuation 99 1 0 0.005 cast_shadows true }",
    );
    for (index, (mesh, passes)) in materials.iter().enumerate() {
        file += &format!("material m{index} {{ pass {{ {passes} }} }}\n");
        let (x, mirror) = (index as f32 * 2.0 - 8.0, if index % 2 == 0 { 0.9 } else { -0.9 });
        level += &format!(
            "node {{ position {x} 0 0 scale {mirror} 1.3 1
                entity {{ mesh {mesh}.mesh material m{index} receives_shadows true }} }}\n"
        );
    }
    project.write("assets/materials.material", file);
    project.write("assets/a.level", level);
    let (lit, baked) = (draw(&project, "--msaa 1"), draw(&project, "--msaa 1 --bake"));
    let mut worst = [0; 9];
    for ((x, _), gap) in gaps(&lit, &baked) {
        worst[x as usize * 9 / 480] = gap.max(worst[x as usize * 9 / 480]);
    }
    assert!(worst.iter().all(|&gap| gap <= 8), "{worst:?}");
}

#[test]
fn a_submesh_that_is_not_baked_keeps_the_material_beside_its_mesh() {
    let project = Project::new();
    let part = |material: &str, x: f32| {
        let vertices = [[x, -9.0, 0.0], [x + 9.0, 0.0, 0.0], [x, 9.0, 0.0]].map(Vertex::new).into();
        Chunk::Submesh { material: material.into(), vertices, skin: StoredSkin::None }
    };
    let mesh = MeshFile::new([part("lit", -9.0), part("sign", 0.0)]);
    project.write("assets/props/pair.mesh", mesh.write().unwrap());
    project.write(
        "assets/props/pair.material",
        "material lit { pass { lighting on } } material sign { pass { diffuse 0 1 0 } }",
    );
    project.write(
        "assets/a.level",
        "light { type directional direction 0 -3 -4 } node { entity { mesh props/pair.mesh } }",
    );
    let picture = draw(&project, "--eye 0,0,9 --bake");
    assert_eq!(
        [picture[(100, 136)].0, picture[(300, 136)].0],
        [[204, 204, 204, 255], [0, 255, 0, 255]]
    );
}

#[test]
fn the_emulator_shows_what_the_preview_does() {
    let project = room();
    let plain = project.look("assets/a.level");
    let pair = project.both("baked", "assets/a.level --bake");
    pair.agree();
    pair.agree_where(|x, y| {
        (0..3).any(|at| pair.look[(x, y)][at].abs_diff(plain[(x, y)][at]) > 20)
    });
}
