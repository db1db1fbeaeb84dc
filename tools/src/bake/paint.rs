//! Gives each vertex its colour.
//!
//! A vertex that was simply in or out of a shadow would make its edge a row of teeth. So it takes
//! the mean of probes in the faces around it, and the edge is smooth.

use bevy::math::{Vec3, Vec4, vec3};
use bevy::platform::collections::HashMap;

use super::face::{self, Corner, Face};
use super::finish::Response;
use super::lighting::Lighting;

/// The weights of the probes in a face, for its first corner. They are spread as its colour is.
const PROBES: [Vec3; 6] = [
    vec3(0.82, 0.09, 0.09),
    vec3(0.62, 0.30, 0.08),
    vec3(0.62, 0.08, 0.30),
    vec3(0.38, 0.31, 0.31),
    vec3(0.30, 0.58, 0.12),
    vec3(0.30, 0.12, 0.58),
];

/// The colours of each face's corners.
pub fn paint(faces: &[Face], lighting: &Lighting) -> Vec<[[u8; 4]; 3]> {
    let probed = face::map(faces, |face| {
        [0, 1, 2].map(|index| {
            let turned = |weights: Vec3| Vec3::from([3, 4, 5].map(|at| weights[(at - index) % 3]));
            let probes = PROBES.iter().map(|&weights| face.position_at(turned(weights)));
            let colors = probes.map(|probe| lighting.color(face, &face.corners[index], probe));
            colors.sum::<Vec3>() / PROBES.len() as f32
        })
    });
    let mut sums = HashMap::<_, Vec4>::default();
    for (face, colors) in faces.iter().zip(probed) {
        let weight = face.area().max(1e-30);
        for (corner, color) in face.corners.iter().zip(colors) {
            *sums.entry(face.joint(corner)).or_default() += color.extend(1.0) * weight;
        }
    }
    let painted = |face: &Face, corner: &Corner| {
        let sum = sums[&face.joint(corner)];
        bytes(match lighting.finish(face).response {
            None => corner.color,
            // The pass has the alpha.
            Some(Response::Lit { diffuse: Some(_), .. }) => sum / sum.w,
            Some(_) => (sum / sum.w).with_w(corner.color.w),
        })
    };
    faces.iter().map(|face| face.corners.each_ref().map(|corner| painted(face, corner))).collect()
}

fn bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(|channel| (channel * 255.0).round() as u8)
}
