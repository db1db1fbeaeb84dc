//! Writes the projects that the command carries: a new game, and the stock player.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::engine::{Engine, LOCK};
use crate::report::{Failed, Reporter};

/// Makes a game in `folder`, which is missing or empty.
pub fn game(folder: &Path, package: &str, title: &str, engine: &Engine) -> io::Result<()> {
    let (manifest, settings) = (manifest(package, engine), format!("(title: {title:?})\n"));
    let files = [
        ("Cargo.toml", manifest.as_bytes()),
        // Cargo drops the crates that the game does not need.
        ("Cargo.lock", LOCK),
        ("chrysalis.ron", settings.as_bytes()),
        ("src/main.rs", chrysalis_starter::SOURCE.as_bytes()),
        (".gitignore", b"/target\n/psp\n/android\n/windows\n/linux\n/package\n"),
    ];
    create(folder, files.into_iter().chain(bevy_chrysalis::__SAMPLES))
}

/// The manifest of the stock player. Unless there is a checkout, it is written to the cache.
pub fn player(reporter: &mut Reporter) -> Result<PathBuf, Failed> {
    let manifest = match Engine::find(reporter)? {
        Engine::Checkout(folder) => return Ok(folder.join("player/Cargo.toml")),
        engine => manifest("player", &engine),
    };
    let version = blake3::hash([&*manifest, chrysalis_player::SOURCE].concat().as_bytes());
    let Some(cache) = chrysalis_toolchain::cache_folder() else {
        let cause = "there is no cache folder to build the stock player in: set XDG_CACHE_HOME";
        return Err(reporter.fail(Path::new("player"), "unwritable", cause));
    };
    let folder = cache.join(format!("player-{:.8}", version.to_hex()));
    let files = [
        ("Cargo.toml", manifest.as_bytes()),
        ("Cargo.lock", LOCK),
        ("src/main.rs", chrysalis_player::SOURCE.as_bytes()),
    ];
    let manifest = folder.join("Cargo.toml");
    let written = if manifest.exists() { Ok(()) } else { create(&folder, files.into_iter()) };
    match written {
        // Another run may have written it meanwhile.
        Err(why) if !manifest.exists() => {
            Err(reporter.fail(&folder, "unwritable", format!("cannot write the player: {why}")))
        }
        _ => Ok(manifest),
    }
}

/// Writes every file beside the project's place first, so that a failure leaves no half of it.
fn create<'a>(folder: &Path, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> io::Result<()> {
    let parent = folder.parent().unwrap_or(folder);
    let scratch =
        chrysalis_files::Scratch::in_folder(if folder.exists() { folder } else { parent })?;
    let draft = scratch.path().join("project");
    for (path, bytes) in files {
        let file = draft.join(path);
        fs::create_dir_all(file.parent().unwrap_or(&draft))?;
        fs::write(file, bytes)?;
    }
    if !folder.exists() {
        return fs::rename(draft, folder);
    }
    // The folder itself stays, since a shell may be in it.
    draft.read_dir()?.try_for_each(|entry| {
        entry.and_then(|it| fs::rename(it.path(), folder.join(it.file_name())))
    })
}

fn manifest(name: &str, engine: &Engine) -> String {
    let engine = engine.dependency();
    format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"
publish = false

[dependencies]
bevy = {{ version = "0.19.1", default-features = false }}
bevy_chrysalis = {{ {engine}, default-features = false, features = ["game"] }}
log = "0.4"

# Without this, `derive(Reflect)` warns.
[lints.rust]
unexpected_cfgs = {{ level = "warn", check-cfg = ['cfg(target_os, values("qnx"))'] }}

# Without optimisation, the engine is too slow to play. Level "s" in one unit builds in half the
# time of level 3, and a frame takes about as long.
[profile.dev]
opt-level = "s"
debug = "line-tables-only"

[profile.dev.package."*"]
codegen-units = 1
debug = false
debug-assertions = false
incremental = false
overflow-checks = false

# Posing, mixing and collision.
[profile.dev.package.chrysalis_core]
opt-level = 3

[workspace]
"#
    )
}
