use std::f32::consts::PI;

use chrysalis_core::level::Light;
use glam::vec3;
use serde_json::{Value, json};

use super::fixture::{Fixture, close};
use crate::scene::display_encoded;

pub fn lit(mut file: Fixture, light: Value) -> Fixture {
    file.json["nodes"][0]["extensions"] = json!({"KHR_lights_punctual": {"light": 0}});
    file.with(json!({"extensions": {"KHR_lights_punctual": {"lights": [light]}}}))
}

fn light(generator: &str, light: Value) -> Light {
    let mut file = lit(Fixture::triangle(), light);
    file.json["asset"]["generator"] = generator.into();
    file.read().0.nodes.remove(0).light.unwrap()
}

#[test]
fn a_lamp_is_as_bright_as_in_blender_in_each_of_its_units() {
    let lamps =
        [("4.2.57", 1000.0, 54_351.4), ("4.2.57", 100.0, 7.958), ("3.3.27", 1000.0, 1000.0)];
    for (version, watts, intensity) in lamps {
        let generator = format!("Khronos glTF Blender I/O v{version}");
        let lamp = light(&generator, json!({"type": "point", "intensity": intensity}));
        for distance in [6.0, 10.0, 40.0] {
            let white = display_encoded(watts / (4.0 * PI * PI * distance * distance));
            let strength = 1.0 / lamp.attenuation.dot(vec3(1.0, distance, distance * distance));
            assert!(
                (strength - white).abs() < 0.02 && lamp.range > distance,
                "{strength} is not {white}"
            );
        }
    }
}

#[test]
fn a_sun_is_as_bright_in_lux_as_without_units_and_at_most_white() {
    for (intensity, expected) in [(1.0, 0.6), (683.0, 0.6), (100_000.0, 1.0)] {
        let sun =
            light("", json!({"type": "directional", "intensity": intensity, "color": [1, 0, 1]}));
        close(sun.diffuse, [expected, 0.0, expected]);
    }
}

#[test]
fn a_spot_keeps_its_cone_and_range() {
    let spot = light("", json!({"type": "spot", "range": 2, "spot": {"outerConeAngle": PI / 6.0}}));
    close([spot.cone, spot.range, (PI / 12.0).cos().powf(spot.falloff)], [60.0, 2.0, 0.5]);
}
