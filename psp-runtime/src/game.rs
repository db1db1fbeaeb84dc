//! The app and its loop.

use bevy::app::PluginsState;
use bevy::diagnostic::FrameCountPlugin;
use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimePlugin;

use crate::pad::{PadPlugin, Sample};

/// Runs a game until it sends [`AppExit`], or the player quits from the Home menu.
///
/// `game` is given an app that has Bevy's time, frame count, transforms, input and states, and the
/// console's controls as a [`Gamepad`]. If it adds the engine's plugins, they load from the pack,
/// draw with the GE and play through the speakers.
#[cfg(target_os = "psp")]
pub fn run(game: impl FnOnce(&mut App)) -> AppExit {
    use crate::firmware::{controls, home, screen};
    use crate::render;

    let mut app = new_app(controls::sample);
    let (source, contents) = crate::pack::open();
    app.insert_resource(source).insert_resource(contents);
    game(&mut app);
    crate::sound::install(&mut app);
    // The renderer waits for the display. Without it, the loop has to.
    let draws = app.is_plugin_added::<chrysalis_render::RendererPlugin>();
    if draws {
        render::install(&mut app, screen::Screen::new(), render::LIST_BYTES);
    }
    app.set_runner(move |app| {
        run_frames(app, || {
            if !draws {
                screen::wait_for_vertical_blank();
            }
            home::exit_requested()
        })
    });
    app.run()
}

/// Gives an app that has the engine's plugins its saves, or else the recording beside the EBOOT.
///
/// With a recording, saves stay in memory: it must neither depend on the player's nor replace them.
#[cfg(target_os = "psp")]
pub fn equip(app: &mut App, _package: &str) {
    if !crate::replay::insert(app) {
        app.insert_resource(chrysalis_gameplay::Saves::new(crate::saves::Stick));
    }
}

fn new_app(sample: fn() -> Sample) -> App {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        FrameCountPlugin,
        TimePlugin,
        TransformPlugin,
        InputPlugin,
        StatesPlugin,
        PadPlugin(sample),
    ));
    app
}

fn run_frames(mut app: App, exit_requested: impl Fn() -> bool) -> AppExit {
    while app.plugins_state() == PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
    app.update();
    restart_clock(app.world_mut());
    loop {
        if let Some(exit) = app.should_exit() {
            return exit;
        }
        // Sent before a frame, so that systems can see it and save the game.
        if exit_requested() {
            app.world_mut().write_message(AppExit::Success);
        }
        app.update();
    }
}

/// The first frame runs `Startup` and builds every schedule. That is not time in the game.
fn restart_clock(world: &mut World) {
    let mut time = world.resource_mut::<Time<Real>>();
    *time = Time::<Real>::new(time.startup());
    time.update();
}
