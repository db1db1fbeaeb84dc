use std::collections::HashMap;

use bevy::math::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::yard::*;

#[test]
fn a_floor_has_the_colours_of_the_formula_under_more_lights_than_the_renderer_takes() {
    let project = yard();
    project.write(
        "assets/materials.material",
        "material white { pass { lighting on ambient 1 0.5 0 diffuse 0.9 1 0.8 emissive 0 0 0.1 } }",
    );
    let lamp =
        |index: u8| vec3(f32::from(index) * 0.6 - 3.0, 0.8, f32::from(index % 3) * 2.0 - 2.0);
    let lamps: String = (0..10)
        .map(lamp)
        .map(|Vec3 { x, y, z }| {
            format!(
                "light {{ position {x} {y} {z} diffuse 0.3 0.2 0.1 attenuation 50 0.2 0.3 0.5 }}\n"
            )
        })
        .collect();
    let level = format!(
        "world_settings {{ ambient 0.1 0.2 0.3 }} {FLOOR} {lamps}
        light {{ type directional direction 0 -3 4 diffuse 0 0.25 0 }}
        light {{ type directional direction 0 1 0 }}
        light {{ position 0 1 0 static false }}
        light {{ type spot position 1 3 1 direction 0 -1 0 diffuse 0 0 0.9 cone 60 4 }}
        light {{ position -2 1 2 diffuse 0 0.3 0 attenuation 1.5 1 0 0 }}"
    );
    let cooked = project.bake(&level, "--bake");
    assert!(cooked.outcome.stderr.contains("unbaked-light"));

    let (floor, mut checked) = (cooked.floor(), 0);
    for at in spread() {
        let cosine = |light: Vec3| light.y / light.distance(vec3(at.x, 0.0, at.y));
        // How far outside the cone, and outside the range.
        let cone = at.distance(vec2(1.0, 1.0)) - 3.0 * 30_f32.to_radians().tan();
        let range = at.distance(vec2(-2.0, 2.0)) - 1.25_f32.sqrt();
        if cone.abs().min(range.abs()) < 0.12 {
            continue;
        }
        let pool = |light: Vec3| {
            let d = light.y / cosine(light);
            vec3(0.3, 0.2, 0.1) * cosine(light) * (1.0 / (0.2 + 0.3 * d + 0.5 * d * d)).min(1.0)
        };
        let light = (0..10).map(lamp).map(pool).sum::<Vec3>()
            + Vec3::Y * 0.25 * 0.6
            + Vec3::Z * 0.9 * cosine(vec3(1.0, 3.0, 1.0)).powi(5) * f32::from(cone < 0.0)
            + Vec3::Y * 0.3 * cosine(vec3(-2.0, 1.0, 2.0)) * f32::from(range < 0.0);
        let expected = (vec3(0.1, 0.1, 0.1) + light * vec3(0.9, 1.0, 0.8)).min(Vec3::ONE) * 255.0;
        assert!(floor(at).abs_diff_eq(expected, 4.5), "{} is not {expected} at {at}", floor(at));
        checked += 1;
    }
    assert!(checked > 800);
}

#[test]
fn a_small_pool_of_light_is_found_on_a_large_floor() {
    let project = yard();
    for light in ["attenuation 0.2 1 0 0", "type spot direction 0 -1 0 cone 120 0"] {
        let level = format!("{FLOOR} light {{ position 2.9 0.1 -0.7 {light} }}");
        let floor = project.bake(&level, "--bake").floor();
        assert!(floor(vec2(2.9, -0.7)).x > 230.0 && floor(vec2(2.5, -0.7)).x == 0.0, "{light}");
    }
}

#[test]
fn even_light_adds_no_triangles_and_leaves_a_mesh_shared() {
    let level = "light { type directional direction 0 -3 -4 }
        node { entity { mesh card.mesh } } node { position 5 0 0 scale -1 3 2 entity { mesh card.mesh } }";
    let cooked = yard().bake(level, "--bake");
    assert!(cooked.outcome.stderr.contains("baked 2 of 2 entities, adding 0 triangles to their 4"));
    assert_eq!(cooked.entities()[0].mesh, cooked.entities()[1].mesh);
    assert!(cooked.triangles(1).as_flattened().iter().all(|it| it.color == [204, 204, 204, 255]));
}

#[test]
fn added_triangles_keep_to_the_limit_and_open_no_crack_even_between_entities() {
    let level = "light { position 0.7 0.3 0.2 attenuation 9 0 0 20 }
        node { entity { mesh card.mesh } } node { position 2 0 0 entity { mesh card.mesh } }";
    let cooked = yard().bake(level, "--bake-triangles 300");
    let placed = |entity: u8| {
        let triangles = cooked.triangles(entity.into()).into_iter();
        let offset = Vec2::X * 2.0 * f32::from(entity);
        triangles.map(move |own| own.map(|it| Vec3::from(it.position).xy() + offset))
    };
    let triangles: Vec<_> = placed(0).chain(placed(1)).collect();
    let added = triangles.len() - 4;
    assert!((299..=300).contains(&added) && placed(1).count() > 10, "{added}");
    cooked.outcome.expect(0, &[&format!("adding {added} triangles"), "that is the limit"]);

    let areas = triangles.iter().map(|[a, b, c]| (b - a).perp_dot(c - a) / 2.0);
    assert!(areas.clone().all(|area| area > 0.0) && areas.sum::<f32>() == 8.0);
    let bits = |at: Vec2| at.to_array().map(f32::to_bits);
    let edges = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    let edges: HashMap<_, _> = edges.map(|(a, b)| ((bits(a), bits(b)), a.midpoint(b))).collect();
    for (&(from, to), middle) in &edges {
        let on_rim = middle.y.abs() == 1.0 || (middle.x - 1.0).abs() == 2.0;
        assert_eq!(edges.contains_key(&(to, from)), !on_rim, "at {middle}");
    }
}
