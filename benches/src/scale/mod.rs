//! How time and memory grow from the sample game's size to ten and thirty times that.
//!
//! Each step is a process of its own, under GNU `time`.

mod copies;

use std::path::Path;
use std::process::Command;

use bevy::prelude::*;
use bevy_chrysalis::asset::FolderPlugin;
use bevy_chrysalis::audio::SoundPlugin;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::offscreen::{OffscreenApp, OffscreenPlugins};

use crate::median;

const SIZES: [u8; 3] = [1, 10, 30];
const TURNS: usize = 3;
const LEVELS: [&str; 3] = ["garden", "house", "orchard"];

/// The argument that makes the program load every level of so many copies, and draw them.
pub const PLAY: &str = "--scale-play";

pub fn run() {
    let folders = SIZES.map(|copies| {
        let folder = tempfile::tempdir().expect("there is a folder for temporary files");
        let bytes = copies::write(&folder.path().join("assets"), copies);
        eprintln!("{copies} times the sample game is {:.0} MB", bytes as f64 / 1e6);
        (copies, folder)
    });
    let own = std::env::current_exe().unwrap();
    let command = own.with_file_name("chrysalis");
    for (case, program, arguments) in [
        ("check", &command, "check assets"),
        ("cook-desktop", &command, "cook assets --target desktop --out game.pack"),
        ("cook-android", &command, "cook assets --target android --out game.pack"),
        ("cook-psp", &command, "cook assets --target psp --out game.pack"),
        ("play", &own, PLAY),
    ] {
        let mut turns = SIZES.map(|_| Vec::new());
        for _ in 0..TURNS {
            for ((_, folder), turns) in folders.iter().zip(&mut turns) {
                turns.push(measure(program, arguments, folder.path()));
            }
        }
        let figures = SIZES.iter().zip(turns).map(|(copies, turns)| {
            let [seconds, megabytes] =
                [0, 1].map(|at| median(turns.iter().map(|turn| turn[at]).collect()));
            format!("{copies}x {seconds:.2} s and {megabytes:.0} MB")
        });
        println!("scale/{case}: {}", figures.collect::<Vec<_>>().join(", "));
    }
}

/// The seconds of CPU time and the peak megabytes of a run with an empty cache.
fn measure(program: &Path, arguments: &str, folder: &Path) -> [f64; 2] {
    let cache = tempfile::tempdir().unwrap();
    let output = Command::new("time")
        .arg("--format=%U %S %M")
        .arg(program)
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("XDG_CACHE_HOME", cache.path())
        .output()
        .expect("GNU time can be run; `./dev bench` installs it");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
    let figures = said.lines().last().unwrap().split(' ').map(|figure| figure.parse().unwrap());
    let [user, system, kibibytes]: [f64; 3] = figures.collect::<Vec<_>>().try_into().unwrap();
    [user + system, kibibytes * 1024.0 / 1e6]
}

/// All levels of all copies at once, side by side, for 60 frames that have them in view.
pub fn play() {
    let root = std::env::current_dir().unwrap().join("assets");
    let (copies, file_path) = (root.read_dir().unwrap().count(), root.display().to_string());
    let mut app = App::new();
    app.add_plugins(FolderPlugin::new(&file_path))
        .add_plugins(OffscreenPlugins::new(uvec2(320, 180)).unwrap().set(AssetPlugin {
            file_path,
            watch_for_changes_override: Some(false),
            ..default()
        }))
        .add_plugins(ChrysalisPlugins.set(SoundPlugin::offline(44_100)))
        .add_systems(Update, |mut problems: MessageReader<Problem>| {
            // The game's own components are not registered.
            let other = problems.read().find(|it| it.diagnostic.code != "unknown-component");
            assert_eq!(other.map(Problem::to_string), None);
        });
    let world = app.world_mut();
    for (copy, row) in (0..copies).flat_map(|copy| (0..LEVELS.len()).map(move |row| (copy, row))) {
        let level = Level::new(format!("{copy}/{}.level", LEVELS[row])).without_cameras();
        let place = vec3((copy % 10) as f32 - 4.5, 0.0, (copy / 10 * 3 + row) as f32 - 4.0) * 60.0;
        world.spawn((level, Transform::from_translation(place)));
    }
    let above = Transform::from_xyz(0.0, 200.0, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    world.spawn((View::orthographic(600.0).with_samples(1), above));
    (0..60).for_each(|_| _ = app.settle());
    let stats = app.capture().unwrap().stats;
    assert!(stats.visible > 50 * copies as u64, "{stats:?}");
}
