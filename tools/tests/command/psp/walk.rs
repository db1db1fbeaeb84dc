//! One game, given the same input on the desktop and in the emulator.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use bevy::input::InputPlugin;
use bevy::input::gamepad::{
    RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_chrysalis::ChrysalisPlugins;
use bevy_chrysalis::render::offscreen::OffscreenApp;
use chrysalis_testing::emulator::Emulator;

use crate::project::Project;

#[path = "../../../../examples/walk/src/game.rs"]
mod game;

/// The emulator's name for a control, its button if it is not the stick, and when it is held.
const INPUT: [(&str, Option<GamepadButton>, Range<u32>); 8] = [
    ("select", Some(GamepadButton::Select), 100..102),
    ("right", Some(GamepadButton::DPadRight), 110..135),
    ("stick-up", None, 120..280),
    ("circle", Some(GamepadButton::East), 150..152),
    ("left", Some(GamepadButton::DPadLeft), 190..230),
    ("select", Some(GamepadButton::Select), 200..202),
    ("cross", Some(GamepadButton::South), 210..280),
    ("select", Some(GamepadButton::Select), 270..272),
];
const FRAMES: u32 = 280;

/// In metres, radians and seconds.
const TOLERANCE: f32 = 1e-3;

struct Log(Mutex<String>);

impl log::Log for Log {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        *self.0.lock().unwrap() += &format!("{}: {}\n", record.target(), record.args());
    }

    fn flush(&self) {}
}

fn on_desktop(assets: &Path) -> String {
    static LOG: Log = Log(Mutex::new(String::new()));
    log::set_logger(&LOG).unwrap();
    log::set_max_level(log::LevelFilter::Info);
    let assets = AssetPlugin {
        file_path: assets.to_str().unwrap().into(),
        watch_for_changes_override: Some(false),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        InputPlugin,
        assets,
        ChrysalisPlugins,
        game::game,
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    let pad = app.settle().settle().world_mut().spawn(Gamepad::default()).id();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.001 / 60.0)));
    for frame in 0..FRAMES {
        for (_, button, held) in
            INPUT.iter().filter(|input| [input.2.start, input.2.end].contains(&frame))
        {
            let value = f32::from(held.contains(&frame));
            app.world_mut().write_message(match *button {
                Some(button) => {
                    RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, value))
                }
                None => RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
                    pad,
                    GamepadAxis::LeftStickY,
                    value,
                )),
            });
        }
        app.update();
    }
    LOG.0.lock().unwrap().clone()
}

fn states(log: &str) -> Vec<Vec<f32>> {
    let reports = log.lines().filter_map(|line| line.split_once("game: "));
    reports
        .map(|(_, state)| state.split(' ').filter_map(|word| word.parse().ok()).collect())
        .collect()
}

#[test]
fn the_example_holds_the_same_state_on_both_after_the_same_input() {
    let (project, repository) = (Project::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let packaged = project.package("--", &[&repository.join("examples/walk")]).expect(0, &[]);
    assert!(packaged.stdout.contains("Courtyard Walk"));
    let pressed = INPUT.iter().fold(Emulator::new(project.path("game")), |run, (name, _, held)| {
        run.press(name, held.clone())
    });
    let run = pressed.frames(FRAMES);
    if let Some(folder) = std::env::var_os("PSP_PICTURES") {
        run.screen.save(Path::new(&folder).join("walk.png")).unwrap();
    }

    let (psp, desktop) = (states(&run.stdout), states(&on_desktop(&repository.join("assets"))));
    println!("PSP {psp:?}\ndesktop {desktop:?}");
    assert!(psp.len() == 3 && desktop.len() == 3 && run.files.is_empty(), "{}", run.stdout);
    for (psp, desktop) in psp.iter().zip(&desktop) {
        assert!((0..6).all(|at| (psp[at] - desktop[at]).abs() < TOLERANCE), "{psp:?}, {desktop:?}");
    }
    let walked = Vec2::from_slice(&psp[2]).distance(Vec2::from_slice(&psp[0]));
    assert!(walked > 2.0 && psp[2][3] > 1.9 && psp[2][4] == 1.0, "it ran, waving");
}
