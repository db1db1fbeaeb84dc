//! What a body touches, and whether that holds it up.

use glam::Vec3;

use super::mover::{Mover, SKIN};
use super::planes::Planes;
use crate::collision::sweep::GRAZE;
use crate::collision::triangle::unit;
use crate::collision::{Capsule, Contact, Overlap};

/// What is nearer than this is touched.
pub(super) const TOUCH: f32 = 2.0 * SKIN;
/// Enough for a corner of a grid on each of two sides.
const MAX_TOUCHED: usize = 12;
/// In one step. What is left of an overlap waits for the next.
const MAX_PUSHES: usize = 4;
/// The least `y` of the normal at which the edge of a floor holds a body over a drop.
const BRINK: f32 = 0.5;

/// Ground, as a plane that can be walked.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub point: Vec3,
    pub normal: Vec3,
}

/// The nearest triangles, nearest first, whatever the order in which they were found.
pub(super) struct Touching {
    overlaps: [Overlap; MAX_TOUCHED],
    count: usize,
}

impl Touching {
    fn insert(&mut self, new: Overlap) {
        // Triangles of different trees may share a number.
        let rank =
            |it: &Overlap| (-it.depth, it.triangle, it.normal.to_array(), it.face.to_array());
        let place = self.all().iter().take_while(|it| rank(it) <= rank(&new)).count();
        if place < MAX_TOUCHED {
            self.count = MAX_TOUCHED.min(self.count + 1);
            self.overlaps.copy_within(place..self.count - 1, place + 1);
            self.overlaps[place] = new;
        }
    }

    fn all(&self) -> &[Overlap] {
        &self.overlaps[..self.count]
    }

    /// Leaves out what is level with a nearer surface, such as the inner edges of a slope, whose
    /// normals lean.
    fn exposed(&self) -> impl Iterator<Item = &Overlap> {
        let all = self.all();
        all.iter().enumerate().filter_map(|(index, own)| {
            let hides =
                |nearer: &Overlap| nearer.normal.dot(own.point - nearer.point) < 2.0 * GRAZE;
            (!all[..index].iter().any(hides)).then_some(own)
        })
    }
}

impl Mover<'_> {
    fn touching(&self, feet: Vec3) -> Touching {
        let zero = Vec3::ZERO;
        let blank = Overlap { triangle: 0, depth: 0.0, point: zero, normal: zero, face: zero };
        let mut touching = Touching { overlaps: [blank; MAX_TOUCHED], count: 0 };
        let shape = Capsule { radius: self.body.radius + TOUCH, ..self.capsule(feet) };
        self.obstacles.overlaps(&shape, &mut |overlap| touching.insert(overlap));
        touching
    }

    /// Frees a body from what it overlaps, and gives what it then touches.
    pub fn push_out(&self, feet: &mut Vec3) -> Touching {
        let mut touching = self.touching(*feet);
        let mut last: Option<Vec3> = None;
        for _ in 0..MAX_PUSHES {
            let deepest = touching.all().first().filter(|it| it.depth > TOUCH + 0.5 * GRAZE);
            let Some(&Overlap { normal, depth, .. }) = deepest else { break };
            // Going along the last surface leaves a sharp corner at once, where pushing from each
            // side in turn would only creep. Surfaces that face each other have no such way out.
            let along = last.filter(|last| (-0.99..0.0).contains(&last.dot(normal)));
            let way = along.map_or(normal, |last| normal - last * last.dot(normal));
            let push = way * ((depth - TOUCH) / way.dot(normal));
            match along {
                Some(_) => _ = self.advance(feet, push),
                None => *feet += push,
            }
            (touching, last) = (self.touching(*feet), Some(normal));
        }
        touching
    }

    /// For a body that has come down on something.
    pub fn footing(&self, contact: &Contact, feet: Vec3, is_walking: bool) -> Option<Footing> {
        match contact.normal.y >= self.level && contact.face.y >= self.level {
            true => Some(Footing { point: contact.point, normal: contact.face }),
            false => self.footing_among(&self.touching(feet), feet, is_walking),
        }
    }

    pub fn footing_among(&self, all: &Touching, feet: Vec3, is_walking: bool) -> Option<Footing> {
        let flatter = |best, it| core::cmp::max_by(it, best, by_flatness);
        let flattest = all.exposed().reduce(flatter)?;
        let floors = || all.all().iter().filter(|it| it.face.y >= self.level);
        if flattest.normal.y >= self.level {
            // An edge belongs to a riser as much as to its tread.
            let floor = floors().find(|it| it.point.distance_squared(flattest.point) < SKIN * SKIN);
            let normal = floor.map_or(flattest.normal, |floor| floor.face);
            return Some(Footing { point: flattest.point, normal });
        }
        // The edge of a stair meets the round foot steeply, though its tread is flat.
        if let Some(ledge) = floors().filter(|it| it.normal.y > 0.0).reduce(flatter)
            && (ledge.normal.y >= BRINK || is_walking && self.is_over_ground(feet))
        {
            return Some(Footing { point: ledge.point, normal: ledge.face });
        }
        // Steep sides hold a body together, if the valley between them is level enough.
        let mut sides = Planes::default();
        all.exposed().for_each(|side| sides.push(side.normal));
        let support = sides.allow(Vec3::NEG_Y) + Vec3::Y;
        let normal =
            unit(support).filter(|it| it.y >= self.level && support.y > 0.5 * it.y * it.y)?;
        Some(Footing { point: feet + (Vec3::Y - normal) * self.body.radius, normal })
    }

    /// Whether there is anything within a stair's height below the middle of the foot.
    fn is_over_ground(&self, feet: Vec3) -> bool {
        let radius = 0.5 * self.body.radius;
        let probe = Capsule::sphere(feet + Vec3::Y * radius, radius);
        self.obstacles.sweep(&probe, Vec3::NEG_Y * (self.body.step_height + TOUCH)).is_some()
    }
}

fn by_flatness(a: &&Overlap, b: &&Overlap) -> core::cmp::Ordering {
    a.normal.y.total_cmp(&b.normal.y)
}
