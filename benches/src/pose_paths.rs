//! The maths of the pose benchmark alone, without the plugin, on each kind of vector.

use std::hint::black_box;
use std::time::Instant;

use bevy_chrysalis::formats::pose::{Clip, Lanes, Layer, Pose, Rig, SkinBounds, SkinMatrix};
use bevy_chrysalis::formats::skeleton::SkeletonFile;
use bevy_chrysalis::prelude::*;

use crate::character::{self, BONES, CHARACTERS};
use crate::median;

const FRAMES: u16 = 100;

pub fn run() {
    let mut file = character::skeleton(BONES);
    for lanes in Lanes::available() {
        report(&format!("{lanes:?}"), &file, lanes);
    }
    for track in file.animations.iter_mut().flat_map(|clip| &mut clip.tracks) {
        let (delay, last) = (track.bone as f32 * 1e-4, track.keys.len() - 1);
        track.keys[1..last].iter_mut().for_each(|key| key.time += delay);
    }
    report("own-key-times", &file, Lanes::best());
}

fn report(case: &str, file: &SkeletonFile, lanes: Lanes) {
    let rig = Rig::new(file).unwrap();
    let clips = [0, 1].map(|index| Clip::new(&rig, file, index));
    let mesh = ModelMesh::from(character::body(BONES, 6));
    let bounds = SkinBounds::new(&mesh, &rig).unwrap().with_lanes(lanes);
    let mut pose = Pose::with_lanes(lanes);
    let mut skins = vec![SkinMatrix::default(); CHARACTERS * BONES];
    let frame = |frame: u16| {
        let start = Instant::now();
        for (character, skin) in skins.chunks_mut(BONES).enumerate() {
            let time = |clip| (character::start(character, clip) + f32::from(frame) / 60.0).fract();
            let layers = [0, 1].map(|clip| Layer::new(&clips[clip], time(clip), 0.5));
            pose.blend(&rig, BlendMode::Normalized, layers);
            pose.skin(&rig, skin);
            black_box(bounds.sphere(skin));
        }
        start.elapsed().as_secs_f64() * 1e3
    };
    let time = median((0..FRAMES).map(frame).collect());
    let bytes = clips[0].heap_bytes() + size_of::<Clip>();
    println!("pose/maths-{}: {time:.2} ms, with {bytes} bytes a clip", case.to_lowercase());
}
