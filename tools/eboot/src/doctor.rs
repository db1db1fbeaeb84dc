//! What building for each target needs, and whether this machine has it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::toolchain::{self, INSTALL_RUST, INSTALL_SOURCES};

const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

/// A platform that a game can be built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The PlayStation Portable.
    Psp,
    /// Android on 64-bit ARM.
    Android,
    /// Windows on x86-64.
    Windows,
    /// Linux.
    Linux,
}

/// One thing that a target needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// What it is.
    pub what: String,
    /// Whether this machine has it.
    pub present: bool,
    /// The command that installs it. Those for `apt` are for Debian and Ubuntu.
    pub install: String,
}

impl Target {
    /// Every target.
    pub const ALL: [Self; 4] = [Self::Psp, Self::Android, Self::Windows, Self::Linux];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Psp => "psp",
            Self::Android => "android",
            Self::Windows => "windows",
            Self::Linux => "linux",
        }
    }

    /// Whether a package can be made for it.
    pub fn can_be_packaged(self) -> bool {
        self == Self::Psp
    }

    /// Looks for what a build in the working folder needs.
    pub fn needs(self) -> Vec<Need> {
        let here = Path::new(".");
        let mut needs = vec![rust(here)];
        if cfg!(target_os = "linux") {
            // Build scripts and macros run on this machine, whatever the target.
            needs.push(program("a linker for this machine", "cc", "build-essential"));
        }
        needs.extend(match self {
            Self::Psp => {
                let present = toolchain::sources(here).is_ok();
                vec![need("the compiler's sources", present, INSTALL_SOURCES)]
            }
            Self::Android => vec![
                standard_library("aarch64-linux-android", here),
                ndk(),
                program("aapt", "aapt", "aapt"),
                program("zipalign", "zipalign", "zipalign"),
                program("apksigner", "apksigner", "apksigner"),
            ],
            Self::Windows if cfg!(windows) => vec![],
            Self::Windows => vec![
                standard_library("x86_64-pc-windows-gnu", here),
                program("the MinGW linker", "x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64"),
            ],
            Self::Linux if cfg!(target_os = "linux") => vec![
                headers("udev's headers, for gamepads", "libudev", "libudev-dev"),
                headers("ALSA's headers, for sound", "alsa", "libasound2-dev"),
            ],
            Self::Linux => vec![need(
                "a Linux system to build on",
                false,
                "wsl --install, or a virtual machine",
            )],
        });
        needs
    }
}

fn need(what: impl Into<String>, present: bool, install: impl Into<String>) -> Need {
    Need { what: what.into(), present, install: install.into() }
}

fn rust(here: &Path) -> Need {
    let what = format!("Rust {OLDEST_RUST} or later, with cargo");
    match toolchain::ask("cargo", &["--version"], here).and_then(|_| toolchain::version(here)) {
        Ok(version) => {
            need(what, numbers(&version) >= numbers(OLDEST_RUST), "rustup update stable")
        }
        Err(_) => need(what, false, INSTALL_RUST),
    }
}

fn numbers(version: &str) -> Vec<u32> {
    version.split(['.', '-']).map_while(|number| number.parse().ok()).collect()
}

fn standard_library(triple: &str, here: &Path) -> Need {
    let folder = toolchain::ask("rustc", &["--print", "target-libdir", "--target", triple], here);
    let present = folder.is_ok_and(|folder| Path::new(&folder).is_dir());
    need(format!("Rust's library for {triple}"), present, format!("rustup target add {triple}"))
}

fn program(what: &str, name: &str, package: &str) -> Need {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_in = |folder: PathBuf| {
        ["", ".exe", ".bat"].iter().any(|suffix| folder.join(format!("{name}{suffix}")).is_file())
    };
    need(what, env::split_paths(&path).any(is_in), format!("sudo apt install {package}"))
}

fn ndk() -> Need {
    let named = ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"].into_iter().filter_map(env::var_os);
    let in_sdk =
        env::var_os("ANDROID_HOME").and_then(|sdk| Path::new(&sdk).join("ndk").read_dir().ok());
    let in_sdk = in_sdk.into_iter().flatten().flatten().map(|entry| entry.path());
    let present =
        named.map(PathBuf::from).chain(in_sdk).any(|ndk| ndk.join("toolchains/llvm").is_dir());
    let what = "the Android NDK, at ANDROID_NDK_HOME or in the SDK at ANDROID_HOME";
    need(what, present, "sdkmanager 'ndk;27.2.12479018'")
}

fn headers(what: &str, library: &str, package: &str) -> Need {
    let found = Command::new("pkg-config").args(["--exists", library]).output();
    let present = found.is_ok_and(|output| output.status.success());
    need(what, present, format!("sudo apt install pkg-config {package}"))
}

#[cfg(test)]
mod tests {
    use super::numbers;

    #[test]
    fn versions_compare_as_numbers() {
        assert!(
            numbers("1.100.0-nightly") > numbers("1.95") && numbers("1.95.0") >= numbers("1.95")
        );
        assert!(numbers("1.9.9") < numbers("1.95") && numbers("") < numbers("1.95"));
    }
}
