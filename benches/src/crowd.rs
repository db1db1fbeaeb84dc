//! 1,000 animated characters, drawn, beside the same in stock Bevy.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::character::{self, CHARACTERS};
use crate::compare;
use crate::frames::{Contender, assert_same_coverage, race};
use crate::props::{bevy_stage, our_stage};

/// 40 abreast, all in view.
fn place(character: usize) -> Transform {
    Transform::from_xyz((character % 40) as f32 * 0.6 - 11.7, 0.0, (character / 40) as f32 * -0.8)
}

pub fn run() {
    let camera = Transform::from_xyz(0.0, 13.0, 4.0).looking_at(vec3(0.0, 0.0, -6.5), Vec3::Y);
    let mut ours = Contender::new(|app| {
        let world = app.add_plugins(ChrysalisPlugins).world_mut();
        our_stage(world, camera, 1, 100.0);
        character::ours(world, CHARACTERS, place);
    });
    let mut bevy = Contender::new(|app| {
        let world = app.add_plugins((crate::props::pbr(), AnimationPlugin)).world_mut();
        bevy_stage(world, camera, 1, 100.0);
        let characters = character::bevy(world, CHARACTERS, place);
        character::dress_bevy(world, characters);
    });
    let picture = ours.moving_picture("crowd-ours");
    assert_same_coverage(&picture, &bevy.moving_picture("crowd-bevy"));
    assert_eq!((picture.stats.visible, picture.stats.draws), (CHARACTERS as u64, 1));
    eprintln!("on {}: {:?}", ours.device_name(), picture.stats);

    let [ours, bevy] = race([&mut ours, &mut bevy], 6);
    compare("crowd/cpu", ours.cpu, "Bevy", bevy.cpu);
    compare("crowd/frame", ours.frame, "Bevy", bevy.frame);
}
