//! `chrysalis new`: a game project that runs.

use std::path::{Path, PathBuf};
use std::{fs, io};

use chrysalis_core::{Diagnostic, Place};
use clap::Args;
use serde_json::Value;

use crate::report::{Failed, Reporter};
use crate::{output, sources};

macro_rules! assets {
    ($($path:literal)*) => {
        [$((concat!("assets/", $path), include_bytes!(concat!("../../assets/", $path)) as &[u8])),*]
    };
}

const MAIN: &str = include_str!("../../examples/starter/src/main.rs");
const ASSETS: [(&str, &[u8]); 21] = assets!(
    "courtyard.level" "materials.material"
    "courtyard/ball.mesh" "courtyard/block.mesh" "courtyard/card.mesh" "courtyard/column.mesh"
    "courtyard/floor.mesh" "courtyard/fountain.mesh"
    "courtyard/fern.tex" "courtyard/ripples.tex" "courtyard/stone.tex" "courtyard/tiles.tex"
    "courtyard/sky_nx.tex" "courtyard/sky_ny.tex" "courtyard/sky_nz.tex"
    "courtyard/sky_px.tex" "courtyard/sky_py.tex" "courtyard/sky_pz.tex"
    "robot/robot.material" "robot/robot.mesh" "robot/robot.skeleton"
);
/// A package of one of these names would be refused by cargo, or hide a crate that the game uses.
const TAKEN: [&str; 12] = [
    "alloc",
    "bevy",
    "bevy-chrysalis",
    "build",
    "core",
    "deps",
    "examples",
    "incremental",
    "log",
    "psp",
    "std",
    "test",
];

#[derive(Args)]
pub struct Options {
    /// The folder to make, which names the game. If it exists, it has to be empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Options { folder }: Options, reporter: &mut Reporter) -> Result<(), Failed> {
    if folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        let error =
            Diagnostic::error("unwritable", Place::File, "it exists, and is not an empty folder");
        return Err(reporter.refuse(&folder, &error.with_hint("name a new folder")));
    }
    let engine = sources::holding(
        "plugins/gameplay/Cargo.toml",
        "no-engine",
        "the engine's sources",
        reporter,
    )?;
    let whole =
        folder.canonicalize().or_else(|_| std::path::absolute(&folder)).unwrap_or(folder.clone());
    let title = whole.file_name().unwrap_or_default().to_string_lossy();

    let (manifest, settings) =
        (manifest(&package_name(&title), &engine), format!("(title: {title:?})\n"));
    // The versions that the engine is tested with. Cargo drops those that the game does not need.
    let lock = fs::read(engine.join("Cargo.lock")).ok();
    let texts = [
        ("Cargo.toml", &*manifest),
        ("chrysalis.ron", &settings),
        ("src/main.rs", MAIN),
        (".gitignore", "/target\n/psp\n"),
    ];
    let files = texts.map(|(path, text)| (path, text.as_bytes())).into_iter().chain(ASSETS);
    create(&whole, files.chain(lock.as_deref().map(|lock| ("Cargo.lock", lock)))).map_err(
        |error| reporter.fail(&folder, "unwritable", format!("cannot make the project: {error}")),
    )?;
    let summary = format!(
        "{}: a new game. In that folder:\n  cargo run\n  chrysalis package --target psp --out psp",
        folder.display()
    );
    output::print(&summary, reporter)
}

/// Writes every file beside the project's place first, so that a failure leaves no half of it.
fn create<'a>(folder: &Path, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> io::Result<()> {
    let parent = folder.parent().unwrap_or(folder);
    fs::create_dir_all(parent)?;
    let scratch = tempfile::tempdir_in(if folder.exists() { folder } else { parent })?;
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

fn package_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    match words.collect::<Vec<_>>().join("-").to_ascii_lowercase() {
        // Saves are kept by the package's name, so two such games must not share one.
        name if name.is_empty() => format!("game-{:.6}", blake3::hash(title.as_bytes()).to_hex()),
        name if TAKEN.contains(&&*name) || name.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("game-{name}")
        }
        name => name,
    }
}

fn manifest(name: &str, engine: &Path) -> String {
    // A string of JSON is one of TOML too.
    let engine = Value::from(engine.to_string_lossy()).to_string().replace('\x7f', "\\u007f");
    format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"
publish = false

[dependencies]
bevy = {{ version = "0.19.1", default-features = false }}
bevy_chrysalis = {{ path = {engine}, default-features = false, features = ["game"] }}
log = "0.4"

# Without this, `derive(Reflect)` warns.
[lints.rust]
unexpected_cfgs = {{ level = "warn", check-cfg = ['cfg(target_os, values("qnx"))'] }}

# Without optimisation, the engine is too slow to play.
[profile.dev]
opt-level = 1

[profile.dev.package."*"]
opt-level = 3
debug = false

[workspace]
"#
    )
}
