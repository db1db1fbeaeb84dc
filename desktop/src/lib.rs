//! Runs a Chrysalis game in a window. It is to the desktop what `chrysalis_psp_runtime` is to the PSP.

mod project;
mod tape;

use bevy::asset::io::file::FileAssetReader;
use bevy::prelude::*;
use chrysalis_asset::PackPlugin;
use chrysalis_core::pack::GAME_PACK;
use chrysalis_gameplay::Saves;

#[doc(hidden)]
pub use project::Project;

/// Runs a game until it sends [`AppExit`], or its window is closed.
///
/// `game` is given an app that has Bevy's `DefaultPlugins`. Assets come from `game.pack` if that is
/// beside the program, and otherwise from the project's folder, where they are watched for changes.
pub fn run(game: impl FnOnce(&mut App)) -> AppExit {
    let folder = FileAssetReader::get_base_path();
    let project = match Project::open(&folder) {
        Ok(project) => project,
        Err(why) => {
            eprintln!("{}", why.in_file(&folder.join(Project::FILE).to_string_lossy()));
            return AppExit::error();
        }
    };
    let (mut app, packed) = (App::new(), folder.join(GAME_PACK).exists());
    if packed {
        app.add_plugins(PackPlugin::new(GAME_PACK));
    }
    let mut window = Window::default();
    window.title = project.title.unwrap_or(window.title);
    let assets = AssetPlugin {
        watch_for_changes_override: Some(!packed && folder.join(&project.assets).is_dir()),
        file_path: project.assets,
        meta_check: bevy::asset::AssetMetaCheck::Never,
        ..default()
    };
    app.add_plugins(
        DefaultPlugins.set(assets).set(WindowPlugin { primary_window: Some(window), ..default() }),
    );
    game(&mut app);
    app.run()
}

/// Gives an app that has the engine's plugins its saves, and the tape that the environment asks for.
///
/// With a tape, saves stay in memory: a replay must neither depend on the player's nor replace them.
#[doc(hidden)]
pub fn equip(app: &mut App, package: &str) {
    if !tape::insert(app) {
        app.insert_resource(Saves::for_game(package));
    }
}
