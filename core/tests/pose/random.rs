//! Characters and blends that follow from a seed.

use chrysalis_core::mesh::{Influences, Mesh, Submesh, Topology, Vertex};
use chrysalis_core::pose::{BlendMode, Clip, Layer, Mask, Rig};
use chrysalis_core::skeleton::{Animation, SkeletonFile, Track};
use glam::{Mat4, Quat, Vec3};

use crate::skeletons::{skeleton, track};

pub const MODES: [BlendMode; 3] = [BlendMode::Normalized, BlendMode::Average, BlendMode::Additive];

/// The SplitMix64 generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % count as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    pub fn vector(&mut self, limit: f32) -> Vec3 {
        [(); 3].map(|()| self.between(-limit, limit)).into()
    }

    pub fn turn(&mut self, limit: f32) -> Quat {
        Quat::from_scaled_axis(self.vector(limit))
    }

    /// Several roots and a shuffled order. If `scaled`, some bones are scaled and sheared at rest.
    pub fn skeleton(&mut self, count: usize, scaled: bool) -> SkeletonFile {
        let mut order: Vec<_> = (0..count).collect();
        (1..count).for_each(|at| order.swap(at, self.below(at + 1)));
        let mut bones = vec![(None, Mat4::IDENTITY); count];
        for (at, &bone) in order.iter().enumerate() {
            let parent = (at % 50 != 0 && at != 5).then(|| order[at - 1 - self.below(at.min(20))]);
            let mut local = Mat4::from_rotation_translation(self.turn(2.0), self.vector(0.5));
            if scaled && self.one_in(4) {
                local = Mat4::from_scale(1.0 + self.vector(0.2)) * local;
            }
            bones[bone] = (parent, local);
        }
        skeleton(&bones)
    }

    /// Tracks of every kind: missing, held, with shared times, with their own, and far-travelling.
    fn track(&mut self, bone: usize, scaled: bool) -> Track {
        let mut times = match self.below(8) {
            0 => vec![],
            1 => vec![0.5],
            2 => (0..2 + self.below(9)).map(|_| self.between(0.0, 1.0)).collect(),
            _ => vec![0.0, 0.2, 0.5, 0.6, 1.0],
        };
        times.sort_by(f32::total_cmp);
        let travel = if self.one_in(40) { 20.0 } else { 0.2 };
        let stretch = if scaled && self.one_in(4) { 0.2 } else { 0.0 };
        let key = |time| {
            let (scale, turn) = (1.0 + self.vector(stretch), self.turn(0.8));
            (time, Mat4::from_scale_rotation_translation(scale, turn, self.vector(travel)))
        };
        track(bone, times.into_iter().map(key))
    }

    pub fn character(&mut self, bones: usize, scaled: bool) -> Character {
        let mut file = self.skeleton(bones, scaled);
        for _ in 0..3 {
            let tracks = (0..bones).map(|bone| self.track(bone, scaled));
            file.animations.push(Animation::new("", 1.0, tracks));
        }
        let rig = Rig::new(&file).unwrap();
        let mut mask = |_| {
            let mut mask = Mask::new(&rig, 0.0);
            for bone in 0..bones {
                mask.set(&rig, bone, [0.0, 1.0, self.between(0.0, 1.5)][self.below(3)]);
            }
            mask
        };
        let masks = [0, 1].map(&mut mask);
        Character { clips: [0, 1, 2].map(|at| Clip::new(&rig, &file, at)), masks, file, rig }
    }

    /// Up to four layers of every kind.
    pub fn layers<'a>(&mut self, character: &'a Character) -> Vec<Layer<'a>> {
        let count = self.below(5);
        let layer = |_| {
            let clip = &character.clips[self.below(3)];
            let mut layer = Layer::new(clip, self.between(-0.1, 1.1), self.between(-0.3, 2.0));
            layer.mask = character.masks.get(self.below(4));
            (layer.covering, layer.additive) = (self.one_in(4), self.one_in(4));
            layer
        };
        (0..count).map(layer).collect()
    }

    /// Points near the joints, with from no bones to four.
    pub fn mesh(&mut self, rig: &Rig) -> Mesh {
        let mut submesh = Submesh::new("", Topology::Points, Vec::new());
        for _ in 0..1 + self.below(40) {
            let bones = [(); 4].map(|()| self.below(rig.bone_count()) as u16);
            let used = if self.one_in(20) { 0 } else { 1 + self.below(4) };
            let shares =
                [0, 1, 2, 3].map(|at| if at < used { self.between(0.1, 1.0) } else { 0.0 });
            let sum = shares.iter().sum::<f32>().max(0.1);
            let position = rig.rest_model(bones[0].into()).transform_point3(self.vector(0.3));
            submesh.vertices.push(Vertex::new(position));
            submesh.skin.push(Influences { bones, weights: shares.map(|share| share / sum) });
        }
        submesh.into()
    }
}

pub struct Character {
    pub file: SkeletonFile,
    pub rig: Rig,
    pub clips: [Clip; 3],
    pub masks: [Mask; 2],
}
