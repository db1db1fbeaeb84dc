//! What the tests of several crates share: the compatibility corpus, seeded property tests,
//! Blender, a display, the PSP emulator, test signals and the manual's pages.

pub mod blender;
pub mod display;
pub mod emulator;
pub mod manual;
pub mod sound;

use std::io::Write;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// The folder of real ChrisslyEngine files that `CHRYSALIS_CORPUS` names.
///
/// Without it, says that the running test is skipped and returns `None`.
pub fn corpus() -> Option<PathBuf> {
    let folder = std::env::var_os("CHRYSALIS_CORPUS").map(PathBuf::from);
    match &folder {
        Some(folder) => assert!(folder.is_dir(), "CHRYSALIS_CORPUS is not a folder: {folder:?}"),
        None => {
            let thread = std::thread::current();
            let test = thread.name().unwrap_or("a test");
            // Not `eprintln!`, whose output the test harness hides for a test that passes.
            writeln!(std::io::stderr(), "skipped {test}: CHRYSALIS_CORPUS is not set").ok();
        }
    }
    folder
}

/// Every file below `folder` that has the given extension, sorted.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in folder.read_dir().expect("the folder can be listed") {
        let path = entry.expect("the folder can be listed").path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// Property test settings that try the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x00C4_2151),
        failure_persistence: None,
        ..Config::default()
    }
}
