#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::project::*;

#[test]
fn without_a_display_it_points_to_render() {
    let outcome = Project::new()
        .run("play assets/props/card.mesh")
        .expect(1, &["error[no-window]", "chrysalis render"]);
    assert!(!outcome.stderr.contains("panicked"));
}

/// Ends the process when a test does, however it does.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The middle pixel of a 64x64 screen, from the file in which Xvfb keeps it.
fn middle_pixel(project: &Project) -> [u8; 4] {
    let screen = std::fs::read(project.path("Xvfb_screen0")).unwrap();
    let [blue, green, red, _] = screen[screen.len() - 64 * 64 * 4..].as_chunks().0[32 * 64 + 32];
    [red, green, blue, 255]
}

#[test]
fn in_a_window_it_shows_the_mesh_follows_edits_and_keys_and_quits() {
    let project = Project::new();
    let mut server = Command::new("Xvfb");
    server
        .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "64x64x24", "-fbdir"])
        .arg(project.path(""));
    let mut server = Running(
        server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"),
    );
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );

    let mut player = Command::new(env!("CARGO_BIN_EXE_chrysalis"));
    player
        .args(["play", "--size", "64x64", "--eye", "0,0.5,2", "--at", "0,0.5,0"])
        .arg(project.path("assets/props/card.mesh"));
    let mut player =
        Running(player.env("DISPLAY", &display).stderr(Stdio::null()).spawn().unwrap());
    let xdotool = |arguments: &str| {
        let status =
            Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &display).status();
        assert!(status.expect("xdotool is installed").success());
    };
    let wait_until = |what: &str, done: &mut dyn FnMut() -> bool| {
        let start = Instant::now();
        while !done() {
            assert!(start.elapsed() < Duration::from_secs(90), "{what} never happened");
            std::thread::sleep(Duration::from_millis(50));
        }
    };

    wait_until("the first picture", &mut || middle_pixel(&project) == GREEN);
    xdotool("search --name Chrysalis windowfocus --sync");
    // Dragging the picture up by a third of its height brings the lower half to the middle.
    xdotool("mousemove 32 50 sleep 0.5 mousedown 3 sleep 0.5 mousemove 32 15");
    wait_until("panning", &mut || middle_pixel(&project) == RED);
    xdotool("mouseup 3 key f");
    wait_until("resetting the view", &mut || middle_pixel(&project) == GREEN);
    project.write("assets/props/card.material", "material paint { pass { diffuse 0 0 1 } }");
    wait_until("the reload", &mut || middle_pixel(&project) == [0, 0, 255, 255]);
    xdotool("key Escape");
    wait_until("quitting", &mut || player.0.try_wait().unwrap().is_some());
    assert!(player.0.wait().unwrap().success());
}
