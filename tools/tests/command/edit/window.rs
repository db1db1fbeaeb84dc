//! A real window, with real mouse and key events.
//!
//! An editor with no window goes through the same steps first, which tells where to click.

#![cfg(target_os = "linux")]

use std::process::Command;

use bevy::math::Vec3;
use chrysalis_core::level::LevelFile;
use chrysalis_editor::egui::{Key, PointerButton, vec2};
use chrysalis_testing::display::{Display, wait_until};

use super::desk::{CTRL, Desk};
use crate::project::Project;

const SIZE: [usize; 2] = [800, 500];

fn follow(screen: &Display, desk: &mut Desk) {
    desk.script.drain(..).for_each(|step| _ = screen.xdotool(&step));
}

#[track_caller]
fn until_titled(screen: &Display, title: &str) {
    wait_until(title, || {
        screen.xdotool("search --name Chrysalis getwindowname")
            == format!("{title} - Chrysalis Editor\n")
    });
}

#[test]
fn a_level_is_made_saved_played_and_opened_again() {
    let (project, rehearsal) = (Project::new(), Project::new());
    let screen = Display::new(SIZE);
    let mut editor = Command::new(env!("CARGO_BIN_EXE_chrysalis"));
    editor.arg("edit").current_dir(project.path("")).env("WINIT_X11_SCALE_FACTOR", "1");
    editor
        .env("CHRYSALIS_EDITOR_HOME", project.path("home"))
        .env("XDG_CACHE_HOME", project.path("cache"));
    let mut editor = screen.start(&mut editor);

    let mut desk = Desk::open(&rehearsal, None, None, |_| {});
    desk.editor.size = vec2(SIZE[0] as f32, SIZE[1] as f32);
    desk.send([]);
    until_titled(&screen, "Untitled");
    screen.xdotool(&format!(
        "search --name Chrysalis windowsize --sync {} {} windowmove 0 0 windowfocus --sync",
        SIZE[0], SIZE[1]
    ));
    // The card's upper half is pure green.
    let is_green = |&[red, green, blue, _]: &[u8; 4]| green > 80 && red < 5 && blue < 5;
    wait_until("the thumbnails", || screen.pixels().iter().any(is_green));
    ["File", "New Level"].into_iter().for_each(|label| desk.click(label));
    for (group, item) in [
        ("Lights", "Create Light"),
        ("Static Collision", "Add Collision Mesh"),
        ("Nodes", "Add Entity"),
    ] {
        desk.stroke(PointerButton::Secondary, &[desk.row(group)]);
        desk.click(item);
        if group != "Lights" {
            desk.click("props/card.mesh");
        }
    }
    // Along X, and then along Y, which is undone.
    for (axis, distance) in [(Vec3::X, 1.0), (Vec3::Y, 2.0)] {
        let origin = desk.node("card").position;
        let grip = desk.at(origin) + (desk.at(origin + axis) - desk.at(origin)).normalized() * 50.0;
        desk.drag(
            grip.round(),
            (grip + (desk.at(origin + axis * distance) - desk.at(origin))).round(),
        );
    }
    assert!(desk.node("card").position.y > 1.0);
    desk.key(CTRL, Key::Z);
    desk.key(CTRL, Key::S);
    desk.write("yard");
    desk.tap(Key::Enter);
    follow(&screen, &mut desk);
    until_titled(&screen, "yard.level");

    let saved = std::fs::read(project.path("assets/yard.level")).unwrap();
    let level = LevelFile::read(&saved).value.unwrap();
    assert_eq!(
        (level.lights.len(), &level.collision[..]),
        (2, &["props/card.mesh".to_string()][..])
    );
    let [node] = &level.nodes[..] else { panic!("{level:?}") };
    assert!(
        node.entities[0].mesh == "props/card.mesh" && node.position.abs_diff_eq(Vec3::X, 0.2),
        "{node:?}"
    );

    screen.xdotool("key Alt_R+p");
    until_titled(&screen, "yard.level (playing)");
    screen.xdotool("key Alt_R+p");
    until_titled(&screen, "yard.level");
    // Alt goes up under another name while Shift is down, and must not stay held.
    screen.xdotool("keydown Alt_L keydown Shift_L keyup Alt_L keyup Shift_L");
    screen.xdotool("key ctrl+s key ctrl+n");
    until_titled(&screen, "Untitled");
    assert_eq!(std::fs::read(project.path("assets/yard.level")).unwrap(), saved);
    screen.xdotool("key ctrl+o key Return");
    until_titled(&screen, "yard.level");
    // What was opened is the saved level: without its nodes, it is that file less one block.
    desk.click_at(desk.row("card"));
    follow(&screen, &mut desk);
    screen.xdotool("key Delete key ctrl+q key Return");
    wait_until("quitting", || editor.0.try_wait().unwrap().is_some());
    assert!(editor.0.wait().unwrap().success());
    let mut expected = level.clone();
    expected.nodes.clear();
    assert_eq!(
        LevelFile::read(&std::fs::read(project.path("assets/yard.level")).unwrap()).value,
        Some(expected)
    );
}
