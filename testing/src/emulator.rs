//! Runs a PSP game in PPSSPP, through `tools/run-eboot`, which `./dev test` installs.
//!
//! The emulator has neither the PSP's caches nor its GE's timing. A run is repeatable to the byte.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::RgbaImage;

/// Where the game's folder is on the emulated stick.
const GAME: &str = "PSP/GAME/APP";
const CRASH_FILE: &str = "crash.txt";
/// Real seconds, on a machine that is busy with other tests.
const TIMEOUT: &str = "--timeout=1200";

/// A run that is yet to be made. It also ends if the game exits or crashes.
pub struct Emulator {
    game: PathBuf,
    arguments: Vec<String>,
    may_crash: bool,
}

/// What a game did.
pub struct Run {
    /// The last frame, of 480 by 272 pixels.
    pub screen: RgbaImage,
    /// What it printed, which includes its log. The emulator replaces all but ASCII with spaces.
    pub stdout: String,
    /// The files that it made or changed, by their paths from its folder.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Whether it ended by returning to the console's menu.
    pub exited: bool,
    /// The frame in which it ended. There are 60 a second, from when the EBOOT had loaded.
    pub frame: u32,
}

impl Emulator {
    /// For a folder with an `EBOOT.PBP` in it. The folder is not changed.
    pub fn new(game: impl Into<PathBuf>) -> Self {
        Self { game: game.into(), arguments: Vec::new(), may_crash: false }
    }

    /// Holds a control for these frames: `cross`, `circle`, `square`, `triangle`, `up`, `down`,
    /// `left`, `right`, `l`, `r`, `start`, `select`, or `stick-` and a direction.
    #[must_use]
    pub fn press(mut self, control: &str, frames: std::ops::Range<u32>) -> Self {
        self.arguments.push(format!("--press={control}@{}+{}", frames.start, frames.len()));
        self
    }

    /// Keeps a crash of the game from failing the test.
    #[must_use]
    pub fn may_crash(self) -> Self {
        Self { may_crash: true, ..self }
    }

    /// Runs this many frames.
    #[track_caller]
    pub fn frames(self, count: u32) -> Run {
        self.run(&format!("--frames={count}"))
    }

    /// Runs until the game has written this file in its folder, which it has to do.
    #[track_caller]
    pub fn until_written(self, file: &str) -> Run {
        let run = self.run(&format!("--done={GAME}/{file}"));
        assert!(run.files.contains_key(file), "the game did not write {file}:\n{}", run.stdout);
        run
    }

    #[track_caller]
    fn run(self, end: &str) -> Run {
        let out = tempfile::tempdir().expect("there is a folder for temporary files");
        let output = Command::new("node")
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tools/run-eboot/run-eboot.mjs"))
            .args([&self.game, out.path()])
            .args([end, TIMEOUT, &format!("--done={GAME}/{CRASH_FILE}")])
            .args(self.arguments)
            .output()
            .expect("node can be run; `./dev test` installs it");
        let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "the emulator failed:\n{stdout}\n{stderr}");

        let mut files = BTreeMap::new();
        read_files(&out.path().join("ms0").join(GAME), "", &mut files);
        assert!(self.may_crash || !files.contains_key(CRASH_FILE), "the game crashed:\n{stdout}");
        let frame = stderr.rsplit_once(" at frame ").and_then(|(_, rest)| rest.trim().parse().ok());
        Run {
            screen: image::open(out.path().join("screenshot.png"))
                .expect("it is a PNG")
                .into_rgba8(),
            stdout,
            files,
            exited: stderr.contains("the program exited"),
            frame: frame.expect("the emulator says where it stopped"),
        }
    }
}

impl Run {
    /// A text file that the game wrote.
    #[track_caller]
    pub fn text(&self, file: &str) -> &str {
        let bytes = self.files.get(file);
        let bytes = bytes.unwrap_or_else(|| panic!("there is no {file}:\n{}", self.stdout));
        str::from_utf8(bytes).expect("it is UTF-8")
    }

    /// The values of the lines that the game logged as `name = value`, in order.
    pub fn values(&self, name: &str) -> Vec<&str> {
        let start = format!(": {name} = ");
        self.stdout.lines().filter_map(|line| Some(line.split_once(&start)?.1)).collect()
    }

    /// The value of the one line that the game logged as `name = value`.
    #[track_caller]
    pub fn value(&self, name: &str) -> &str {
        match self.values(name)[..] {
            [value] => value,
            _ => panic!("{name} was not logged just once:\n{}", self.stdout),
        }
    }
}

fn read_files(folder: &Path, prefix: &str, files: &mut BTreeMap<String, Vec<u8>>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            read_files(&path, &format!("{name}/"), files);
        } else {
            files.insert(name, std::fs::read(path).expect("it can be read"));
        }
    }
}
