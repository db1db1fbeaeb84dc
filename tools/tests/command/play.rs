#![cfg(target_os = "linux")]

use std::process::Command;

use chrysalis_testing::display::{Display, Running, wait_until};

use crate::project::*;

const BLUE: [u8; 4] = [0, 0, 255, 255];

#[test]
fn without_a_display_it_points_to_render() {
    let outcome = Project::new()
        .run("play assets/props/card.mesh")
        .expect(1, &["error[no-window]", "chrysalis render"]);
    assert!(!outcome.stderr.contains("panicked"));
}

fn play(project: &Project, arguments: &str) -> (Display, Running) {
    let display = Display::new([64, 64]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_chrysalis"));
    command.args(["play", "--size", "64x64"]).args(arguments.split(' '));
    let player = display.start(command.current_dir(project.path("")));
    (display, player)
}

#[track_caller]
fn until_middle_is(display: &Display, color: [u8; 4], what: &str) {
    wait_until(what, || display.pixels()[32 * 64 + 32] == color);
}

#[test]
fn in_a_window_it_shows_the_mesh_follows_edits_and_keys_and_quits() {
    let project = Project::new();
    let (display, mut player) = play(&project, "--eye 0,0.5,2 --at 0,0.5,0 assets/props/card.mesh");
    until_middle_is(&display, GREEN, "the first picture");
    display.xdotool("search --name Chrysalis windowfocus --sync");
    // Dragging the picture up by a third of its height brings the lower half to the middle.
    display.xdotool("mousemove 32 50 sleep 0.5 mousedown 3 sleep 0.5 mousemove 32 15");
    until_middle_is(&display, RED, "panning");
    display.xdotool("mouseup 3 key f");
    until_middle_is(&display, GREEN, "resetting the view");
    project.write("assets/props/card.material", "material paint { pass { diffuse 0 0 1 } }");
    until_middle_is(&display, BLUE, "the reload");
    display.xdotool("key Escape");
    wait_until("quitting", || player.0.try_wait().unwrap().is_some());
    assert!(player.0.wait().unwrap().success());
}

#[test]
fn it_walks_off_a_ledge_in_a_level_that_has_no_colliders() {
    let project = Project::new();
    // The wall ahead is green at the height of the eyes on the ledge, and red at that on the floor.
    let card = "entity { mesh props/card.mesh }";
    let level = format!(
        "world_settings {{ background 0 0 1 }} game {{ spawn_point 0 3 0 }} camera {{ direction 0 1 0 }}
        node {{ position 0 3 0 orientation -1 0 0 1 {card} }}
        node {{ scale 9 9 9 orientation -1 0 0 1 {card} }}
        node {{ position 0 3 -5 scale 9 9 9 {card} }}"
    );
    project.write("assets/ledge.level", level);
    let (display, _player) = play(&project, "assets/ledge.level");
    until_middle_is(&display, GREEN, "standing on the ledge");
    display.xdotool("search --name Chrysalis windowfocus --sync keydown w");
    until_middle_is(&display, RED, "landing on the floor");
    display.xdotool("keyup w key Tab sleep 0.3 key f");
    until_middle_is(&display, BLUE, "going back to the level's camera");
}
