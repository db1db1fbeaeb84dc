//! The program of these tests, put beside a pack, is the packaged game.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;
use chrysalis_testing::display::{Display, wait_until};
use tempfile::TempDir;

use crate::project::{GREEN, Project};

const SCREEN: [usize; 2] = [160, 120];
/// What glibc is told to fill fresh memory with, and so a software driver's new window.
const UNWRITTEN: [u8; 4] = [90, 90, 90, 255];

bevy_chrysalis::main!(game);

#[test]
#[ignore = "it is the game that the other tests start"]
fn play() {
    if std::env::var_os("PLAY_THE_GAME").is_some() {
        std::process::exit(main().is_error().into());
    }
}

fn game(app: &mut App) {
    app.add_systems(Update, obey).world_mut().spawn(Level::new("start.level"));
    app.world_mut().spawn((View::default(), Transform::from_xyz(0.0, 0.5, 0.5)));
}

fn obey(
    (keys, monitors): (Res<ButtonInput<KeyCode>>, Res<Monitors>),
    mut display: ResMut<DisplaySettings>,
    mut exit: MessageWriter<AppExit>,
) {
    for key in keys.get_just_pressed() {
        let mut wanted = DisplaySettings::default();
        match key {
            KeyCode::KeyB => wanted.mode = DisplayMode::Borderless,
            KeyCode::KeyW => wanted.size = Some((40, 20)),
            KeyCode::KeyX => {
                wanted.mode = DisplayMode::Exclusive;
                (wanted.size, wanted.vsync) = (Some(monitors[0].modes[0].0), false);
            }
            _ => {
                exit.write(AppExit::Success);
                return;
            }
        }
        *display = wanted;
    }
}

struct Package {
    project: Project,
    folder: PathBuf,
    _parent: TempDir,
}

impl Package {
    /// Its picture is all green, from a texture in the pack.
    fn new(settings: &str) -> Self {
        // A hard link has to stay on its disk.
        let (project, parent) =
            (Project::new(), TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        let folder = parent.path().join("Café au lait");
        project.write("assets/start.level", "node { entity { mesh props/card.mesh } }");
        project
            .run_on("cook assets --target desktop --out", &[&folder.join("game.pack")])
            .expect(0, &[]);
        fs::write(folder.join("chrysalis.ron"), settings).unwrap();
        fs::hard_link(std::env::current_exe().unwrap(), folder.join("game")).unwrap();
        std::os::unix::fs::symlink(folder.join("game"), project.path("link")).unwrap();
        project.write("elsewhere/chrysalis.ron", "not these settings");
        project.write("elsewhere/game.pack", "not this pack");
        Self { project, folder, _parent: parent }
    }

    /// With everything that could lead it astray.
    fn command(&self) -> Command {
        let (mut game, elsewhere) =
            (Command::new(self.project.path("link")), self.project.path("elsewhere"));
        game.args(["desktop::running::play", "--exact", "--ignored", "--nocapture"])
            .envs([("PLAY_THE_GAME", "1"), ("NO_COLOR", "1")])
            .envs(["CARGO_MANIFEST_DIR", "BEVY_ASSET_ROOT"].map(|name| (name, &elsewhere)))
            .envs(["XDG_CACHE_HOME", "XDG_DATA_HOME"].map(|name| (name, &elsewhere)))
            .env("MALLOC_PERTURB_", (!UNWRITTEN[0]).to_string())
            .env_remove("DISPLAY")
            .current_dir(elsewhere)
            .stdout(std::process::Stdio::null());
        game
    }
}

/// Waits until just this part of the screen is green.
#[track_caller]
fn until_window_is(screen: &Display, [left, top]: [usize; 2], [width, height]: [usize; 2]) {
    wait_until(&format!("{width}x{height} at {left}, {top}"), || {
        screen.pixels().iter().enumerate().all(|(at, &pixel)| {
            let (x, y) = (at % SCREEN[0], at / SCREEN[0]);
            (pixel == GREEN)
                == ((left..left + width).contains(&x) && (top..top + height).contains(&y))
        })
    });
}

#[test]
fn from_anywhere_it_finds_its_pack_and_its_window_follows_the_file_and_then_the_game() {
    let package = Package::new(
        "(title: \"Mine\", display: (size: (64, 48), position: (10, 20), monitor: 7, msaa: 3))",
    );
    let (screen, log) = (Display::new(SCREEN), package.project.path("log"));
    let mut game = screen.start_logging(&mut package.command(), File::create(&log).unwrap());
    // Only at the start: when a window grows, Mesa may show the padding of the former picture's rows.
    wait_until("the first picture", || {
        let pixels = screen.pixels();
        assert!(!pixels.contains(&UNWRITTEN), "the window shows memory that nothing drew to");
        pixels.contains(&GREEN)
    });
    until_window_is(&screen, [10, 20], [64, 48]);
    screen.xdotool("search --name Mine windowfocus --sync key b");
    until_window_is(&screen, [0, 0], SCREEN);
    screen.xdotool("key w");
    until_window_is(&screen, [60, 50], [40, 20]);
    screen.xdotool("key x");
    until_window_is(&screen, [0, 0], SCREEN);
    screen.xdotool("key Escape");
    wait_until("quitting", || game.0.try_wait().unwrap().is_some());

    let log = fs::read_to_string(log).unwrap();
    let warnings = Vec::from_iter(log.lines().filter(|line| line.contains("display-fallback")));
    assert!(game.0.wait().unwrap().success() && warnings.len() == 2, "{log}");
    assert!(warnings[0].contains("chrysalis.ron") && warnings[0].contains("no monitor 7"), "{log}");
    assert!(warnings[1].contains("no msaa of 3"), "{log}");
}

#[test]
fn a_game_that_cannot_start_says_why() {
    let package = Package::new("()");
    let fails = |game: &mut Command, words: &str| {
        let output = game.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(said.contains(words) && !said.contains("panicked"), "{said}");
        assert_eq!(output.status.code(), Some(1));
    };
    fails(&mut package.command(), "there is no display");
    fails(package.command().env("WGPU_BACKEND", "metal"), "no graphics device");
    let pack = fs::read(package.folder.join("game.pack")).unwrap();
    fs::write(package.folder.join("game.pack"), &pack[..pack.len() / 2]).unwrap();
    fails(&mut package.command(), "error[cut-short]");
    fs::write(package.folder.join("chrysalis.ron"), "(\n display: (mode: Full))").unwrap();
    fails(&mut package.command(), "chrysalis.ron:2");
}
