//! The nearest points of a segment and a triangle.
//!
//! Those of two segments follow Ericson, "Real-Time Collision Detection", 5.1.9.

use glam::Vec3;

use crate::float::sqrt;

/// The squared sine of a corner so sharp that rounding spoils the normal. Only the edges of such
/// a triangle count.
const SLIVER: f32 = 1e-7;
/// A squared length that counts as none. It keeps clear of subnormal numbers.
const TINY: f32 = 1e-24;

/// `Vec3::length` would take its root in software on the PSP.
#[inline]
pub(super) fn length(vector: Vec3) -> f32 {
    sqrt(vector.length_squared())
}

#[inline]
pub(super) fn unit(vector: Vec3) -> Option<Vec3> {
    let squared = vector.length_squared();
    (squared > TINY && squared < f32::INFINITY).then(|| vector * (1.0 / sqrt(squared)))
}

/// A triangle as seen from a point nearby, which keeps numbers small far from the world's origin.
pub(super) struct Triangle {
    pub corners: [Vec3; 3],
    /// From each corner to the next.
    edges: [Vec3; 3],
    /// A sliver has none.
    pub normal: Option<Vec3>,
}

pub(super) struct Nearest {
    /// For a segment that passes through, minus the length of its shorter part along `normal`.
    pub distance: f32,
    /// On the triangle.
    pub point: Vec3,
    /// Toward the segment.
    pub normal: Vec3,
    /// The triangle's normal, on that side.
    pub face: Vec3,
}

impl Triangle {
    #[inline]
    pub fn new(&[a, b, c]: &[Vec3; 3], origin: Vec3) -> Self {
        let edges = [b - a, c - b, a - c];
        let across = edges[2].cross(edges[0]);
        let least = SLIVER * edges[2].length_squared() * edges[0].length_squared();
        let normal = if across.length_squared() > least { unit(across) } else { None };
        Self { corners: [a - origin, b - origin, c - origin], edges, normal }
    }

    /// To the segment from `start` to `start + axis`.
    pub fn nearest(&self, start: Vec3, axis: Vec3) -> Nearest {
        self.over_face(start, axis).unwrap_or_else(|| self.beside_edge(start, axis))
    }

    /// If the segment's nearest point to the plane is not over the triangle, an edge is nearest.
    #[inline]
    fn over_face(&self, start: Vec3, axis: Vec3) -> Option<Nearest> {
        let normal = self.normal?;
        let (from, rise) = (normal.dot(start - self.corners[0]), normal.dot(axis));
        let (face, from, rise) =
            if from + from + rise < 0.0 { (-normal, -from, -rise) } else { (normal, from, rise) };
        let (end, distance) = if rise < 0.0 { (start + axis, from + rise) } else { (start, from) };
        let point = match distance < 0.0 {
            true => start - axis * (from / rise),
            false => end - face * distance,
        };
        let within = |at: usize| self.edges[at].cross(point - self.corners[at]).dot(normal) >= 0.0;
        let is_over = within(0) && within(1) && within(2);
        is_over.then_some(Nearest { distance, point, normal: face, face })
    }

    #[inline]
    fn beside_edge(&self, start: Vec3, axis: Vec3) -> Nearest {
        let (mut least, mut point, mut gap) = (f32::INFINITY, self.corners[0], Vec3::ZERO);
        for (&corner, &edge) in self.corners.iter().zip(&self.edges) {
            let offset = start - corner;
            let (on_axis, on_edge) = nearest_shares(offset, axis, edge);
            let own = offset + axis * on_axis - edge * on_edge;
            if own.length_squared() < least {
                (least, point, gap) = (own.length_squared(), corner + edge * on_edge, own);
            }
        }
        let normal = unit(gap).or(self.normal).unwrap_or(Vec3::Y);
        let face = self.normal.map_or(normal, |it| if it.dot(normal) < 0.0 { -it } else { it });
        Nearest { distance: sqrt(least), point, normal, face }
    }
}

/// How far along each of two segments their nearest points are. The first starts at `offset` from
/// the start of the second.
#[inline]
pub(super) fn nearest_shares(offset: Vec3, first: Vec3, second: Vec3) -> (f32, f32) {
    let share = |part: f32, whole: f32| match part {
        _ if part <= 0.0 => 0.0,
        _ if part < whole => part / whole,
        _ => 1.0,
    };
    let (aa, ab, bb) = (first.length_squared(), first.dot(second), second.length_squared());
    let (a, b) = (first.dot(offset), second.dot(offset));
    // By cross products, which unlike `aa * bb - ab * ab` stay accurate when nearly parallel.
    let across = first.cross(second);
    let on_first = share(across.dot(second.cross(offset)), across.length_squared());
    match ab * on_first + b {
        along if along <= 0.0 => (share(-a, aa), 0.0),
        along if along < bb => (on_first, along / bb),
        _ => (share(ab - a, aa), 1.0),
    }
}
