//! Points where the light is likely to differ from that around them. Even samples of a large face
//! would miss a small pool of light, or a thin shadow.

use std::f32::consts::TAU;

use bevy::math::{Vec3, ops};
use chrysalis_core::collision::{Bvh, Ray};
use chrysalis_core::level::{Light, LightKind};

use super::face::Face;
use super::lighting::Lighting;

/// The most shadows that are followed, over all the lights.
const MAX_RAYS: usize = 200_000;
/// The rays around a spot's axis, which may itself pass over the floor.
const SPOKES: u8 = 8;

/// The points on each face.
pub fn find(faces: &[Face], lighting: &Lighting) -> Vec<Vec<Vec3>> {
    let mut found = vec![Vec::new(); faces.len()];
    let bvh = Bvh::new(faces.iter().map(Face::positions));
    let mut follow = |start: Vec3, direction: Vec3, reach: f32| {
        bvh.any(&Ray::new(start, direction, reach), |hit| {
            found[hit.triangle].push(faces[hit.triangle].position_at(hit.weights));
            false
        })
    };
    for light in lighting.lamps.iter().map(|lamp| lamp.light) {
        spokes(light).for_each(|direction| _ = follow(light.position, direction, light.range));
    }
    let casting = || lighting.lamps.iter().filter(|lamp| lamp.light.cast_shadows);
    let step = (casting().count() * lighting.occluders.middles().len()).div_ceil(MAX_RAYS).max(1);
    for lamp in casting() {
        for middle in lighting.occluders.middles().step_by(step) {
            let way @ (toward, _) = lamp.seen_from(middle);
            if lamp.covers(way) {
                let is_sun = lamp.light.kind == LightKind::Directional;
                follow(middle, -toward, if is_sun { f32::INFINITY } else { lamp.light.range });
            }
        }
    }
    for (face, found) in faces.iter().zip(&mut found) {
        for lamp in lighting.lamps.iter().filter(|lamp| lamp.light.kind != LightKind::Directional) {
            let Light { position, range, .. } = *lamp.light;
            // From farther away, the pool is as wide as the face.
            let within = range.min(face.origin.size);
            if face.corners[0].position.distance(position) < within + face.origin.size {
                let point = nearest(face, position);
                found.extend((point.distance(position) < within).then_some(point));
            }
        }
    }
    found
}

/// Directions within a spot's cone. Other lights have none.
fn spokes(light: &Light) -> impl Iterator<Item = Vec3> {
    let (x, y) = light.direction.any_orthonormal_pair();
    let (across, along) = ops::sin_cos(light.cone.to_radians() * 0.4);
    let around = (0..SPOKES).map(move |spoke| {
        let (sin, cos) = ops::sin_cos(TAU * f32::from(spoke) / f32::from(SPOKES));
        light.direction * along + (x * cos + y * sin) * across
    });
    around.chain([light.direction]).filter(|_| light.kind == LightKind::Spot)
}

fn nearest(face: &Face, to: Vec3) -> Vec3 {
    let [a, b, c] = face.positions();
    let below = to - (to - a).project_onto_normalized(face.origin.normal);
    if face.weights_at(below).min_element() >= 0.0 {
        return below;
    }
    let on_edge = |(from, end): (Vec3, Vec3)| {
        from.lerp(end, ((to - from).dot(end - from) / from.distance_squared(end)).clamp(0.0, 1.0))
    };
    let nearer = |a: Vec3, b: Vec3| if a.distance(to) < b.distance(to) { a } else { b };
    [(a, b), (b, c), (c, a)].map(on_edge).into_iter().fold(a, nearer)
}
