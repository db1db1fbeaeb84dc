use bevy::math::{Quat, Vec2, Vec3, vec2, vec3};
use bevy_chrysalis::prelude::shapes;
use chrysalis_core::mesh::{Submesh, Topology, Vertex};

use super::yard::*;

const WORLD: &str =
    "world_settings { shadow_technique texture shadow_colour 0 0.5 0.25 ambient 0.2 0.2 0.2 }";
/// A square from -1 to 1 in x and z, at a height of 2.
const ROOF: &str = "node { position 0 2 0 orientation -1 0 0 1
    entity { mesh card.mesh material roof cast_shadows true } }";
const SUN: &str =
    "light { type directional direction 0 -4 3 diffuse 0.5 0.5 0.5 cast_shadows true }";
const WHITE: &str = "material white { pass { lighting on } }";
/// Under [`SUN`], in the open and in shadow.
const OPEN: Vec3 = Vec3::splat(153.0);
const SHADED: Vec3 = vec3(51.0, 102.0, 76.5);

#[test]
fn a_shadow_is_where_geometry_puts_it_and_multiplies_only_its_light() {
    let project = yard();
    project.write("assets/materials.material", format!("{WHITE} material roof : white {{}}"));
    let lamp = "light { position 0.5 6 0 diffuse 0.3 0.3 0.3 cast_shadows true }";
    let floor = project.bake(&format!("{WORLD} {FLOOR} {ROOF} {SUN} {lamp}"), "--bake").floor();
    for at in spread() {
        // How far outside each shadow.
        let sun = (at - vec2(0.0, 1.5)).abs().max_element() - 1.0;
        let lamp = (at - vec2(-0.25, 0.0)).abs().max_element() - 1.5;
        let shade = |outside: f32| if outside < 0.0 { vec3(0.0, 0.5, 0.25) } else { Vec3::ONE };
        let facing = 6.0 / vec3(0.5 - at.x, 6.0, at.y).length();
        let expected = (0.2 + 0.4 * shade(sun) + 0.3 * facing * shade(lamp)) * 255.0;
        let near_edge = sun.abs().min(lamp.abs()) < 0.12;
        assert!(near_edge || floor(at).abs_diff_eq(expected, 4.0), "{} at {at}", floor(at));
    }
}

#[test]
fn the_words_of_the_level_decide_what_casts_on_what() {
    let project = yard();
    project.write("assets/materials.material", format!("{WHITE} material roof : white {{}}"));
    let spot = "light { type spot position 0 4000 -2998.5 direction 0 -4 3 diffuse 0.5 0.5 0.5
        attenuation 9000 1 0 0 }";
    let first_spot = "light { type spot diffuse 0 0 0 }";
    let level = format!("{WORLD} {FLOOR} {ROOF} {SUN}");
    // Whether the shadow is baked, and else whether the roof still casts as the game runs.
    for (from, to, baked, casts) in [
        ("", "", true, false),
        ("technique texture", "technique none", false, true),
        ("receives_shadows true", "", false, true),
        ("roof cast_shadows true", "roof", false, false),
        ("roof cast", "roof static false cast", false, true),
        ("roof cast", "roof submesh 0 { visible false } cast", false, false),
        ("0.5 cast_shadows true", "0.5", false, true),
        (SUN, spot, true, false),
        (SUN, &format!("{first_spot} {spot}"), false, false),
    ] {
        let cooked = project.bake(&level.replacen(from, to, 1), "--bake-triangles 300");
        let (color, entities) = (cooked.floor()(vec2(0.0, 1.5)), cooked.entities());
        assert!(color.abs_diff_eq(if baked { SHADED } else { OPEN }, 1.0), "{color}: {from} {to}");
        assert_eq!(entities[1].cast_shadows, casts, "{from} {to}");
        assert_eq!(entities[0].receives_shadows, from != "receives_shadows true");
    }
}

#[test]
fn a_cut_out_casts_by_its_alpha() {
    let project = yard();
    project.texture("half", 16, |at| [1.0, 1.0, 1.0, f32::from(at.x < 0.5)]);
    let unit = |more: &str| format!("texture_unit {{ texture half.tex {more} }}");
    let tested = |more| format!("pass {{ alpha_test greater 0.5 {} }}", unit(more));
    let fading = |alpha| format!("pass {{ scene_blend src_alpha one diffuse 1 1 1 {alpha} }}");
    for (roof, shaded) in [
        (tested(""), [true, false]),
        (tested("scroll 0.5 0"), [false, true]),
        (tested("scroll 1 0 addressing mirror"), [false, true]),
        (tested("colour_op modulate colour"), [true, true]),
        (format!("pass {{ {} }}", unit("")), [true, true]),
        (fading(0.4), [false, false]),
        (fading(0.6), [true, true]),
        (format!("shadow_caster_material white {}", tested("")), [true, true]),
        (format!("alternative desktop white {}", tested("")), [true, true]),
    ] {
        project.write("assets/materials.material", format!("{WHITE} material roof {{ {roof} }}"));
        let level = format!("{WORLD} {FLOOR} {ROOF} {SUN}");
        let floor = project.bake(&level, "--bake-triangles 500").floor();
        for (x, shaded) in [-0.5, 0.5].into_iter().zip(shaded) {
            let color = floor(vec2(x, 1.5));
            assert!(color.abs_diff_eq(if shaded { SHADED } else { OPEN }, 1.0), "{color}: {roof}");
        }
    }
}

#[test]
fn a_thin_shadow_is_found_on_a_large_floor_and_multiplies_an_unlit_one_whole() {
    let project = yard();
    project
        .write("assets/materials.material", "material white { pass {} } material roof { pass {} }");
    let roof = ROOF.replace("position 0 2 0", "position 2.9 2 -2.2 scale 0.12 0.12 1");
    let floor = project.bake(&format!("{WORLD} {FLOOR} {roof} {SUN}"), "--bake").floor();
    assert!(floor(vec2(2.9, -0.7)).abs_diff_eq(vec3(0.0, 127.5, 64.0), 1.0));
    assert!(floor(Vec2::ZERO).abs_diff_eq(Vec3::splat(255.0), 1.0));
}

/// The quads of a smooth tube of 8 sides from y = 0 to 4. With a `facing` of -1 it is seen from inside.
fn tube(radius: f32, facing: f32) -> Vec<[Vertex; 4]> {
    let corner = |side: u8, y: f32| {
        let out = Quat::from_rotation_y(f32::from(side % 8 * 2).to_radians() * 22.5) * Vec3::X;
        Vertex::new((out * radius).with_y(y)).with_normal(out * facing)
    };
    let quad =
        |at| [(at, 0.0), (at + 1, 0.0), (at + 1, 4.0), (at, 4.0)].map(|(at, y)| corner(at, y));
    (0..8).map(quad).collect()
}

#[test]
fn a_smooth_surface_is_shaded_by_the_rest_of_its_own_mesh_and_not_by_its_facets() {
    let project = yard();
    let bake = |quads: &[[Vertex; 4]], world: &str| {
        let vertices = quads.iter().flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| quad[at]));
        project.mesh("hall", &Submesh::new("", Topology::Triangles, vertices.collect()));
        let level = format!(
            "{world} light {{ type directional direction 1 -2 0.2 cast_shadows true }} node {{
                entity {{ mesh hall.mesh material white receives_shadows true cast_shadows true }} }}"
        );
        project.bake(&level, "--bake-triangles 200").triangles(0)
    };
    let column = tube(0.3, 1.0);
    assert!(bake(&column, WORLD) == bake(&column, &WORLD.replace("texture", "none")));

    let lid = |half: f32, y: f32| {
        [(-half, half), (half, half), (half, -half), (-half, -half)]
            .map(|(x, z)| Vertex::new([x, y, z]).with_normal(Vec3::Y))
    };
    for walls in [[column, vec![lid(0.3, 4.0)]].concat(), tube(3.0, -1.0)] {
        let triangles = bake(&[walls, vec![lid(9.0, 5.0)]].concat(), WORLD);
        let below = triangles.as_flattened().iter().filter(|vertex| vertex.position[1] < 5.0);
        // The shadow's colour has no red, which leaves the ambient light's.
        assert_eq!(below.map(|vertex| vertex.color[0]).max(), Some(51));
    }
}

#[test]
fn convex_shapes_do_not_shade_themselves_near_the_origin_or_far_from_it() {
    let project = yard();
    project.mesh("ball", &shapes::sphere("", 1.0, 12));
    let shapes = [("ball", 0), ("ball", 3000), ("card", 9), ("card", -3000)].map(|(mesh, x)| {
        format!(
            "node {{ position {x} 0 0 orientation -0.6 0.1 0.2 1
                entity {{ mesh {mesh}.mesh material white receives_shadows true cast_shadows true }} }}"
        )
    });
    let level = format!("{WORLD} {SUN} {}", shapes.concat());
    let triangles = |level: &str| {
        let cooked = project.bake(level, "--bake");
        [0, 1, 2, 3].map(|entity| cooked.triangles(entity))
    };
    assert!(triangles(&level) == triangles(&level.replace("technique texture", "technique none")));
}
