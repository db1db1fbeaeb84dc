//! The GE's lighting, on the processor.
//!
//! A triangle that has to be cut is lit at its own corners first. Were the GE to light the new
//! corners, the light on a wall would swim as the camera turned.

use bevy::math::{Vec3, Vec4, Vec4Swizzles, ops};
use chrysalis_core::float::sqrt;

use super::lights::{Kind, ViewLight};
use super::step::Surface;

/// A zero vector stays zero.
pub fn unit(vector: Vec3) -> Vec3 {
    vector * (1.0 / sqrt(vector.length_squared().max(1e-30)))
}

/// The colour of a vertex, whose position and unit normal are in view space.
pub fn shade(
    surface: &Surface,
    (lights, scene_ambient): (&[Option<ViewLight>], Vec3),
    (position, normal, color): (Vec3, Vec3, Vec4),
) -> Vec4 {
    let tracking = surface.tracking;
    if !surface.lit {
        return if tracking.diffuse { color } else { color * surface.diffuse };
    }
    let (mut diffuse, mut specular) = (Vec3::ZERO, Vec3::ZERO);
    for light in lights.iter().flatten() {
        let (toward, strength) = reaching(light, position);
        let facing = normal.dot(toward);
        if facing > 0.0 && strength > 0.0 {
            diffuse += bytes(light.record.diffuse.xyz()) * (strength * facing);
            if surface.has_highlights() {
                let highlight = power(normal.dot(unit(toward + Vec3::Z)), surface.shininess);
                specular += bytes(light.record.specular.xyz()) * (strength * highlight);
            }
        }
    }
    let own = |tracked, stated| if tracked { color.xyz() } else { stated };
    let sum = surface.emissive
        + bytes(scene_ambient) * own(tracking.ambient, surface.ambient)
        + diffuse * own(tracking.diffuse, surface.diffuse.xyz())
        + specular * own(tracking.specular, surface.specular);
    let alpha = if tracking.diffuse { 1.0 } else { surface.diffuse.w };
    bytes(sum).extend(alpha * if tracking.diffuse || tracking.ambient { color.w } else { 1.0 })
}

/// The direction toward a light, and how much of it arrives.
fn reaching(light: &ViewLight, position: Vec3) -> (Vec3, f32) {
    if light.kind == Kind::Directional {
        return (light.position, 1.0);
    }
    let offset = light.position - position;
    let gap = sqrt(offset.length_squared()).max(1e-15);
    let (toward, attenuation) = (offset * (1.0 / gap), light.record.attenuation);
    let strength = 1.0 / attenuation.xyz().dot(Vec3::new(1.0, gap, gap * gap)).max(1.0);
    let cosine = light.backward.dot(toward);
    match light.kind {
        Kind::Spot if cosine < light.record.diffuse.w => (toward, 0.0),
        Kind::Spot => (toward, strength * power(cosine, attenuation.w)),
        _ => (toward, strength),
    }
}

fn power(base: f32, exponent: f32) -> f32 {
    ops::powf(base.max(1e-20), exponent)
}

fn bytes(color: Vec3) -> Vec3 {
    color.clamp(Vec3::ZERO, Vec3::ONE)
}
