//! From starting a program until its window shows the level of the loading benchmark.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;
use chrysalis_testing::display::Display;

use crate::load::level;
use crate::props::{bevy_stage, our_stage};
use crate::{compare, median};

/// The argument that makes the program be a game, of one of the [`WAYS`].
pub const GAME: &str = "--start-game";

const WAYS: [&str; 3] = ["level", "loading-screen", "bevy"];
const TURNS: usize = 7;
/// Small, so that a software rasteriser's frames are not all that is measured.
const SIZE: UVec2 = UVec2::new(320, 180);
/// A picture that has not changed for so long is whole.
const PATIENCE: Duration = Duration::from_secs(2);

pub fn run() {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let root = folder.path();
    level::write(root);
    let settings = format!("(assets: \"files\", display: (size: ({}, {})))", SIZE.x, SIZE.y);
    std::fs::write(root.join("chrysalis.ron"), settings).unwrap();

    // The median leaves out the first turn, which fills the caches of shaders.
    let turns: Vec<_> = (0..TURNS).map(|_| WAYS.map(|way| start(root, way))).collect();
    let whole = turns[0][2].1;
    assert!(turns.iter().flatten().all(|(_, area)| area.abs_diff(whole) < whole / 50), "{turns:?}");
    let [ours, screened, bevy] =
        [0, 1, 2].map(|way| median(turns.iter().map(|turn| turn[way].0).collect()));
    compare("start/level", ours, "Bevy", bevy);
    compare("start/loading-screen", screened, "Bevy", bevy);
}

/// The milliseconds until 98% of the picture is there, and the pixels of the whole.
fn start(root: &Path, way: &str) -> (f64, usize) {
    let screen = Display::new([SIZE.x as usize, SIZE.y as usize]);
    let mut game = Command::new(std::env::current_exe().unwrap());
    game.args([GAME, way]).env("BEVY_ASSET_ROOT", root).env("XDG_CACHE_HOME", root.join("cache"));
    let start = Instant::now();
    let _game = screen.start(&mut game);
    let mut changes = vec![(Duration::ZERO, 0)];
    loop {
        std::thread::sleep(Duration::from_millis(5));
        let area = screen.pixels().iter().filter(|pixel| pixel[..3] != [0; 3]).count();
        let (now, (changed, before)) = (start.elapsed(), changes[changes.len() - 1]);
        if area != before {
            changes.push((now, area));
        } else if area > SIZE.element_product() as usize / 20 && now > changed + PATIENCE {
            let (time, _) = changes.iter().find(|(_, own)| own.abs_diff(area) < area / 50).unwrap();
            return (time.as_secs_f64() * 1e3, area);
        }
        assert!(now.as_secs() < 60, "the {way} game shows nothing");
    }
}

pub fn game(way: &str) {
    if way == "bevy" {
        let window = Window { resolution: SIZE.into(), ..default() };
        let assets = AssetPlugin { file_path: "gltf".into(), ..default() };
        let mut app = App::new();
        app.add_plugins(
            DefaultPlugins
                .set(WindowPlugin { primary_window: Some(window), ..default() })
                .set(assets),
        );
        app.world().resource::<AppTypeRegistry>().write().register_derived_types();
        bevy_stage(app.world_mut(), Transform::from_translation(level::EYE), 1, 100.0);
        app.add_systems(Startup, level::spawn_gltf).run();
    } else {
        main();
    }
}

bevy_chrysalis::main!(ours);

fn ours(app: &mut App) {
    let world = app.world_mut();
    our_stage(world, Transform::from_translation(level::EYE), 1, 100.0);
    level::spawn_our_rigs(world);
    if std::env::args().any(|argument| argument == WAYS[1]) {
        world.resource_mut::<LoadingScreen>().text.clear();
        world.write_message(ChangeLevel::to(level::FILE));
    } else {
        world.spawn(Level::new(level::FILE));
    }
}
