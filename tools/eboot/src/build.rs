//! Compiles a program for the PSP.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{Error, toolchain};

/// Given on the command line, so that a game's manifest needs none of it.
const PROFILE: [&str; 8] = [
    // In the emulator 3 is larger and no faster, and "s" is 30% smaller but takes 18% longer a frame.
    "opt-level=2",
    "lto='fat'",
    "codegen-units=1",
    "incremental=false",
    "panic='abort'",
    "debug=false",
    // The relocations that become the PRX's refer to the symbols.
    "strip=false",
    // This keeps the crate out of link-time optimisation, so that the runtime's panic handler and
    // maths take the place of its own.
    // It is also built as a static library, which nothing uses, and which would ask for an allocator
    // since RON has its `bitflags` depend on `alloc`.
    "package.psp.rustflags=['-Zcrate-attr=no_builtins', '-Zcrate-attr=feature(allocator_internals)', '-Zcrate-attr=default_lib_allocator']",
];

const RUSTFLAGS: [&str; 2] = [
    // One segment, laid out in the file as it is in memory.
    "-Clink-arg=--omagic",
    // Of two definitions the linker takes the first, which is the runtime's.
    "-Clink-arg=--allow-multiple-definition",
];

/// Which of a package's programs to build.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Program {
    /// The one that `cargo run` runs.
    #[default]
    Main,
    /// The binary of this name.
    Binary(String),
    /// The example of this name.
    Example(String),
}

/// A build of one `no_std` program that links `chrysalis_psp_runtime`.
#[derive(Clone, Debug)]
pub struct Build {
    /// The package's `Cargo.toml`.
    pub manifest: PathBuf,
    /// Which program of that package.
    pub program: Program,
    /// Cargo features to turn on.
    pub features: Vec<String>,
    /// Whether the package's default features are on too.
    pub default_features: bool,
}

impl Build {
    /// The package's main program, with its default features.
    pub fn new(manifest: impl Into<PathBuf>) -> Self {
        let manifest = manifest.into();
        Self { manifest, program: Program::Main, features: Vec::new(), default_features: true }
    }

    /// Builds it, in `psp` in cargo's target folder, and gives the ELF file.
    /// Cargo's progress and errors go to standard error.
    pub fn run(&self) -> Result<PathBuf, Error> {
        let manifest = path::absolute(&self.manifest)
            .and_then(|manifest| manifest.metadata().map(|_| manifest))
            .map_err(Error::reading(&self.manifest))?;
        let sources = toolchain::sources(manifest.parent().unwrap_or(&manifest))?;
        let mut metadata = cargo("metadata", &manifest);
        let workspace = self.messages(metadata.args(["--no-deps", "--format-version=1"]))?;
        let workspace = workspace.first().unwrap_or(&Value::Null);
        let package = self.package(workspace)?;

        let mut build = cargo("build", &manifest);
        build
            .args(["--release", "--target=mipsel-sony-psp", "--package", text(&package["id"])])
            .args(self.selection(package)?)
            .args(self.features.iter().map(|feature| format!("--features={feature}")))
            .args((!self.default_features).then_some("--no-default-features"))
            .args(["-Zbuild-std=core,alloc", "-Zbuild-std-features=compiler-builtins-mem"])
            .arg("-Zprofile-rustflags")
            .args(PROFILE.map(|setting| format!("--config=profile.release.{setting}")))
            .arg("--message-format=json-render-diagnostics")
            // Build scripts watch RUSTC_BOOTSTRAP, so in the usual folder all of Bevy would be built again.
            .arg("--target-dir")
            .arg(Path::new(text(&workspace["target_directory"])).join("psp"))
            .env("RUSTC_BOOTSTRAP", "1")
            .env("__CARGO_TESTS_ONLY_SRC_ROOT", sources)
            // It outranks every other source of flags, which would be meant for the desktop.
            .env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS.join("\x1f"));
        let messages = self.messages(&mut build)?;
        let elf = messages.iter().rev().find_map(|message| message["executable"].as_str());
        elf.map(PathBuf::from).ok_or_else(|| self.error("build-failed", "cargo built no program"))
    }

    /// Runs cargo, and gives the lines of JSON that it printed.
    fn messages(&self, cargo: &mut Command) -> Result<Vec<Value>, Error> {
        let output = cargo.stderr(Stdio::inherit()).output().map_err(|error| {
            Error::new(cargo.get_program(), "no-toolchain", format!("cannot run cargo: {error}"))
        })?;
        if !output.status.success() {
            return Err(self.error("build-failed", "cargo cannot build it for the PSP").with_hint(
                "cargo's errors are above; on the PSP a game and all its dependencies are `no_std`",
            ));
        }
        let lines = output.stdout.split(|&byte| byte == b'\n');
        Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
    }

    fn package<'a>(&self, workspace: &'a Value) -> Result<&'a Value, Error> {
        let own = self.manifest.canonicalize().ok();
        list(&workspace["packages"])
            .find(|package| Path::new(text(&package["manifest_path"])).canonicalize().ok() == own)
            .ok_or_else(|| {
                self.error("no-program", "this manifest has a workspace, but no package")
                    .with_hint("name the game's own folder")
            })
    }

    fn selection<'a>(&'a self, package: &'a Value) -> Result<[&'a str; 2], Error> {
        let binaries: Vec<_> = list(&package["targets"])
            .filter(|target| list(&target["kind"]).any(|kind| kind == "bin"))
            .map(|target| text(&target["name"]))
            .collect();
        match (&self.program, package["default_run"].as_str(), &binaries[..]) {
            (Program::Example(name), ..) => Ok(["--example", name]),
            (Program::Binary(name), ..) => Ok(["--bin", name]),
            (Program::Main, Some(name), _) | (Program::Main, None, &[name]) => Ok(["--bin", name]),
            (Program::Main, None, []) => Err(self.error("no-program", "the package has no binary")),
            (Program::Main, None, several) => Err(self
                .error("no-program", &format!("the package has binaries {}", several.join(", ")))
                .with_hint("say which is the game, with `default-run` under `[package]`")),
        }
    }

    fn error(&self, code: &'static str, cause: &str) -> Error {
        Error::new(&self.manifest, code, cause)
    }
}

/// Run in the package's folder, so that its own toolchain and cargo settings apply.
fn cargo(action: &str, manifest: &Path) -> Command {
    let mut command = toolchain::command("cargo", manifest.parent().unwrap_or(manifest));
    command.args([action, "--manifest-path"]).arg(manifest);
    if let Some(Ok(folder)) = std::env::var_os("CARGO_TARGET_DIR").map(path::absolute) {
        command.env("CARGO_TARGET_DIR", folder);
    }
    command
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
