//! Halves the faces whose corners tell least about their light, worst first.
//!
//! An edge is split in all the faces that share it, so no crack opens. And as in Rivara's
//! longest-edge bisection, it is split only once it is the longest of each, so no slivers are made.

use std::collections::BinaryHeap;

use bevy::math::{Vec3, vec3};
use bevy::platform::collections::HashMap;
use indicatif::ProgressBar;

use super::face::{self, Corner, Face, Joint, Point};
use super::lighting::Lighting;
use super::witnesses;

/// An error of colour that passes for none.
const TOLERANCE: f32 = 3.0 / 255.0;
/// The edge of a shadow is never exact, so a face this small is left alone: 6 cm, in metres.
const FINEST: f32 = 1.0 / 16.0;
/// Or this share of a level that is smaller than a room.
const FINEST_OF_LEVEL: f32 = 1.0 / 256.0;
/// The most witnesses that are heard for a face.
const WITNESSES: usize = 8;
/// Keeps a probe off the edges of its face, which may lie in a wall.
const INSET: f32 = 0.02;
const SAMPLES: [Vec3; 10] = [
    Vec3::X,
    Vec3::Y,
    Vec3::Z,
    vec3(0.5, 0.5, 0.0),
    vec3(0.0, 0.5, 0.5),
    vec3(0.5, 0.0, 0.5),
    vec3(0.6, 0.2, 0.2),
    vec3(0.2, 0.6, 0.2),
    vec3(0.2, 0.2, 0.6),
    Vec3::splat(1.0 / 3.0),
];

/// The bits of its squared length, which sort as the length does, and its ends in order.
type Edge = (u32, [Point; 2]);

/// Adds at most `limit` faces, and says whether more were wanted.
pub fn refine(faces: &mut Vec<Face>, lighting: &Lighting, limit: usize) -> bool {
    let corners = || faces.iter().flat_map(Face::positions);
    let span = corners().fold(Vec3::MIN, Vec3::max).distance(corners().fold(Vec3::MAX, Vec3::min));
    let mut refiner = Refiner {
        lighting,
        finest: FINEST.min(span * FINEST_OF_LEVEL),
        witnesses: witnesses::find(faces, lighting),
        sharers: HashMap::default(),
        colors: HashMap::default(),
        worst: BinaryHeap::new(),
        faces,
    };
    refiner.begin();
    let (before, progress) = (refiner.faces.len(), ProgressBar::new(limit as u64));
    let at_limit = loop {
        let Some(&(_, index, edge)) = refiner.worst.peek() else { break false };
        if longest(&refiner.faces[index]) != edge {
            // It has been halved since.
            refiner.worst.pop();
            continue;
        }
        let edge = refiner.first_to_split(edge);
        let added = refiner.faces.len() - before + refiner.sharers[&edge].len();
        if added > limit {
            break true;
        }
        refiner.split(edge);
        progress.set_position(added as u64);
    };
    progress.finish_and_clear();
    at_limit
}

/// Edge `i` runs from corner `i` to the next.
fn edges(face: &Face) -> [Edge; 3] {
    [0, 1, 2].map(|index| {
        let (from, to) = (&face.corners[index], &face.corners[(index + 1) % 3]);
        let (a, b) = (from.point(), to.point());
        (from.position.distance_squared(to.position).to_bits(), [a.min(b), a.max(b)])
    })
}

fn longest(face: &Face) -> Edge {
    let [a, b, c] = edges(face);
    a.max(b).max(c)
}

fn sample(face: &Face, weights: Vec3, lighting: &Lighting) -> Vec3 {
    let probe = face.position_at(weights.lerp(Vec3::splat(1.0 / 3.0), INSET));
    lighting.color(face, &face.corner_at(weights), probe)
}

struct Refiner<'a> {
    lighting: &'a Lighting<'a>,
    faces: &'a mut Vec<Face>,
    finest: f32,
    /// By face.
    witnesses: Vec<Vec<Vec3>>,
    /// The faces at each edge.
    sharers: HashMap<Edge, Vec<usize>>,
    /// As one of its faces has it. Where a shadow ends along an edge, the faces on the other side
    /// then differ from their corners, as they will once they are painted.
    colors: HashMap<Joint, Vec3>,
    /// The bits of a face's need, its index, and its longest edge at the time.
    worst: BinaryHeap<(u32, usize, Edge)>,
}

impl Refiner<'_> {
    fn begin(&mut self) {
        (0..self.faces.len()).for_each(|index| self.color_corners(index));
        let needs =
            face::map(self.faces, |face| self.need(face, &self.witnesses[face.origin.number]));
        needs.into_iter().enumerate().for_each(|(index, need)| self.enter(index, need));
    }

    fn color_corners(&mut self, index: usize) {
        let face = &self.faces[index];
        for (corner, weights) in face.corners.iter().zip(Vec3::AXES) {
            self.colors
                .entry(face.joint(corner))
                .or_insert_with(|| sample(face, weights, self.lighting));
        }
    }

    fn enter(&mut self, index: usize, need: Option<f32>) {
        let face = &self.faces[index];
        edges(face).into_iter().for_each(|edge| self.sharers.entry(edge).or_default().push(index));
        self.worst.extend(need.map(|need| (need.to_bits(), index, longest(face))));
    }

    /// How much would be gained by halving a face. `None` if it is good enough.
    fn need(&self, face: &Face, witnesses: &[Vec3]) -> Option<f32> {
        self.lighting.finish(face).response?;
        let length = f32::from_bits(longest(face).0).sqrt();
        if length <= self.finest.max(16.0 * face.origin.clearance) {
            return None;
        }
        let [a, b, c] = face.corners.each_ref().map(|corner| self.colors[&face.joint(corner)]);
        let error = |weights: Vec3, color: Vec3| {
            (a * weights.x + b * weights.y + c * weights.z - color).abs().max_element()
        };
        let heard = witnesses.iter().step_by(witnesses.len().div_ceil(WITNESSES).max(1));
        let heard = heard.map(|&point| {
            let weights = face.weights_at(point);
            error(weights, self.lighting.color(face, &face.corner_at(weights), point))
        });
        let sampled =
            SAMPLES.into_iter().map(|weights| error(weights, sample(face, weights, self.lighting)));
        let error = sampled.chain(heard).fold(0.0, f32::max);
        (error > TOLERANCE).then(|| error * face.area())
    }

    /// Follows ever longer edges, to one that is the longest of all its faces.
    fn first_to_split(&self, mut edge: Edge) -> Edge {
        let around = |edge| self.sharers[&edge].iter().map(|&index| longest(&self.faces[index]));
        while let Some(longer) = around(edge).find(|&other| other > edge) {
            edge = longer;
        }
        edge
    }

    fn split(&mut self, edge: Edge) {
        for index in self.sharers.remove(&edge).unwrap_or_default() {
            let (face, own) = (self.faces[index], edges(&self.faces[index]));
            let Some(from) = own.iter().position(|&other| other == edge) else { continue };
            for other in &own {
                self.sharers
                    .get_mut(other)
                    .into_iter()
                    .for_each(|all| all.retain(|&it| it != index));
            }
            let to = (from + 1) % 3;
            let middle = Corner::between(&face.corners[from], &face.corners[to]);
            let (mut first, mut second) = (face, face);
            (first.corners[to], second.corners[from]) = (middle, middle);
            let (near, far) = self.witnesses[index].iter().partition(|&&point| {
                let weights = face.weights_at(point);
                weights[from] > weights[to]
            });
            (self.faces[index], self.witnesses[index]) = (first, near);
            self.faces.push(second);
            self.witnesses.push(far);
            for half in [index, self.faces.len() - 1] {
                self.color_corners(half);
                self.enter(half, self.need(&self.faces[half], &self.witnesses[half]));
            }
        }
    }
}
