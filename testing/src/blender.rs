//! Runs Python scripts in Blender, as the `bpy` module, which `./dev test` installs.

use std::env::var_os;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Where `./dev test` puts it, in the cache folder.
const PYTHON: &str = "chrysalis/blender-4.2.0/bin/python";

/// Runs the script as Python would, but leaves without shutting Blender down, where it may crash.
const LAUNCHER: &str = "
import os, runpy, sys, traceback
del sys.argv[0]
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
status = 0
try:
    runpy.run_path(sys.argv[0], run_name='__main__')
except BaseException as error:
    if not (isinstance(error, SystemExit) and not error.code):
        traceback.print_exc()
        status = 1
sys.stdout.flush()
sys.stderr.flush()
os._exit(status)
";

/// Runs `script` with `arguments` as `sys.argv[1:]`, and fails the test if it raises.
///
/// `CHRYSALIS_BLENDER` may name another Python that has `bpy`. The user's own Blender settings are
/// neither read nor changed.
#[track_caller]
pub fn run(script: &Path, arguments: &[&OsStr]) {
    let scratch = tempfile::tempdir().expect("there is a folder for temporary files");
    let python = python();
    let output = Command::new(&python)
        .args(["-B", "-c", LAUNCHER])
        .arg(script)
        .args(arguments)
        .env("BLENDER_USER_RESOURCES", scratch.path())
        .env("TMPDIR", scratch.path())
        .output();
    let output = match output {
        Ok(output) => output,
        Err(error) => panic!("cannot run {}: {error}; `./dev test` installs it", python.display()),
    };
    assert!(
        output.status.success(),
        "{} failed in Blender ({}):\n{}\n{}",
        script.display(),
        output.status,
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
}

fn python() -> PathBuf {
    let set = |name| var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    set("CHRYSALIS_BLENDER").unwrap_or_else(|| {
        let cache = set("XDG_CACHE_HOME").or_else(|| Some(set("HOME")?.join(".cache")));
        cache.expect("HOME is set").join(PYTHON)
    })
}
