//! A tree of boxes over triangles, and the walk of a ray through it.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use glam::Vec3;

use super::build::{self, MAX_DEPTH, Node};
use super::{Hit, Ray};

/// Triangles, arranged so that a query looks at few of them. Queries allocate nothing.
///
/// A ray meets a triangle from either side, and never slips between two that share an edge.
#[derive(Clone, Debug, Default)]
pub struct Bvh {
    /// The root is first.
    nodes: Vec<Node>,
    /// In the order of the leaves, each with its place in the order given.
    triangles: Vec<([Vec3; 3], usize)>,
}

impl Bvh {
    /// A triangle that is not finite keeps its number, and is never met.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let numbered = triangles.into_iter().zip(0..);
        let mut triangles: Vec<_> =
            numbered.filter(|(corners, _)| corners.iter().all(|at| at.is_finite())).collect();
        Self { nodes: build::tree(&mut triangles), triangles }
    }

    /// The first triangle on a ray.
    pub fn nearest(&self, ray: &Ray) -> Option<Hit> {
        let mut nearest = None;
        _ = self.walk(ray, |hit| ControlFlow::Continue(nearest.insert(hit).distance));
        nearest
    }

    /// Whether a ray meets a triangle that `counts`, which is asked about them in no fixed order
    /// until it says so.
    pub fn any(&self, ray: &Ray, mut counts: impl FnMut(Hit) -> bool) -> bool {
        let visit = |hit| match counts(hit) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(ray.reach),
        };
        self.walk(ray, visit).is_break()
    }

    /// `visit` gives the distance up to which further hits are wanted.
    fn walk(
        &self,
        ray: &Ray,
        mut visit: impl FnMut(Hit) -> ControlFlow<(), f32>,
    ) -> ControlFlow<()> {
        let mut reach = ray.reach;
        let mut waiting = [0; MAX_DEPTH + 1];
        let mut count = usize::from(!self.nodes.is_empty());
        while count > 0 {
            count -= 1;
            let node = &self.nodes[waiting[count] as usize];
            let first = node.first as usize;
            if node.count > 0 {
                for (corners, number) in &self.triangles[first..][..node.count as usize] {
                    if let Some(hit) = ray.hit(corners, *number, reach) {
                        reach = visit(hit)?;
                    }
                }
                continue;
            }
            let entered =
                |child: u32| (ray.entry(&self.nodes[child as usize].bounds, reach), child);
            let (a, b) = (entered(node.first), entered(node.first + 1));
            // The nearer goes on top.
            for (entry, child) in if a.0 < b.0 { [b, a] } else { [a, b] } {
                if entry.is_some() {
                    waiting[count] = child;
                    count += 1;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
