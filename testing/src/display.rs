//! A display of the test's own, for real windows and real mouse and key events.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Ends the process when a test does, however it does.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// An Xvfb server, which ends when this is dropped.
pub struct Display {
    _server: Running,
    name: String,
    /// Where Xvfb keeps the screen.
    folder: TempDir,
    size: [usize; 2],
}

impl Display {
    /// With a screen of this width and height.
    pub fn new(size: [usize; 2]) -> Self {
        let folder = TempDir::new().expect("there is a folder for temporary files");
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0"]);
        server.arg(format!("{}x{}x24", size[0], size[1])).arg("-fbdir").arg(folder.path());
        let mut server = Running(
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, name: format!(":{number}"), folder, size }
    }

    /// Starts a program on it, and drops its standard error.
    pub fn start(&self, command: &mut Command) -> Running {
        self.start_logging(command, Stdio::null())
    }

    /// Likewise, with its standard error going to `log`.
    pub fn start_logging(&self, command: &mut Command, log: impl Into<Stdio>) -> Running {
        Running(command.env("DISPLAY", &self.name).stderr(log).spawn().unwrap())
    }

    /// Arguments are split at spaces. Gives what it printed.
    pub fn xdotool(&self, arguments: &str) -> String {
        let output =
            Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.name).output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap()
    }

    /// RGBA, from the top left.
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        let screen = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = screen[screen.len() - self.size[0] * self.size[1] * 4..].as_chunks().0;
        pixels.iter().map(|&[blue, green, red, _]| [red, green, blue, 255]).collect()
    }
}

/// Fails after a minute and a half.
#[track_caller]
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(90), "{what} never happened");
        std::thread::sleep(Duration::from_millis(50));
    }
}
