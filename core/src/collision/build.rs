//! Builds the tree from the top, by the surface area heuristic over bins.

use alloc::vec;
use alloc::vec::Vec;

use glam::Vec3;

use super::aabb::Aabb;

const LEAF_TRIANGLES: usize = 4;
const BINS: usize = 16;
/// Below this depth triangles are simply halved, since the heuristic may peel off one at a time.
const FREE_DEPTH: usize = 32;
/// Halving ends within 32 further levels, for any count that fits a [`Node`].
pub(super) const MAX_DEPTH: usize = FREE_DEPTH + 32;

type Numbered = ([Vec3; 3], usize);

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub bounds: Aabb,
    /// A leaf's first triangle, or the first of a branch's two nodes.
    pub first: u32,
    /// Of a leaf's triangles. 0 for a branch.
    pub count: u32,
}

/// Puts the triangles in the order of the leaves.
pub(super) fn tree(triangles: &mut [Numbered]) -> Vec<Node> {
    if triangles.is_empty() {
        return Vec::new();
    }
    let leaf = |first: usize, own: &[Numbered]| Node {
        bounds: Aabb::around(own.iter().flat_map(|(corners, _)| *corners)),
        first: first as u32,
        count: own.len() as u32,
    };
    let mut nodes = vec![leaf(0, triangles)];
    let mut waiting = vec![(0, 0)];
    while let Some((index, depth)) = waiting.pop() {
        let (first, children) = (nodes[index].first as usize, nodes.len());
        let own = &mut triangles[first..][..nodes[index].count as usize];
        if own.len() > LEAF_TRIANGLES {
            let middle = divide(own, depth);
            (nodes[index].first, nodes[index].count) = (children as u32, 0);
            nodes.extend([leaf(first, &own[..middle]), leaf(first + middle, &own[middle..])]);
            waiting.extend([(children + 1, depth + 1), (children, depth + 1)]);
        }
    }
    nodes
}

fn center((corners, _): &Numbered) -> Vec3 {
    Aabb::around(*corners).center()
}

/// Arranges the triangles as two groups, neither empty, and gives the size of the first.
fn divide(triangles: &mut [Numbered], depth: usize) -> usize {
    let centers = Aabb::around(triangles.iter().map(center));
    let spread = centers.max - centers.min;
    let axis = spread.max_position();
    let bin = |triangle: &Numbered| {
        let along = (center(triangle)[axis] - centers.min[axis]) / spread[axis];
        ((along * BINS as f32) as usize).min(BINS - 1)
    };
    let cut = if depth < FREE_DEPTH { cheapest_cut(triangles, bin) } else { None };
    let Some(cut) = cut else {
        let middle = triangles.len() / 2;
        triangles
            .select_nth_unstable_by(middle, |a, b| center(a)[axis].total_cmp(&center(b)[axis]));
        return middle;
    };
    let mut middle = 0;
    for index in 0..triangles.len() {
        if bin(&triangles[index]) < cut {
            triangles.swap(index, middle);
            middle += 1;
        }
    }
    middle
}

/// The first bin of the second group. `None` if all are in one bin.
fn cheapest_cut(triangles: &[Numbered], bin: impl Fn(&Numbered) -> usize) -> Option<usize> {
    let join = |a: (Aabb, usize), b: (Aabb, usize)| (a.0.union(b.0), a.1 + b.1);
    let mut bins = [(Aabb::EMPTY, 0); BINS];
    for triangle in triangles {
        let own = &mut bins[bin(triangle)];
        *own = join(*own, (Aabb::around(triangle.0), 1));
    }
    let cost = |bins: &[(Aabb, usize)]| {
        let (bounds, count) = bins.iter().copied().reduce(join)?;
        (count > 0).then(|| bounds.area() * count as f32)
    };
    let cuts = (1..BINS).filter(|&cut| bins[cut].1 > 0);
    let costs = cuts.filter_map(|cut| Some((cost(&bins[..cut])? + cost(&bins[cut..])?, cut)));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cut)| cut)
}
