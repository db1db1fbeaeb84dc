//! Cuts faces into triangles.

use chrysalis_core::{Diagnostic, Place};
use earcut::Earcut;
use glam::DVec3;

use super::geometry::{Geometry, fan};

/// The most corners of a face that is not a fan. Clipping ears takes quadratic time at worst.
const MAX_CONCAVE_CORNERS: usize = 10_000;
/// The share of a face's area by which its triangles may differ from it through rounding.
const TOLERANCE: f64 = 1e-6;

#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f64>,
    ears: Vec<u32>,
    triangles: Vec<[usize; 3]>,
    /// The first face whose outline crosses itself.
    crossed: Option<usize>,
}

impl Triangulator {
    /// Places in the geometry's `corners`, wound as the face is.
    pub fn cut(&mut self, geometry: &Geometry, face: usize) -> Result<&[[usize; 3]], Diagnostic> {
        let corners = geometry.face(face);
        self.triangles.clear();
        self.triangles.extend(fan(corners.clone()));
        if corners.len() == 3 {
            return Ok(&self.triangles);
        }
        // A fan covers the face exactly unless a triangle is turned over, so that of a convex face does.
        let area = geometry.face_area(face);
        let least = -TOLERANCE * area.length_squared();
        if self.triangles.iter().any(|&triangle| geometry.area(triangle).dot(area) < least) {
            if corners.len() > MAX_CONCAVE_CORNERS {
                let (number, count) = (face + 1, corners.len());
                let cause = format!(
                    "face {number} is concave with {count} corners, and the limit is {MAX_CONCAVE_CORNERS}"
                );
                return Err(Diagnostic::error("over-limit", Place::File, cause)
                    .with_hint("export it as triangles"));
            }
            self.clip_ears(geometry, face, area);
        }
        Ok(&self.triangles)
    }

    /// What there is to say of the faces that were cut.
    pub fn warning(&self) -> Option<Diagnostic> {
        let cause = format!(
            "faces whose outline crosses itself, such as face {}, are filled only roughly",
            self.crossed? + 1
        );
        Some(Diagnostic::warning("degenerate-face", Place::File, cause))
    }

    fn clip_ears(&mut self, geometry: &Geometry, face: usize, area: DVec3) {
        let corners = geometry.face(face);
        // Leaving out an axis rounds nothing, so corners that are in line stay in line.
        let axis = area.abs().max_position();
        let flat = corners.clone().map(|corner| {
            [1, 2].map(|next| f64::from(geometry.position(corner)[(axis + next) % 3]))
        });
        self.earcut.earcut(flat, &[], &mut self.ears);
        let ears = self
            .ears
            .as_chunks::<3>()
            .0
            .iter()
            .map(|ear| ear.map(|at| corners.start + at as usize));
        let covered: f64 = ears.clone().map(|ear| geometry.area(ear)[axis]).sum();
        if (covered.abs() / area[axis].abs() - 1.0).abs() > TOLERANCE {
            self.crossed.get_or_insert(face);
            // Clipping leaves a hole in a twisted quad, and the fan does not.
            if corners.len() == 4 || self.ears.is_empty() {
                return;
            }
        }
        let turned = covered * area[axis] < 0.0;
        self.triangles.clear();
        self.triangles.extend(ears.map(|[a, b, c]| if turned { [a, c, b] } else { [a, b, c] }));
    }
}
