//! Posing 1,000 characters, from sampling to skin matrices, beside bevy_animation.
//!
//! A frame is a whole `App::update`, so ours includes the plugin and Bevy's own upkeep.

use std::process::Command;
use std::time::Instant;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_chrysalis::formats::pose::Lanes;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::{Deformation, Palette};

use crate::character::{self, BONES, CHARACTERS};
use crate::frames::STEP;
use crate::{compare, median};

/// The argument that makes the program measure on the one core that it has been given.
pub const ALONE: &str = "--pose-on-one-thread";

const TURNS: usize = 15;

pub fn run() {
    let mut pinned = Command::new("taskset");
    pinned.args(["--cpu-list", "0"]).arg(std::env::current_exe().unwrap()).arg(ALONE);
    let child = pinned.output().expect("`taskset`, from util-linux, is installed");
    assert!(child.status.success(), "{}", String::from_utf8_lossy(&child.stderr));
    let printed = String::from_utf8(child.stdout).unwrap();
    let [alone, bevy_alone] =
        [0, 1].map(|line| printed.lines().nth(line).unwrap().parse().unwrap());
    compare("pose/one-thread", alone, "bevy_animation", bevy_alone);

    let [ours, bevy] = measure(false);
    compare("pose/all-cores", ours, "bevy_animation", bevy);
    // With the executor of the one-thread case, so that only the number of cores differs.
    compare("pose/scaling", measure(true)[0], "one thread", alone);

    crate::pose_paths::run();
    let cores = std::thread::available_parallelism().unwrap();
    eprintln!("on {cores} cores with {:?}", Lanes::best());
}

pub fn alone() {
    assert_eq!(bevy::tasks::available_parallelism(), 1);
    measure(true).iter().for_each(|time| println!("{time}"));
}

/// The skin matrices of Bevy's characters, which its renderer would work out.
#[derive(Component)]
struct Skin(Vec<Entity>, Vec<Mat4>);

/// `in_sequence` runs one system at a time, in place of Bevy's usual executor.
fn measure(in_sequence: bool) -> [f64; 2] {
    let app = || {
        let mut app = App::new();
        let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, assets))
            .insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
        app
    };
    let mut ours = app();
    let characters =
        character::ours(ours.add_plugins(ChrysalisPlugins).world_mut(), CHARACTERS, |_| default());
    // With no view, nothing would be posed.
    characters.iter().for_each(|&entity| _ = ours.world_mut().entity_mut(entity).insert(NoCulling));

    let (mut bevy, binds) = (app(), character::inverse_binds());
    let skin = move |mut skins: Query<&mut Skin>, bones: Query<&GlobalTransform>| {
        skins.par_iter_mut().for_each(|mut skin| {
            let Skin(joints, matrices) = &mut *skin;
            for ((bone, bind), matrix) in bones.iter_many(&*joints).zip(&binds).zip(matrices) {
                *matrix = bone.affine() * *bind;
            }
        });
    };
    bevy.add_plugins(AnimationPlugin).add_systems(Last, skin);
    let theirs = character::bevy(bevy.world_mut(), CHARACTERS, |_| default());
    for (root, joints) in &theirs {
        bevy.world_mut().entity_mut(*root).insert(Skin(joints.clone(), vec![Mat4::ZERO; BONES]));
    }

    for app in [&mut ours, &mut bevy] {
        app.finish();
        app.cleanup();
        for (_, schedule) in
            app.world_mut().resource_mut::<Schedules>().iter_mut().filter(|_| in_sequence)
        {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    // A turn of ours is one cycle longer, so that both end on the same pose.
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..TURNS {
        for ((app, frames), times) in [(&mut ours, 64), (&mut bevy, 4)].into_iter().zip(&mut times)
        {
            for _ in 0..frames {
                let start = Instant::now();
                app.update();
                times.push(start.elapsed().as_secs_f64() * 1e3);
            }
        }
    }

    let tip = |app: &App, index: usize| {
        let start = app.world().get::<Deformation>(characters[index]).unwrap().start;
        app.world().resource::<Palette>().table()[start + BONES - 1].to_affine()
    };
    let before: Vec<_> = (0..CHARACTERS).map(|index| tip(&ours, index)).collect();
    ours.update();
    for (index, before) in before.into_iter().enumerate() {
        let theirs = bevy.world().get::<Skin>(theirs[index].0).unwrap().1[BONES - 1];
        assert!(
            theirs.abs_diff_eq(before.into(), 0.02),
            "the two disagree on character {index}: {theirs} {before}"
        );
        assert_ne!(before, tip(&ours, index), "character {index} stands still");
    }
    times.map(median)
}
