//! The engine's shading, without highlights, for any number of lights.

use bevy::math::{Vec3, ops, vec3};
use chrysalis_core::level::{LevelFile, Light, LightKind};

use super::face::{Corner, Face};
use super::finish::{Finish, Response};
use super::occluders::Occluders;
use super::scene::Scene;

pub struct Lighting<'a> {
    pub lamps: Vec<Lamp<'a>>,
    pub occluders: Occluders<'a>,
    finishes: &'a [Finish],
    ambient: Vec3,
    shadow_color: Vec3,
}

pub struct Lamp<'a> {
    pub light: &'a Light,
    /// Of half a spot's cone.
    cosine: f32,
}

impl Lamp<'_> {
    /// Its direction and its distance from a point.
    pub fn seen_from(&self, point: Vec3) -> (Vec3, f32) {
        match self.light.kind {
            LightKind::Directional => (-self.light.direction, f32::INFINITY),
            _ => (self.light.position - point).normalize_and_length(),
        }
    }

    /// Whether a point is within its range and its cone.
    pub fn covers(&self, (toward, distance): (Vec3, f32)) -> bool {
        let Light { kind, range, direction, .. } = *self.light;
        kind == LightKind::Directional
            || distance <= range
                && (kind == LightKind::Point || -direction.dot(toward) >= self.cosine)
    }

    /// At a point that it covers.
    fn strength(&self, (toward, distance): (Vec3, f32)) -> f32 {
        let Light { kind, attenuation, direction, falloff, .. } = *self.light;
        let near = || attenuation.dot(vec3(1.0, distance, distance * distance)).max(1.0).recip();
        match kind {
            LightKind::Directional => 1.0,
            LightKind::Point => near(),
            LightKind::Spot => near() * ops::powf((-direction.dot(toward)).max(1e-20), falloff),
        }
    }
}

impl<'a> Lighting<'a> {
    pub fn new(level: &LevelFile, scene: &'a Scene) -> Self {
        let lamp =
            |light: &'a Light| Lamp { light, cosine: ops::cos(light.cone.to_radians() / 2.0) };
        Self {
            lamps: scene.lights.iter().map(lamp).collect(),
            occluders: Occluders::new(scene),
            finishes: &scene.finishes,
            ambient: level.world.ambient,
            shadow_color: level.world.shadow_color.truncate(),
        }
    }

    pub fn finish(&self, face: &Face) -> &Finish {
        &self.finishes[face.origin.finish]
    }

    /// The colour of a point of a face. What changes abruptly, which is range, cone and shadow, is
    /// taken at `probe` instead, so that a mean over several probes smooths only that.
    pub fn color(&self, face: &Face, at: &Corner, probe: Vec3) -> Vec3 {
        let (finish, own) = (self.finish(face), at.color.truncate());
        let reaching = self.lamps.iter().map(|lamp| (lamp, lamp.seen_from(probe)));
        let reaching = reaching.filter(|(lamp, way)| lamp.covers(*way));
        let shade = |lamp: &Lamp, way, normal| {
            let may = finish.receives && lamp.light.cast_shadows;
            let hidden = may && self.occluders.hide(probe, &face.origin, normal, way);
            if hidden { self.shadow_color } else { Vec3::ONE }
        };
        let color = match finish.response {
            None => own,
            Some(Response::Shadowed) => {
                reaching.fold(own, |color, (lamp, way)| color * shade(lamp, way, Vec3::ZERO))
            }
            Some(Response::Lit { ambient, diffuse, emissive }) => {
                let normal = at.normal.normalize_or_zero();
                let given = reaching.filter_map(|(lamp, way)| {
                    let seen = lamp.seen_from(at.position);
                    let amount = normal.dot(seen.0) * lamp.strength(seen);
                    (amount > 0.0).then(|| lamp.light.diffuse * amount * shade(lamp, way, normal))
                });
                emissive
                    + self.ambient * ambient.unwrap_or(own)
                    + given.sum::<Vec3>() * diffuse.unwrap_or(own)
            }
        };
        color.clamp(Vec3::ZERO, Vec3::ONE)
    }
}
