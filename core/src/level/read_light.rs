//! Reads a `light` block.

use glam::Vec3;

use super::direction::direction;
use super::{Light, LightKind, color, words};
use crate::text::Reader;

pub fn light(reader: &mut Reader) -> Light {
    let mut light = Light { name: reader.optional_name(), ..Light::default() };
    let mut cone_at = None;
    reader.settings(&words::LIGHT, &mut light, |reader, keyword, light| {
        if keyword == "cone" {
            cone_at = Some(reader.keyword_span());
        }
        setting(reader, keyword, light)
    });
    if let Some(at) = cone_at.filter(|_| light.kind != LightKind::Spot) {
        reader.warning("no-effect", at, "only a spot light has a `cone`", "add `type spot`");
    }
    light
}

fn setting(reader: &mut Reader, keyword: &str, light: &mut Light) -> Option<()> {
    match keyword {
        "type" => light.kind = reader.choice(words::LIGHT_KINDS, light.kind)?,
        "position" => light.position = reader.vector()?,
        "direction" => light.direction = direction(reader)?,
        "diffuse" => light.diffuse = color::read(reader)?.truncate(),
        "specular" => light.specular = color::read(reader)?.truncate(),
        "attenuation" => {
            let values = reader.array::<4>("range constant linear quadratic")?;
            reader.require(values.iter().all(|&value| value >= 0.0), "numbers that are 0 or more");
            (light.range, light.attenuation) = (values[0], Vec3::from_slice(&values[1..]));
        }
        "cone" => {
            let values =
                reader.numbers(&[1, 2], "an angle in degrees, and optionally a falloff")?;
            (light.cone, light.falloff) = (values[0], values.get(1).copied().unwrap_or(1.0));
            let valid = light.cone > 0.0 && light.cone <= 180.0 && light.falloff >= 0.0;
            reader.require(valid, "an angle above 0 and up to 180, and a falloff of 0 or more");
        }
        "cast_shadows" => reader.switch(&mut light.cast_shadows),
        "static" => reader.switch(light.is_static.insert(true)),
        _ => {}
    }
    Some(())
}
